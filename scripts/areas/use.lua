-- What happens when a player uses something that stands on the property.
local arranging = require "areas.arranging"
local claim = require "property.claim"
local launch_pad = require "property.launch_pad"
local plaque = require "property.plaque"
local reach = require "areas.reach"

local USES = {
  plaque = plaque.use,
  vendor = claim.use_vendor,
  launch_pad = launch_pad.use,
  border = arranging.use_border,
  rocket_area = arranging.use_build_area,
  car_area = arranging.use_build_area,
}

on.RequestUse(function(player, msg)
  local fixture = player.zone:fixture(msg.object)
  if fixture then
    reach.require(player, fixture)
    USES[fixture.role](player, fixture)
  end
end)
