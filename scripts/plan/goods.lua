-- Materials and furniture: what each is called, what it costs, and where a player keeps it.
local rules = require "rules"
local sets = require "plan.catalog"

local goods = {}

local MOST_KINDS, MOST_OF_A_KIND = 1000, 1000000

---@alias FurnitureKind { item: string, lot: integer, title: string }

---Every piece of furniture, by LOT.
---@type FurnitureKind[]
goods.all_furniture = {}
local by_lot = {}
for item, kind in pairs(sets.furniture) do
  by_lot[kind.lot] = { item = item, lot = kind.lot, title = kind.title }
  table.insert(goods.all_furniture, by_lot[kind.lot])
end
table.sort(goods.all_furniture, function(a, b) return a.lot < b.lot end)

---@param lot integer
---@return FurnitureKind?
function goods.furniture(lot)
  return by_lot[lot]
end

---@param lot integer
---@return string
function goods.name(lot)
  local kind = catalog.item(lot)
  return by_lot[lot] and by_lot[lot].title or kind and kind.name or "LOT " .. lot
end

---@param player Player
---@param lot integer
---@return Bag
function goods.bag(player, lot)
  local kind = catalog.item(lot) or refuse(("No item has LOT %d."):format(lot))
  return player.bags[kind.bag]
end

---@param player Player
---@param lot integer
---@return integer
function goods.carried(player, lot)
  return catalog.item(lot) and goods.bag(player, lot):count(lot) or 0
end

---What the store asks for one; 0 if it does not sell it.
---@param lot integer
---@return integer
function goods.price(lot)
  if by_lot[lot] then
    return rules.plan.furniture_prices[by_lot[lot].item] or 0
  end
  local kind = catalog.item(lot)
  return kind and (rules.plan.material_prices[lot] or kind.kind == "brick" and rules.plan.brick_price) or 0
end

---What a list of items would cost at the store.
---@param items ItemCount[]
---@return integer
function goods.worth(items)
  local coins = 0
  for _, item in ipairs(items) do
    coins = coins + item.count * goods.price(item.lot)
  end
  return coins
end

---What a piece of furniture is crafted of; empty if it cannot be.
---@param lot integer
---@return ItemCount[]
function goods.recipe(lot)
  return by_lot[lot] and rules.plan.recipes[by_lot[lot].item] or {}
end

---The store pays a share of the cheapest way to get a piece, so that neither buying nor crafting to sell gains.
---@param lot integer
---@return integer
function goods.sells_for(lot)
  local cheapest, recipe = by_lot[lot] and goods.price(lot) or 0, goods.recipe(lot)
  if #recipe > 0 and (cheapest == 0 or goods.worth(recipe) < cheapest) then
    cheapest = goods.worth(recipe)
  end
  return math.floor(cheapest * rules.plan.sell_share)
end

---@param counts Counts
---@return ItemCount[] list By LOT.
function goods.listed(counts)
  local list = {}
  for lot, count in pairs(counts) do
    if count > 0 then
      list[#list + 1] = { lot = lot, count = count }
    end
  end
  table.sort(list, function(a, b) return a.lot < b.lot end)
  return list
end

---@param items ItemCount[]
---@return { lot: integer, count: integer, name: string }[]
function goods.named(items)
  local named = {}
  for i, item in ipairs(items) do
    named[i] = { lot = item.lot, count = item.count, name = goods.name(item.lot) }
  end
  return named
end

---Checks a list of items that a player has sent.
---@param items ItemCount[]|wire.ItemCount[]
---@return ItemCount[]
function goods.asked_for(items)
  if #items > MOST_KINDS then
    refuse(("One request names %d items at most."):format(MOST_KINDS), { field = "items" })
  end
  for i, item in ipairs(items) do
    if item.count < 1 or item.count > MOST_OF_A_KIND then
      refuse(("A count is from 1 to %d."):format(MOST_OF_A_KIND), { field = ("items[%d].count"):format(i - 1) })
    end
  end
  return items
end

return goods
