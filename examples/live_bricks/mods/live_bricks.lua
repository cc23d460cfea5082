-- The live game's brick rules. rules.lua beside this folder makes bricks count; this sells more of them.
local shop = declare_rules("brick_shop", { price = 2, most_at_once = 999 })

local options = { args = { "lot:integer", "count:integer" }, help = "Buys bricks." }

command("buy", options, function(player, args)
  local brick = catalog.item(args.lot)
  if not brick or brick.kind ~= "brick" then
    return refuse "That is not a brick."
  end
  if args.count < 1 or args.count > shop.most_at_once then
    refuse(("Buy from 1 to %d at once."):format(shop.most_at_once))
  end
  player:pay(args.count * shop.price, "brick shop")
  player.bags.BRICKS:add(brick.lot, args.count, { reason = "brick shop", flying = true })
end)

on.BuildCreated(function(player, event)
  player:tell(("That build holds %d of your bricks. Open it to get them back."):format(event.build.bricks))
end)
