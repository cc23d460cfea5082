-- What the game client sends for each thing that a player does.
local native, methods = ...

---@class SimPlayer
local SimPlayer = methods

local BRICKS, BRICKS_IN_BBB = 2, 9
local THINKING_HAT = 6086

---Moves to a place.
---@param position Vec3Like
function SimPlayer:walks_to(position)
  self:sends(wire.PositionUpdate { frame = { position = position, rotation = { 1, 0, 0, 0 }, onGround = true } })
end

---Uses the plaque, the vendor or another fixture.
---@param role Role
---@return Fixture
function SimPlayer:uses(role)
  local fixture = self.zone:fixture(role) or error("there is no " .. role .. " here", 0)
  self:sends(wire.RequestUse { object = fixture.id })
  return fixture
end

---Goes to their own property on that map, and rents it from the vendor. Gives it, or nil if that was refused.
---@param map integer
---@return Property?
function SimPlayer:claims(map)
  self:reconnect(map, self.clone)
  self:sends(wire.BuyFromVendor {})
  local property = self.zone.property
  return property.map == map and property.owner == self.id and property or nil
end

---@param player SimPlayer
---@param area Id
local function start_building(player, area)
  local hat = player.bags.ITEMS:find(THINKING_HAT)
  player:sends(wire.StartBuildingWithItem {
    subject = area, sourceID = hat and hat.id, sourceLOT = THINKING_HAT, sourceTYPE = 1, targetLOT = -1,
  })
  player:sends(wire.SetBuildMode { subject = area, bStart = true, playerID = player.id })
end

---@param player SimPlayer
---@param area Id
local function stop_building(player, area)
  player:sends(wire.SetBuildMode { subject = area, bStart = false, playerID = player.id })
  player:sends(wire.PopEquippedItemsState {})
  player:sends(wire.DoneArrangingWithItem { subject = area, newSourceLOT = -1, newTargetLOT = -1 })
end

---Puts the thinking hat on and starts editing the property.
function SimPlayer:edits()
  start_building(self, self.zone.property.plaque)
  self:sends(wire.PropertyEditorBegin {})
  self:sends(wire.PropertyContentsFromClient {})
  self:sends(wire.BuildModeSet { bStart = true })
end

---Stops editing.
function SimPlayer:stops_editing()
  stop_building(self, self.zone.property.plaque)
  self:sends(wire.PropertyEditorEnd {})
  self:sends(wire.BuildModeSet { bStart = false })
end

---Runs fn while editing, and leaves the player as they were.
---@param player SimPlayer
---@param fn fun(): any
---@return any
local function while_editing(player, fn)
  if player.session.editing then
    return fn()
  end
  player:edits()
  local result = fn()
  player:stops_editing()
  return result
end

---Places a model from the backpack, editing for as long as that takes. Gives the model, or nil if it was refused.
---@param what Item|integer An item, or a LOT.
---@param position? Vec3Like Where they stand, by default.
---@param rotation? QuatLike
---@return Model?
function SimPlayer:places(what, position, rotation)
  local item = type(what) == "number" and self.bags.MODELS:find(what) or what
  if type(item) == "number" then
    error(("%s has no model of LOT %d"):format(self.name, item), 0)
  end
  return while_editing(self, function()
    self:sends(wire.EquipInventory { itemtoequip = item.id })
    self:sends(wire.PlacePropertyModel {})
    position = position or self.position
    self:sends(wire.UpdateModelFromClient { modelID = item.id, position = position, rotation = rotation })
    if self:received("PlaceModelResponse").response == 14 then
      return self.zone.property:model(self:received("HandleUGCEquipPreCreateBasedOnEditMode").modelID)
    end
  end)
end

---Takes a model off the property, editing for as long as that takes. Gives the item, if it came to this player.
---@param model Model
---@param reason? integer 0 to pick it up, which is the default; 1 to put it away; 2 to take it apart.
---@return Item?
function SimPlayer:picks_up(model, reason)
  return while_editing(self, function()
    local additions = #self:received_all "AddItemToInventoryClientSync"
    self:sends(wire.DeleteModelFromClient { modelID = model.object, reason = reason })
    local added = self:received_all("AddItemToInventoryClientSync")[additions + 1]
    return added and self:item(added.newObjID)
  end)
end

