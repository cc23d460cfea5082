-- A player has to be near a thing to use it.
local rules = require "rules"

local reach = {}

---@param player Player
---@param fixture Fixture
function reach.require(player, fixture)
  local from, to = player.position, fixture.position
  local distance = math.sqrt((from.x - to.x) ^ 2 + (from.y - to.y) ^ 2 + (from.z - to.z) ^ 2)
  -- The border runs around the whole property, so it is near everywhere.
  if distance > rules.property.reach and fixture.role ~= "border" then
    refuse "That is too far away."
  end
end

return reach
