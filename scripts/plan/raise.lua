-- The raise: what stands becomes the plan, at once. If any rule refuses a part of it, none of it has happened.
local hits = require "plan.hits"
local lots = require "plan.lots"
local models = require "property.models"
local stock = require "plan.stock"
local storage = require "plan.storage"

---@param player Player Whoever brings it about.
---@param plan Plan
return function(player, plan)
  local zone, house = player.zone, player.zone.property.house
  local before, origin = house.built, lots.origin(zone)

  hits.carry_over(zone, plan)
  house:raise(player, plan, origin)
  if not plan.has_chest then
    storage.to_crate(house, house.chest, "chest taken down")
  end
  models.announce(zone)

  for _, present in ipairs(zone.players) do
    local refuge = plans.refuge(before, plan, origin, present.position)
    if refuge then
      present:send(wire.Teleport { pos = refuge, bIgnoreY = false })
    end
  end
  stock.settle(player)
end
