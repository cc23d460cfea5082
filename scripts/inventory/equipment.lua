-- What a player wears and carries. Building borrows their head and hands, and gives them back after.
local equipment = {}

local WEARABLE_FROM = { ITEMS = true, MODELS = true, TEMP_MODELS = true }

---Puts an item on, in place of whatever is worn there.
---@param player Player
---@param item Item
function equipment.wear(player, item)
  for _, other in ipairs(player.equipped) do
    if other.worn == item.worn and other ~= item then
      other:unequip()
    end
  end
  item:equip()
end

---Puts an item in the player's hand, and tells their client so.
---@param player Player
---@param item Item
function equipment.carry(player, item)
  equipment.wear(player, item)
  player:send(wire.EquipInventory { itemtoequip = item.id })
end

---Records what is worn. There is one record, and it is stored, so a crash does not lose it.
---@param player Player
function equipment.push(player)
  local worn = {}
  for _, item in ipairs(player.equipped) do
    table.insert(worn, item.id)
  end
  player.state.pushed_equipment = worn
end

---Records what was worn before building began, which several messages can each be the first sign of.
---@param player Player
function equipment.push_once(player)
  if not player.state.pushed_equipment then
    equipment.push(player)
  end
end

---Goes back to what was recorded, as far as those items still exist.
---@param player Player
function equipment.pop(player)
  local worn = player.state.pushed_equipment
  if not worn then
    return
  end
  for _, item in ipairs(player.equipped) do
    item:unequip()
  end
  for _, item_id in ipairs(worn) do
    local item = player:item(item_id)
    if item and WEARABLE_FROM[item.bag.name] then
      equipment.wear(player, item)
    end
  end
  player.state.pushed_equipment = nil
end

on.PushEquippedItemsState(equipment.push)
on.PopEquippedItemsState(equipment.pop)
on.PlayerArriving(equipment.pop)

on.EquipInventory(function(player, msg)
  local item = player:item(msg.itemtoequip) or refuse "You do not have that."
  if not item.worn or not WEARABLE_FROM[item.bag.name] then
    refuse "That cannot be worn or carried."
  end
  equipment.wear(player, item)
end)

on.UnEquipInventory(function(player, msg)
  local item = player:item(msg.itemtounequip)
  if item then
    item:unequip()
  end
end)

return equipment
