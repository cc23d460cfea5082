-- What a plan request is answered with, as far as its sender may see it.
local bill = require "plan.bill"
local drafts = require "plan.drafts"
local goods = require "plan.goods"
local lots = require "plan.lots"
local permits = require "plan.permits"
local purse = require "plan.purse"
local records = require "plan.records"
local roles = require "plan.roles"
local rules = require "rules"
local sales = require "plan.sales"
local stock = require "plan.stock"
local store = require "plan.store"
local templates = require "plan.templates"

local answers = {}

---@param player Player
---@return Message
function answers.draft(player)
  local plan, revision = drafts.current(player), player.zone.property.house.revision
  return wire.PlanDraft { plan = plan.json, revision = revision, report = drafts.report(player, plan) }
end

---A visitor sees what stands and what is due, a co-builder the project too, and only the owner what is stored.
---@param player Player
---@param raised? boolean
---@return Message
function answers.house(player, raised)
  local zone, house, role = player.zone, player.zone.property.house, roles.of(player)
  local w, h = lots.size(zone)
  local materials = bill.lines(player)
  ---@type wire.House.Fields
  local answer = {
    owner = zone.property.owner_name, role = role, w = w, h = h, origin = lots.origin(zone), raised = raised,
    built = house.built and house.built.json, materials = materials, price = records.site(zone).price,
    map = zone.property.map, property = zone.property.id, limits = drafts.limits(), style = templates.style(),
    missingPrice = store.missing_price(materials),
  }
  if role ~= "visitor" then
    answer.project = house.project and house.project.json
    answer.coBuilders = roles.co_builders(zone)
    answer.waiting = goods.named(goods.listed(stock.wanted(zone)))
  end
  if role == "owner" then
    answer.crate, answer.chest = goods.named(house.crate.contents), goods.named(house.chest.contents)
    answer.waitingPrice = store.waiting_price(player)
  end
  return wire.House(answer)
end

---@param player Player
---@return Message
function answers.store(player)
  local prices, materials, furniture = {}, {}, {}
  for _, brick in ipairs(catalog.items "brick") do
    prices[brick.lot] = goods.price(brick.lot)
  end
  for lot in pairs(rules.plan.material_prices) do
    prices[lot] = goods.price(lot)
  end
  for i, sold in ipairs(goods.listed(prices)) do
    local lot = sold.lot
    materials[i] = { lot = lot, name = goods.name(lot), price = prices[lot], held = goods.carried(player, lot) }
  end
  for i, kind in ipairs(goods.all_furniture) do
    local lot = kind.lot
    furniture[i] = {
      lot = lot, item = kind.item, name = kind.title, price = goods.price(lot), sellsFor = goods.sells_for(lot),
      recipe = goods.named(goods.recipe(lot)), held = player.stock:count(lot),
    }
  end
  return wire.Store {
    coins = purse.coins(player), materials = materials, furniture = furniture, houses = sales.listed(player),
    permitNeeded = rules.plan.permit.needed, permitPrice = rules.plan.permit.price, permits = permits.held(player),
  }
end

return answers
