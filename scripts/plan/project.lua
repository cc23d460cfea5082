-- A committed plan is the property's project. Its terms are frozen, the old house stands while materials come in,
-- and the last of them raises the new one. Whatever was delivered and is not needed goes into the crate.
local bill = require "plan.bill"
local drafts = require "plan.drafts"
local goods = require "plan.goods"
local lots = require "plan.lots"
local permits = require "plan.permits"
local raise = require "plan.raise"
local records = require "plan.records"
local roles = require "plan.roles"
local sales = require "plan.sales"
local stock = require "plan.stock"
local storage = require "plan.storage"

local project = {}

---@param zone Zone
---@return Terms
function project.terms(zone)
  return records.site(zone).terms or refuse "Nothing is being built here."
end

---@param zone Zone
local function close(zone)
  records.change_site(zone).terms = nil
  zone.property.house:set_project(nil)
end

---@param player Player
---@return boolean raised
local function raise_if_covered(player)
  if bill.total_due(bill.lines(player)) > 0 then
    return false
  end
  local house = player.zone.property.house
  local plan = house.project --[[@as Plan]]
  for _, material in ipairs(house.site.contents) do
    house.site:use_up(material.lot, material.count, "raised")
  end
  close(player.zone)
  raise(player, plan)
  sales.move_in(player)
  return true
end

---@param owner Player
---@param plan Plan
---@return boolean raised
function project.commit(owner, plan)
  roles.require_owner(owner)
  local zone, house = owner.zone, owner.zone.property.house
  local site = records.change_site(zone)
  if site.price then
    refuse "The house is for sale. Move back in first."
  end
  drafts.require_sound(zone, plan)

  local terms = bill.terms(zone, plan)
  permits.cover(owner, terms, site.terms)
  site.terms = terms
  house:set_project(plan)
  for _, delivered in ipairs(house.site.contents) do
    local surplus = delivered.count - bill.needed(terms, delivered.lot)
    house.site:move(delivered.lot, math.max(0, surplus), house.crate, "surplus")
  end

  if raise_if_covered(owner) then
    return true
  end
  stock.settle(owner)
  return false
end

---@param owner Player
function project.cancel(owner)
  roles.require_owner(owner)
  if project.terms(owner.zone).permit then
    permits.give(owner)
  end
  local house = owner.zone.property.house
  storage.to_crate(house, house.site, "cancelled")
  close(owner.zone)
  stock.settle(owner)
  sales.move_in(owner)
end

---Demolishing is committing a plan of nothing.
---@param owner Player
function project.demolish(owner)
  roles.require_owner(owner)
  if not owner.zone.property.house.built then
    refuse "No house stands here."
  end
  project.commit(owner, plans.empty(lots.size(owner.zone)))
end

---Hands in what is due, as far as the player carries it.
---@param player Player
---@param items ItemCount[] The most of each; with none, all that they carry.
---@return boolean raised
---@return integer delivered
function project.deliver(player, items)
  project.terms(player.zone)
  local offered, delivered = {}, 0
  for _, item in ipairs(goods.asked_for(items)) do
    offered[item.lot] = (offered[item.lot] or 0) + item.count
  end
  for _, line in ipairs(bill.lines(player)) do
    local count = math.min(line.due, line.carried, #items == 0 and math.huge or offered[line.lot] or 0)
    if count > 0 then
      player.zone.property.house.site:take_in(line.lot, count, goods.bag(player, line.lot), "delivered")
      delivered = delivered + count
    end
  end
  if delivered == 0 then
    refuse "You have brought nothing that is due."
  end
  return raise_if_covered(player), delivered
end

return project
