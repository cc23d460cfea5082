-- Each character has a property waiting on every map. Claiming it from the vendor is free.
local codes = require "codes"
local plaque = require "property.plaque"
local scenery = require "property.scenery"

local claim = {}

---Makes the property the player's: private, and named after the map.
---@param player Player
function claim.take(player)
  local zone = player.zone
  zone.property:describe(zone.map.name, "")
  zone.property:claim(player)
end

on.PropertyClaimed(function(player)
  local vendor = player.zone:fixture "vendor"
  if vendor then
    vendor:remove()
  end
end)

---@param player Player
---@param vendor Fixture
function claim.use_vendor(player, vendor)
  plaque.show(player, vendor.id)
  if not player.zone.property.owner then
    player:send(wire.OpenPropertyVendor { subject = vendor.id })
  end
end

on.BuyFromVendor(function(player, msg)
  local property = player.zone.property
  if property.owner then
    refuse("This property has an owner.", { code = codes.rental.ALREADY_SOLD })
  end
  if property.clone ~= player.clone then
    refuse("This property is kept for somebody else.", { code = codes.rental.NONE_LEFT })
  end

  player:send(wire.PropertyRentalResponse {
    subject = msg.subject,
    cloneid = property.clone,
    code = codes.rental.DONE,
    propertyID = property.id,
  })
  claim.take(player)
  plaque.show_everyone(player.zone)
  scenery.show_off(player)
end)

return claim
