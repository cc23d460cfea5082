-- /give makes items out of nothing, for a GM.
local bags = require "inventory.bags"
local codes = require "codes"

local options = {
  aliases = { "gmadditem" },
  gm = 8,
  args = { "lot:integer", "count:integer?" },
  help = "Puts items in your backpack.",
}

command("give", options, function(player, args)
  local count = args.count or 1
  local kind = bags.check_givable(args.lot, count)
  player.bags[kind.bag]:add(args.lot, count, { reason = "GM gift", loot = codes.loot.MODERATION, flying = true })
  player:tell(("You have %d more of %s."):format(count, kind.name))
end)
