-- The store sells materials and furniture at fixed prices, and buys furniture back. Furniture can be crafted too.
local bill = require "plan.bill"
local goods = require "plan.goods"
local project = require "plan.project"
local purse = require "plan.purse"
local roles = require "plan.roles"
local stock = require "plan.stock"

local store = {}

---@param player Player
---@param items ItemCount[]
---@return integer coins
function store.buy(player, items)
  for _, item in ipairs(goods.asked_for(items)) do
    if goods.price(item.lot) == 0 then
      refuse(("The store does not sell %s."):format(goods.name(item.lot)))
    end
  end
  local coins, any_furniture = goods.worth(items), false
  purse.pay(player, coins, "bought")
  for _, item in ipairs(items) do
    if goods.furniture(item.lot) then
      player.stock:add(item.lot, item.count, "bought")
      any_furniture = true
    else
      goods.bag(player, item.lot):add(item.lot, item.count, "bought")
    end
  end
  if any_furniture then
    stock.gained(player)
  end
  return coins
end

---The furniture that the owner's house waits for, as far as the store sells it.
---@param owner Player
---@return ItemCount[]
local function waiting(owner)
  local wanted = stock.wanted(owner.zone)
  for lot in pairs(wanted) do
    wanted[lot] = goods.price(lot) > 0 and wanted[lot] - owner.stock:count(lot) or 0
  end
  return goods.listed(wanted)
end

---What `buy_missing` would charge.
---@param lines BillLine[] The project's.
---@return integer coins
function store.missing_price(lines)
  return goods.worth(bill.missing(lines))
end

---What `buy_waiting` would charge.
---@param owner Player
---@return integer coins
function store.waiting_price(owner)
  return goods.worth(waiting(owner))
end

---Buys the materials that are due and that the player does not carry. With none missing it does nothing.
---@param player Player
---@return integer coins
function store.buy_missing(player)
  local missing = bill.missing(bill.lines(player, project.terms(player.zone)))
  return #missing > 0 and store.buy(player, missing) or 0
end

---@param player Player
---@return integer coins
function store.buy_waiting(player)
  roles.require_owner(player)
  return store.buy(player, waiting(player))
end

---@param player Player
---@param items ItemCount[]
---@return integer coins
function store.sell(player, items)
  local coins = 0
  for _, item in ipairs(goods.asked_for(items)) do
    if goods.sells_for(item.lot) == 0 then
      refuse(("The store does not buy %s."):format(goods.name(item.lot)))
    end
    player.stock:use_up(item.lot, item.count, "sold")
    coins = coins + item.count * goods.sells_for(item.lot)
  end
  player:earn(coins, "sold")
  return coins
end

---@param player Player
---@param items ItemCount[]
function store.craft(player, items)
  for _, item in ipairs(goods.asked_for(items)) do
    if #goods.recipe(item.lot) == 0 then
      refuse(("%s cannot be crafted."):format(goods.name(item.lot)))
    end
    for _, part in ipairs(goods.recipe(item.lot)) do
      goods.bag(player, part.lot):take(part.lot, part.count * item.count, "crafted")
    end
    player.stock:add(item.lot, item.count, "crafted")
  end
  stock.gained(player)
end

return store
