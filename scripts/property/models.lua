-- Placing models on the property, and taking them off again.
local access = require "property.access"
local codes = require "codes"
local equipment = require "inventory.equipment"

local models = {}

---Tells everyone present what stands on the property now.
---@param zone Zone
---@param except? Player
function models.announce(zone, except)
  zone:broadcast(wire.GetModelsOnProperty { models = zone.property:model_list() }, except)
end

on.PropertyContentsFromClient(function(player)
  player:send(wire.GetModelsOnProperty { models = player.zone.property:model_list() })
end)

-- The message's modelID is the id of an item in the backpack.
on.UpdateModelFromClient(function(player, msg)
  access.require_building(player)
  local zone = player.zone
  local property = zone.property
  local item = player:item(msg.modelID)
  if not item or item.bag ~= player.bags.MODELS then
    return refuse "That model is not in your backpack."
  end

  local position, rotation = msg.position, msg.rotation
  local model = property:place(item, position, rotation)

  player:send(wire.HandleUGCEquipPreCreateBasedOnEditMode { modelCount = 0, modelID = model.id })
  player:send(wire.PlaceModelResponse {
    response = codes.model.PLACED,
    position = position,
    rotation = rotation,
    propertyPlaqueID = property.plaque,
  })
  models.announce(zone)
end)

---A model goes back to whoever placed it, so that builders cannot take each other's.
---@param player Player
---@param model Model
---@param reason integer
---@return Player
local function keeper_of(player, model, reason)
  if model.placed_by == player.id then
    return player
  end
  if reason == codes.removal.TAKE_APART then
    refuse "Only the builder who placed that model can take it apart."
  end
  return player.zone:player(model.placed_by) or refuse "The builder who placed that model has to be here."
end

-- Here modelID is the id of the object that stands in the world.
on.DeleteModelFromClient(function(player, msg)
  access.require_building(player)
  local model = player.zone.property:model(msg.modelID) or refuse "That model is not here."
  local keeper = keeper_of(player, model, msg.reason)

  local item = model:pick_up(keeper.bags.MODELS, { reason = "picked up", loot = codes.loot.PROPERTY })

  if keeper ~= player then
    player:tell(("That model has gone back to %s."):format(keeper.name))
    player:send(wire.HandleUGCEquipPostDeleteBasedOnEditMode {})
  elseif msg.reason == codes.removal.PICK_UP or msg.reason == codes.removal.TAKE_APART then
    if msg.reason == codes.removal.PICK_UP then
      equipment.carry(player, item)
    end
    player:send(wire.HandleUGCEquipPostDeleteBasedOnEditMode { invItem = item.id, itemsTotal = item.count })
  end
  models.announce(player.zone)
  player:send(wire.PlaceModelResponse { response = codes.model.REMOVED })
end)

return models