---Enters brick mode, and starts editing first if need be.
function SimPlayer:enters_brick_mode()
  local plaque = self.zone.property.plaque
  if not self.session.editing then
    self:edits()
  end
  self:sends(wire.DoneArrangingWithItem { subject = plaque, newSourceBAG = BRICKS, newSourceTYPE = 2 })
  self:sends(wire.ActivateBrickMode { buildObjectID = plaque, enterBuildFromWorld = false })
  self:sends(wire.BuildModeSet { bStart = true })
end

---Leaves brick mode, and goes on editing.
function SimPlayer:leaves_brick_mode()
  self:sends(wire.ActivateBrickMode { buildObjectID = self.zone.property.plaque, enterFlag = false })
  self:sends(wire.BuildModeSet { bStart = false })
end

---Opens a placed or carried model in brick mode. Gives it as an opened item, or nil if that was refused.
---@param what Model|Item
---@return Item?
function SimPlayer:opens(what)
  if not self.in_brick_mode then
    self:enters_brick_mode()
  end
  local item = what --[[@as Item?]]
  if tostring(what):match "^Model" then
    item = self:picks_up(what --[[@as Model]], 2)
  end
  if not item then
    return nil
  end
  self:sends(wire.BBBLoadItemRequest { itemID = item.id })
  local answer = self:received "BlueprintLoadItemResponse"
  return answer.success and self:item(answer.destItemID) or nil
end

---Takes bricks from the backpack into the build.
---@param lot integer
---@param count integer
function SimPlayer:takes_bricks(lot, count)
  self:sends(wire.MoveInventoryBatch { srcBag = BRICKS, dstBag = BRICKS_IN_BBB, moveLOT = lot, count = count })
end

---Puts bricks from the build back in the backpack.
---@param lot integer
---@param count integer
function SimPlayer:returns_bricks(lot, count)
  self:sends(wire.MoveInventoryBatch { srcBag = BRICKS_IN_BBB, dstBag = BRICKS, moveLOT = lot, count = count })
end

---Sends an autosave.
---@param build string
function SimPlayer:autosaves(build)
  self:sends(wire.SetBBBAutosave { lxfmlDataCompressed = build })
end

---Sends a save and nothing else, and gives the answer.
---@param build string
---@return wire.BlueprintSaveResponse
function SimPlayer:saves(build)
  rawset(self, "_saves", (rawget(self, "_saves") or 0) + 1)
  self:sends(wire.BBBSaveRequest { localID = rawget(self, "_saves"), lxfmlDataCompressed = build })
  return self:received "BlueprintSaveResponse"
end

---The game client's whole sequence: enters brick mode, takes the bricks that the build still needs as far as the
---backpack has them, saves, and leaves. Gives the answer to the save.
---@param build string
---@return wire.BlueprintSaveResponse
function SimPlayer:builds(build)
  return while_editing(self, function()
    if not self.in_brick_mode then
      self:enters_brick_mode()
    end
    local read = native.read(build)
    for lot, count in pairs(read and read.brick_counts or {}) do
      local wanted = math.min(count - self.bags.BRICKS_IN_BBB:count(lot), self.bags.BRICKS:count(lot))
      if wanted > 0 then
        self:takes_bricks(lot, wanted)
      end
    end
    local answer = self:saves(build)
    self:autosaves(native.pack "")
    self:leaves_brick_mode()
    return answer
  end)
end

---Starts building in a modular build area.
---@param role Role
---@return Fixture
function SimPlayer:enters_area(role)
  local area = self.zone:fixture(role) or error("there is no " .. role .. " here", 0)
  start_building(self, area.id)
  return area
end

---Leaves it.
---@param area Fixture
function SimPlayer:leaves_area(area)
  stop_building(self, area.id)
end

---Puts a part from the backpack into a modular build.
---@param lot integer
function SimPlayer:fits(lot)
  self:sends(wire.MoveItemBetweenInventoryTypes { inventoryTypeA = 5, inventoryTypeB = 6, templateID = lot })
end

---The whole sequence for a rocket or a car. Gives the item, or nil if it was refused.
---@param role Role
---@param parts integer[]
---@return Item?
function SimPlayer:assembles(role, parts)
  local area = self:enters_area(role)
  for _, lot in ipairs(parts) do
    self:fits(lot)
  end
  local additions = #self:received_all "AddItemToInventoryClientSync"
  self:sends(wire.ModularBuildFinish { subject = area.id, moduleTemplateIDs = parts })
  local added = self:received_all("AddItemToInventoryClientSync")[additions + 1]
  self:leaves_area(area)
  return added and self:creation(added.iSubkey)
end
