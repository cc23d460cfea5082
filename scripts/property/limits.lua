-- How much a property holds, and where. These listen to an event, so they hold however a model got there.
local rules = require "rules"

on.ModelPlaced(function(player, event)
  local property, limits = player.zone.property, rules.property
  if property.model_count > limits.max_models then
    refuse(("A property holds %d models at most."):format(limits.max_models))
  end
  if property.bricks > limits.max_bricks and event.model.bricks > 0 then
    refuse(("A property holds %d bricks at most."):format(limits.max_bricks))
  end

  local at = event.model.position
  local farthest = math.max(math.abs(at.x), math.abs(at.y), math.abs(at.z))
  if farthest > limits.max_coordinate or not property:contains(at) then
    refuse "That is outside the property."
  end
end)
