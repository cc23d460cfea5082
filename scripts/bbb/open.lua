-- Opening a model to build on it, and undoing that. An opened model waits in MODELS_IN_BBB until
-- a save replaces it or it is given back.
local access = require "property.access"
local accounting = require "bbb.accounting"
local bags = require "inventory.bags"
local codes = require "codes"
local models = require "property.models"
local rules = require "rules"

local open = {}

local OPENED = { reason = "opened", loot = codes.loot.RELOCATE, keep_id = true }

on.BBBLoadItemRequest(function(player, msg)
  access.require_building(player)
  local item = player:item(msg.itemID)
  if not item or item.bag ~= player.bags.MODELS or not (item.kind == "brick_built" or item.kind == "premade") then
    return refuse "That cannot be opened."
  end
  if #player.bags.MODELS_IN_BBB.items >= rules.bbb.max_opened then
    refuse(("One build can have %d models opened at most."):format(rules.bbb.max_opened))
  end

  -- The client goes on using the id that it named, so of a stack it is the spare copies that get a new one.
  local opened = item:move_to(player.bags.MODELS_IN_BBB, OPENED)
  if opened.count > 1 then
    local spare = { reason = "spare copies", loot = codes.loot.RELOCATE, count = opened.count - 1 }
    opened:move_to(player.bags.MODELS, spare)
  end
  accounting.model_opened(player, opened)
  player.session.model_emptied = nil
  player:send(wire.BlueprintLoadItemResponse { success = true, itemID = msg.itemID, destItemID = opened.id })
end)

---Moves an opened model back to the backpack.
---@param player Player
---@param model Item
function open.give_back(player, model)
  local joins_a_stack = model.kind == "premade" and player.bags.MODELS:count(model.lot) > 0
  local how = { reason = "closed", loot = codes.loot.RELOCATE, keep_id = not joins_a_stack }
  bags.hand_back(model, player.bags.MODELS, how)
end

---@param player Player
---@param model Item
---@param undo wire.UnUseBBBModel
local function put_back(player, model, undo)
  access.require_builder(player)
  player.zone.property:place(model, undo.worldPos, undo.worldRot)
  models.announce(player.zone)
end

-- With a world transform the model came off the property, and goes back there if it can.
on.UnUseBBBModel(function(player, msg)
  local model = player:item(msg.modelID)
  if not model or model.bag ~= player.bags.MODELS_IN_BBB then
    return refuse "That model is not open."
  end

  -- The autosave may still hold this model's bricks, but no longer stands for it.
  local build = accounting.build(player)
  if build.autosaved and build.autosaved[model.id] then
    build.autosaved[model.id], build.autosave_was_covered = nil, nil
  end

  accounting.model_closed(player, model)
  if not (msg.bHasWorldTransform and attempt(put_back, player, model, msg)) then
    open.give_back(player, model)
  end
  if msg.bHasWorldTransform then
    -- The client waits as if it were saving. This reason ends the wait and leaves the build alone.
    player:send(wire.BlueprintSaveResponse { reason = codes.save.NOT_PLACED })
  end
end)

-- The client sends this as it leaves brick mode with nothing left in the build.
on.BBBResetMetadataSourceItem(function(player)
  player.session.model_emptied = true
end)

return open
