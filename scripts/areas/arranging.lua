-- Going in and out of build mode. The same messages serve the property and the modular build areas;
-- their subject says which is meant.
local access = require "property.access"
local bench = require "modular.bench"
local codes = require "codes"
local editing = require "property.editing"
local equipment = require "inventory.equipment"

local arranging = {}

---Lets a player start building at the object with that id, and says what they will be arranging.
---@param player Player
---@param area_id Id
---@return integer
local function admit(player, area_id)
  local area = bench.area(player.zone, area_id)
  if area then
    bench.enter(player, area)
    return codes.arranging.MODULAR_BUILD
  end
  access.require_builder(player)
  return codes.arranging.PROPERTY_MODEL
end

on.StartBuildingWithItem(function(player, msg)
  local what = admit(player, msg.subject)
  player:send(wire.StartArrangingWithItem {
    bFirstTime = msg.bFirstTime,
    buildAreaID = msg.subject,
    buildStartPOS = player.position,
    sourceBAG = msg.sourceBAG,
    sourceID = msg.sourceID,
    sourceLOT = msg.sourceLOT,
    sourceTYPE = msg.sourceTYPE == codes.arranging.HAT and what or msg.sourceTYPE,
    targetID = msg.targetID,
    targetLOT = msg.targetLOT,
    targetPOS = msg.targetPOS,
    targetTYPE = msg.targetTYPE,
  })
end)

---@param player Player
---@param area_id Id
---@return wire.StartArrangingWithItem start
---@return Item hat
local function start_by_use(player, area_id)
  local hat = player.bags.ITEMS:find(codes.lot.THINKING_HAT) or refuse "You need your thinking hat."
  local what = admit(player, area_id)
  equipment.push_once(player)
  return wire.StartArrangingWithItem {
    buildAreaID = area_id,
    buildStartPOS = player.position,
    sourceLOT = codes.lot.NONE,
    sourceTYPE = what,
    targetLOT = codes.lot.NONE,
  }, hat
end

---@param player Player
function arranging.use_border(player)
  local start, hat = start_by_use(player, player.zone.property.plaque)
  start.sourceID, start.sourceLOT = hat.id, hat.lot
  player:send(start)
end

---@param player Player
---@param area Fixture
function arranging.use_build_area(player, area)
  player:send((start_by_use(player, area.id)))
end

-- The message names a player too. Only the sender's own mode ever changes.
on.SetBuildMode(function(player, msg)
  if msg.bStart then
    player.session.build_mode = admit(player, msg.subject) == codes.arranging.PROPERTY_MODEL or nil
  elseif bench.area(player.zone, msg.subject) then
    bench.leave(player)
  else
    player.session.build_mode = nil
  end
  editing.confirm_build_mode(player, msg)
end)

-- The player has finished with one thing, and may have picked the next: a brick, or a model to open.
on.DoneArrangingWithItem(function(player, msg)
  bench.leave(player)
  if msg.newSourceTYPE == codes.arranging.NOTHING and msg.newTargetTYPE == codes.arranging.NOTHING then
    return
  end
  admit(player, msg.subject)
  player:send(wire.StartArrangingWithItem {
    bFirstTime = false,
    buildAreaID = msg.subject,
    buildStartPOS = player.position,
    sourceBAG = msg.newSourceBAG,
    sourceID = msg.newSourceID,
    sourceLOT = msg.newSourceLOT,
    sourceTYPE = msg.newSourceTYPE,
    targetID = msg.newTargetID,
    targetLOT = msg.newTargetLOT,
    targetPOS = msg.newtargetPOS,
    targetTYPE = msg.newTargetTYPE,
  })
end)

return arranging
