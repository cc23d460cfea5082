-- GM commands for the house on the property where they are typed.
local hits = require "plan.hits"
local rules = require "rules"
local sales = require "plan.sales"

local SHOWN = 10

command("househits", {
  gm = rules.plan.gm_level, args = { "pieces", "hits:integer?" },
  help = "Shows or sets the hits, out of 100, of a piece such as 0/north/3/4, of those such as 0/north, or of all.",
}, function(player, args)
  if args.hits then
    local count = hits.set(player.zone, args.pieces, args.hits)
    return player:tell(("Set the hits of %d pieces to %d."):format(count, args.hits))
  end
  local keys = hits.pieces(player.zone, args.pieces)
  for i = 1, math.min(#keys, SHOWN) do
    player:tell(("%s: %d"):format(keys[i], hits.left(player.zone, keys[i])))
  end
  if #keys > SHOWN then
    player:tell(("There are %d more."):format(#keys - SHOWN))
  end
end)

command("housesale", {
  gm = rules.plan.gm_level, args = { "on:boolean" }, help = "Puts the house here up for sale, or takes it off.",
}, function(player, args)
  if not args.on then
    sales.withdraw(player)
    return player:tell "The house is no longer for sale."
  end
  player:tell(("The house is for sale for %d coins."):format(sales.offer(player)))
  local owner = player.zone.property.owner --[[@as Id]]
  if owner ~= player.id then
    post(owner, "Told", { ("%s has put your house on %s up for sale."):format(player.name, player.zone.map.name) })
  end
end)
