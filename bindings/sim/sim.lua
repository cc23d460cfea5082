-- The simulated game that specs play: the real server, with no network and a clock of its own.
local native = ...

local BRICKS, BRICKS_IN_BBB = 2, 9
local THINKING_HAT = 6086
local PUBLIC = 2

---Errors from inside these helpers are raised again at the spec's own line.
local function passing(ok, ...)
  if not ok then
    error((tostring((...)):gsub("^sim:%d+: ", "")), 3)
  end
  return ...
end

local function blaming_caller(fn)
  return function(...)
    local result = { passing(pcall(fn, ...)) }
    return result[1], result[2]
  end
end

---@class sim
local sim = {}

---A simulated player. It also has every field and method of a `Player`, each of which runs as an action
---of its own, so `ann.bags.BRICKS:add(31, 5, "test")` and `ann.state.rank = 2` set the scene.
---@class SimPlayer: Player
---@field player Player The handle that a script would get, for passing to methods.
---@field connected boolean Whether their client is in a zone.
---@field package _native table
local SimPlayer = {}

---A simulated server.
---@class SimWorld
---@field now number Its time, in Unix seconds.
---@field state table A copy of `world.state`.
---@field errors string[] The script errors so far. They fail the spec unless it has `expect_errors`.
---@field log string[] The server's log.
---@field ledger SimLedgerEntry[] Every move of items and coins. Coins are LOT 0.
---@field blueprints { id: Id, bricks: integer, origin: string }[] Every blueprint that is stored.
---@field package _native table
---@field package _players SimPlayer[]
local SimWorld = {}

---@alias SimLedgerEntry {action: string, reason: string, lot: integer, count: integer, from?: Id, to?: Id, actor?: Id}

---@class SimWorldOptions
---@field rules? table Changes to the rules, laid over `rules.lua`.
---@field mods? table<string, string|false> Further mods, as source by name. `false` leaves one of the folder's out.
---@field seed? integer Of `math.random`.
---@field time? integer When it begins, in Unix seconds. By default noon UTC on Monday 7 January 2030.
---@field expect_errors? boolean Keeps script errors in `world.errors`, and does not fail the spec for them.

---@class SimBuildOptions
---@field bricks? integer How many; 1 by default.
---@field models? integer In how many separate towers; 1 by default.
---@field lot? integer The brick that it is made of; 31, the 2x2, by default.
---@field design? integer Or that brick's design id, which need not be a known one.
---@field at? Vec3Like Where it stands; the spawn point by default.
---@field grouped? boolean Holds each tower together by a group.
---@field seed? integer Picks the colours.

local WORLD_FIELDS = { now = true, state = true, errors = true, log = true, ledger = true, blueprints = true }

local world_metatable = {
  __index = function(world, key)
    if WORLD_FIELDS[key] then
      return world._native[key]()
    end
    return blaming_caller(SimWorld[key] or error(("a simulated world has no field %q"):format(tostring(key)), 2))
  end,
}

local player_metatable = {
  __index = function(player, key)
    if SimPlayer[key] then
      return blaming_caller(SimPlayer[key])
    elseif key == "connected" then
      return player._native.connected()
    end
    local handle = passing(pcall(player._native.handle))
    local value = key == "player" and handle or passing(pcall(function() return handle[key] end))
    if type(value) == "function" then
      return blaming_caller(function(_, ...) return value(handle, ...) end)
    end
    return value
  end,
  __tostring = function(player) return player.name end,
}

---Starts a server with nobody on it. When the test ends it is audited: each model must be in one place, bags
---must equal the ledger, and each client's view must equal the server's.
---@param options? SimWorldOptions
---@return SimWorld
function sim.world(options)
  local world = { _native = passing(pcall(native.world, options or {})), _players = {} }
  return setmetatable(world, world_metatable)
end

---Makes a build, as the bytes that a client would send. With a name in place of options, it is a tower of 10 bricks.
---@param options? SimBuildOptions|string
---@return string
function sim.build(options)
  return (passing(pcall(native.build, type(options) == "string" and { bricks = 10 } or options or {})))
end

---Packs LXFML of your own as a client would. `sim.pack ""` is the empty autosave.
---@param lxfml string
---@return string
function sim.pack(lxfml)
  return native.pack(lxfml)
