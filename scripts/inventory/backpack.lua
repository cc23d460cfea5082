-- Tidying the backpack: moving stacks between slots, and throwing things away.
local accounting = require "bbb.accounting"
local bags = require "inventory.bags"
local codes = require "codes"
local rules = require "rules"

-- The other bags hold what is in use, and only building moves things in or out of them.
local BACKPACK = { ITEMS = true, BRICKS = true, MODELS = true, BEHAVIORS = true }

local is_kept = {}
for _, lot in ipairs(rules.bags.kept) do
  is_kept[lot] = true
end

on.MoveItemInInventory(function(player, msg)
  local item = player:item(msg.iObjID) or refuse "You do not have that."
  local destination = player.bags[msg.destInvType] or item.bag
  if destination ~= item.bag or not BACKPACK[item.bag.name] then
    refuse "That does not go there."
  end
  item:move_to_slot(msg.slot)
end)

---What is left of one of an item that is thrown away, as counts by LOT.
---@param player Player
---@param item Item
---@return table<integer, integer>
local function remains_of(player, item)
  if item.kind == "premade" or (item.kind == "brick_built" and accounting.is_exact(player)) then
    return item.brick_counts
  end
  local parts = {}
  for _, lot in ipairs(item.parts) do
    parts[lot] = (parts[lot] or 0) + 1
  end
  return parts
end

-- The client asks the player first, and sends this again with bConfirmed.
on.RemoveItemFromInventory(function(player, msg)
  if not msg.bConfirmed then
    return
  end
  local item = player:item(msg.iObjID)
  if not item and msg.iObjID == 0 and player.bags[msg.eInvType] then
    item = player.bags[msg.eInvType]:find(msg.iObjTemplate)
  end
  -- Something that was built is one of a kind, so its LOT does not say which is meant.
  local guessed = item and item.subkey and item.id ~= msg.iObjID
  if not item or guessed or not BACKPACK[item.bag.name] or is_kept[item.lot] then
    return refuse "That cannot be thrown away."
  end

  local count, remains = math.min(msg.iStackCount, item.count), remains_of(player, item)
  item:use_up("thrown away", count)
  for lot, each in pairs(remains) do
    bags.give(player, lot, each * count, { reason = "taken apart", loot = codes.loot.DELETION })
  end
end)

on.RequestMoveItemBetweenInventoryTypes(function()
  refuse("There is no vault here.", { response = codes.vault.NOT_NEAR })
end)
