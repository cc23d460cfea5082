-- Houses for sale. The price is the stake plus the house's materials, and goes to nobody. Buying takes the house off
-- its lot at once, so only one buyer can have it, and posts it to the buyer's own lot on that map, where it waits
-- until it can be raised.
local access = require "property.access"
local goods = require "plan.goods"
local hits = require "plan.hits"
local lots = require "plan.lots"
local models = require "property.models"
local purse = require "plan.purse"
local raise = require "plan.raise"
local records = require "plan.records"
local rules = require "rules"
local stock = require "plan.stock"
local storage = require "plan.storage"

local sales = {}

-- The store remembers the latest so many, and asks the database about each. An older one can still be bought.
local MOST_LISTED = 30
local MOST_COINS = 2 ^ 31 - 1

---@param zone Zone
---@param price? integer
local function set_price(zone, price)
  local property = zone.property
  records.change_site(zone).price = price
  post(world, "plan.SaleChanged", { owner = property.owner, map = property.map, price = price })
end

on["plan.SaleChanged"](function(world, sale)
  local listed = { sale.price and sale }
  for _, other in ipairs(world.state.houses_for_sale or {}) do
    if #listed < MOST_LISTED and (other.owner ~= sale.owner or other.map ~= sale.map) then
      listed[#listed + 1] = other
    end
  end
  world.state.houses_for_sale = listed
end)

---The houses for sale on properties where the player is welcome, the latest first.
---@param player Player
---@return { owner: string, map: integer, price: integer }[]
function sales.listed(player)
  local listed = {}
  for _, sale in ipairs(world.state.houses_for_sale or {}) do
    local query = { owner = sale.owner, map = sale.map, viewer = player.id, open = sale.owner ~= player.id }
    local property = world:properties(query)[1]
    if property then
      listed[#listed + 1] = { owner = property.owner_name, map = sale.map, price = sale.price }
    end
  end
  return listed
end

---Moves the owner out, with their furniture and what the chest holds, and offers the house as it stands.
---@param player Player
---@return integer price
function sales.offer(player)
  local zone, house = player.zone, player.zone.property.house
  local built, site = house.built or refuse "No house stands here.", records.site(zone)
  if site.price then
    refuse "The house is for sale already."
  elseif site.terms then
    refuse "The project has to be finished or cancelled first."
  end
  local price = math.min(rules.plan.stake + goods.worth(built:change_from(nil).cost), MOST_COINS)
  set_price(zone, price)
  storage.to_crate(house, house.chest, "moved out")
  house:unfurnish()
  models.announce(zone)
  stock.settle(player)
  return price
end

---@param zone Zone
---@return integer
function sales.price(zone)
  return records.site(zone).price or refuse "No house is for sale here."
end

---Takes the house off the market. The owner was paid nothing for it, and pays nothing to move back in.
---@param player Player
function sales.withdraw(player)
  sales.price(player.zone)
  set_price(player.zone, nil)
  stock.settle(player)
end

---@param buyer Player
---@param most integer The most that they will pay.
function sales.buy(buyer, most)
  local zone, property = buyer.zone, buyer.zone.property
  local price = sales.price(zone)
  if price > most then
    refuse(("The house costs %d coins."):format(price), { field = "price" })
  end
  local home = world:properties { owner = buyer.id, map = property.map }[1]
    or refuse(("Claim your own property on %s first."):format(zone.map.name))
  local builder = records.change_builder(buyer)
  builder.lots = builder.lots or {}
  if builder.lots[property.map] then
    refuse(("Your own lot on %s is not empty."):format(zone.map.name))
  end

  purse.pay(buyer, price, "house bought")
  builder.lots[property.map] = { property = home.id, wants = {} }
  post(home, "plan.HouseBought", { plan = property.house.built.packed, hits = hits.pack(zone) })
  post(property.owner --[[@as Id]], "Told", { ("%s has bought the house on %s."):format(buyer.name, zone.map.name) })
  set_price(zone, nil)
  raise(buyer, plans.empty(lots.size(zone)))
  sales.move_in(buyer) -- the seller may have bought another
end

---@param player Player
local function raise_bought(player)
  local site = records.change_site(player.zone)
  local bought = table.remove(site.bought, 1)
  site.bought = site.bought[1] and site.bought
  raise(player, plans.unpack(bought.plan))
  hits.unpack(player.zone, bought.hits)
end

---Raises a house that the owner has bought, if the lot is empty and the rules allow it. Otherwise it goes on waiting.
---@param player Player Anybody who is here.
function sales.move_in(player)
  local site = records.site(player.zone)
  if site.bought and not site.terms and not player.zone.property.house.built then
    local raised, refusal = attempt(raise_bought, player)
    if not raised and access.owns(player) then
      player:tell("The house that you bought has to wait. " .. refusal.text)
    end
  end
end

on["plan.HouseBought"](function(zone, bought)
  local site = records.change_site(zone)
  site.bought = site.bought or {}
  table.insert(site.bought, bought)
  if zone.players[1] then
    sales.move_in(zone.players[1])
  end
end)

return sales