end

---Logs a player in, making their character the first time. `gm` is `true` for an operator, or a level.
---`visiting` puts them on the property where that player is, whatever its privacy.
---@param name string
---@param options? { gm?: boolean|integer, visiting?: SimPlayer }
---@return SimPlayer
function SimWorld:join(name, options)
  options = options or {}
  local player
  for _, known in ipairs(self._players) do
    player = known.name == name and known or player
  end
  if not player then
    local natives = self._native.add(name, options.gm == true and 9 or options.gm or 0)
    player = setmetatable({ _native = natives, id = natives.id, clone = natives.clone, name = name }, player_metatable)
    table.insert(self._players, player)
  end
  if not player.connected then
    player:reconnect()
  end

  if options.visiting then
    local property = options.visiting.zone.property
    local privacy = property.privacy
    property:set_privacy(PUBLIC)
    player:reconnect(property.map, property.clone)
    property:set_privacy(privacy)
  end
  return player
end

---Lets time pass. Timers run, and zones that are empty unload.
---@param seconds number
function SimWorld:advance(seconds)
  self._native.advance(seconds)
end

---Kills the server and starts it again on what was stored. Those who were connected log in again, at home.
function SimWorld:restart()
  local connected = {}
  for _, player in ipairs(self._players) do
    connected[player] = player.connected
  end
  self._native.crash()
  for _, player in ipairs(self._players) do
    if connected[player] then
      player:reconnect()
    end
  end
end

---Reloads the scripts with further changes, as saving a file would.
---@param changes? { rules?: table, mods?: table<string, string|false> }
function SimWorld:reload(changes)
  self._native.reload(changes or {})
end

---Sends one message, and lets the server do all that follows from it.
---@param message Message
function SimPlayer:sends(message)
  self._native.send(message)
end

---The latest message of that name that they were sent, or nil.
---@param name string
---@return any
function SimPlayer:received(name)
  local all = self._native.received(name)
  return all[#all]
end

---All messages of that name that they were sent, oldest first.
---@param name string
---@return any[]
function SimPlayer:received_all(name)
  return self._native.received(name)
end

---The names of all messages that they were sent, in order.
---@return string[]
function SimPlayer:inbox()
  return self._native.names()
end

---Empties the inbox.
function SimPlayer:forget()
  self._native.forget()
end

---The latest line of chat that they saw, or with a pattern the latest that matches it; else nil.
---@param pattern? string
---@return string?
function SimPlayer:heard(pattern)
  local lines = self._native.received "ChatMessage"
  for i = #lines, 1, -1 do
    if lines[i].text:find(pattern or "") then
      return lines[i].text
    end
  end
  return nil
end

---Types a line into the chat box: a command, or something to say.
---@param line string
function SimPlayer:types(line)
  if line:sub(1, 1) == "/" then
    self:sends(wire.ParseChatMessage { wsString = line })
  else
    self:sends(wire.GeneralChat { channel = 4, text = line })
  end
end

---Drops the connection.
function SimPlayer:disconnect()
  self._native.disconnect()
end

---Logs in again at home, or asks to enter that property.
---@param map? integer
---@param clone? integer
function SimPlayer:reconnect(map, clone)
  self._native.connect(map, clone)
end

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
    self:autosaves(sim.pack "")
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

---How many of a LOT their client believes are in a bag.
---@param bag string
---@param lot integer
---@return integer
function SimPlayer:sees(bag, lot)
  return self._native.count_seen(self.bags[bag].number, lot)
end

---The models that their client shows.
---@return { id: Id, object: Id, lot: integer, paused: boolean, blueprint: Id?, has_bricks: boolean }[]
function SimPlayer:sees_models()
  return self._native.models_seen()
end

---Whether their client was given a reward code.
---@param code integer
---@return boolean
function SimPlayer:has_reward_code(code)
  return self._native.has_reward_code(code)
end

---Whether their account is banned. A real server's packet side would then disconnect them.
---@return boolean
function SimPlayer:is_banned()
  return self._native.banned()
end

---The copies that the server keeps of their saves and autosaves that failed, newest first.
---@return { bricks: integer, origin: string, why: string }[]
function SimPlayer:rescues()
  return self._native.rescues()
end

return sim
