-- Every property but a character's first costs rent. One whose owner cannot pay is made private
-- until they do. Its models are left alone.
local codes = require "codes"

local rent = declare_rules("rent", { price = 100, days = 7 })

-- The owner may be anywhere, or offline, so the bill goes by post.
every("rent", rent.days * 24 * 3600, function(zone)
  local property = zone.property
  if property.owner and not zone.state.rent_overdue then
    post(property.owner, "RentDue", { property = property.id, map = property.map, name = property.name })
  end
end)

on.RentDue(function(owner, bill)
  if bill.map == owner.home_map then
    return
  elseif owner.coins >= rent.price then
    owner:pay(rent.price, "rent")
    owner:tell(("You paid %d coins of rent for %s."):format(rent.price, bill.name))
  else
    owner:tell(("You cannot pay the rent for %s, so it is now private."):format(bill.name))
    post(bill.property, "RentUnpaid")
  end
end)

on.RentUnpaid(function(zone)
  zone.state.rent_overdue = true
  zone.property:set_privacy(codes.privacy.PRIVATE)
end)

-- Opening it again pays what is owed. If the owner still cannot, pay refuses, and it stays private.
after.SetPropertyAccess(function(player)
  local zone = player.zone
  if zone.state.rent_overdue and zone.property.privacy ~= codes.privacy.PRIVATE then
    player:pay(rent.price, "rent")
    zone.state.rent_overdue = nil
  end
end)
