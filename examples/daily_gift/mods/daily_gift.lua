-- The first login of each day (by UTC) brings some bricks of one kind, picked at random.
local gift = declare_rules("daily_gift", { bricks = 20 })

on.PlayerJoined(function(player)
  local today = os.date "!%Y-%m-%d"
  if player.state.last_gift == today then
    return
  end
  player.state.last_gift = today

  local kinds = catalog.items "brick"
  local brick = kinds[math.random(#kinds)]
  player.bags.BRICKS:add(brick.lot, gift.bricks, { reason = "daily gift", flying = true })
  player:tell(("Today's gift is %d of %s."):format(gift.bricks, brick.name))
end)
