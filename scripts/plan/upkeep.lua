-- Models are stood in somebody's name, so what comes by post to an empty property waits for the next visit.
local access = require "property.access"
local sales = require "plan.sales"
local stock = require "plan.stock"

local upkeep = {}

---Brings the house here, and the player's stock, up to date.
---@param player Player
function upkeep.run(player)
  sales.move_in(player)
  if player.zone.property.house.spare.contents[1] then
    stock.settle(player)
  end
  if not player.is_elsewhere then
    stock.sweep(player)
  end
end

on.PlayerJoined(function(player)
  if player.zone.state.house then
    upkeep.run(player)
    if access.owns(player) then
      stock.settle(player)
    end
  end
end)

return upkeep
