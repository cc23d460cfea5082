-- The parts of a rocket or a car lie in TEMP_MODELS while it is put together in a build area.
-- However the player leaves, what lies there goes back to MODELS.
local bags = require "inventory.bags"
local equipment = require "inventory.equipment"
local reach = require "areas.reach"

local bench = {}

local BACK = { reason = "part returned" }

local AREAS = { rocket_area = true, car_area = true }

---The modular build area with that id, if it is one.
---@param zone Zone
---@param object_id Id
---@return Fixture?
function bench.area(zone, object_id)
  local fixture = zone:fixture(object_id)
  return fixture and AREAS[fixture.role] and fixture or nil
end

---@param player Player
function bench.clear(player)
  for _, item in ipairs(player.bags.TEMP_MODELS.items) do
    bags.hand_back(item, player.bags.MODELS, BACK)
  end
end

---@param player Player
---@param area Fixture
function bench.enter(player, area)
  if player.session.build_area ~= area.id then
    reach.require(player, area)
    bench.clear(player)
    player.session.build_area = area.id
  end
end

---@param player Player
function bench.leave(player)
  bench.clear(player)
  player.session.build_area = nil
end

on.PlayerJoined(bench.clear)

---The area that the player is building in. Refuses if there is none, or if the message is about another.
---@param player Player
---@param subject Id
---@return Fixture
function bench.require_area(player, subject)
  local area = player.session.build_area and player.zone:fixture(player.session.build_area)
  local named = player.zone:fixture(subject)
  if not area or (named and named ~= area) then
    return refuse "That is done in a build area."
  end
  reach.require(player, area)
  return area
end

---A part that is fitted over another sends that one back to the backpack.
---@param player Player
---@param part ItemKind
local function displace(player, part)
  for _, item in ipairs(player.bags.TEMP_MODELS.items) do
    local other = item.lot ~= part.lot and catalog.item(item.lot)
    if other and other.build_type == part.build_type and other.part_code == part.part_code then
      player.session.last_off_bench = bags.hand_back(item, player.bags.MODELS, BACK).id
    end
  end
end

-- The client names the part by its id, or with no id by its LOT.
on.MoveItemBetweenInventoryTypes(function(player, msg)
  local from, to = player.bags[msg.inventoryTypeA], player.bags[msg.inventoryTypeB]
  local models, on_bench = player.bags.MODELS, player.bags.TEMP_MODELS
  local putting_in = from == models and to == on_bench
  if not putting_in and not (from == on_bench and to == models) then
    refuse "That does not go there."
  end
  ---@cast from Bag
  ---@cast to Bag

  local item = player:item(msg.objectID) or from:find(msg.templateID)
  if not item or item.bag ~= from then
    -- A part that was displaced is back in the backpack before the client asks for that.
    if putting_in then
      refuse "That is not in your backpack."
    end
    return
  end
  local lot, kind = item.lot, item.kind
  if putting_in then
    bench.require_area(player, msg.subject)
    if kind ~= "part" and kind ~= "assembly" then
      refuse "That is not a part."
    end
  end

  local how = putting_in and { reason = "part fitted" } or BACK
  if kind == "assembly" then
    item:move_to(to, how)
  else
    from:move(lot, math.max(1, msg.stackCount), to, how)
  end
  if putting_in and kind == "part" then
    displace(player, assert(catalog.item(lot)))
  end
end)

-- A part that was displaced, or the finished build, is in the backpack already and only needs carrying.
on.ModularBuildMoveAndEquip(function(player, msg)
  local lot, backpack = msg.templateID, player.bags.MODELS
  if player.bags.TEMP_MODELS:count(lot) > 0 then
    return equipment.carry(player, player.bags.TEMP_MODELS:move(lot, 1, backpack, BACK))
  end
  local item = player:item(player.session.last_off_bench or 0)
  if item and item.lot == lot then
    equipment.carry(player, item)
  end
end)

return bench
