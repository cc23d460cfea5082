-- How large the bags are, and which of them grow.
local rules = require "rules"

local bags = {}

local grows = {}
for _, name in ipairs(rules.bags.growing) do
  grows[name] = true
end

on.SlotsNeeded(function(_, event)
  local bag = event.bag
  local short = rules.bags.grow_at + 1 - (bag.free - event.slots)
  if grows[bag.name] and short > 0 then
    local step = math.max(1, rules.bags.grow_by)
    bag:resize(bag.size + math.ceil(short / step) * step)
  end
end)

on.PlayerArriving(function(player)
  for name, slots in pairs(rules.bags.slots) do
    local bag = player.bags[name]
    bag:resize(math.max(bag.size, slots))
  end
end)

---Grows any bag. This is for when refusing would strand a player's things.
---@param bag Bag
---@param slots integer
function bags.make_room(bag, slots)
  if bag.free < slots then
    bag:resize(bag.size + slots - bag.free)
  end
end

---Moves a stack to a bag, which grows if it has to.
---@param item Item
---@param bag Bag
---@param how Change
---@return Item stack The one that it ends in.
function bags.hand_back(item, bag, how)
  local fits, stack = attempt(item.move_to, item, bag, how)
  if fits then
    return stack
  end
  bags.make_room(bag, math.ceil(item.count / item.stack))
  return item:move_to(bag, how)
end

---Gives new items in the bag where they belong, which grows if it has to.
---@param player Player
---@param lot integer
---@param count integer
---@param how Change
function bags.give(player, lot, count, how)
  local kind = catalog.item(lot) or error(("no item has LOT %d"):format(lot), 2)
  local bag = player.bags[kind.bag]
  bags.make_room(bag, math.ceil(count / kind.stack))
  bag:add(lot, count, how)
end

return bags
