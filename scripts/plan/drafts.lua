-- A property has one draft, which is free to change and private to those who may plan there. It is never trusted.
local bill = require "plan.bill"
local goods = require "plan.goods"
local lots = require "plan.lots"
local roles = require "plan.roles"
local rules = require "rules"

local drafts = {}

local obtainable = {}
for _, kind in ipairs(goods.all_furniture) do
  obtainable[kind.item] = goods.price(kind.lot) > 0 or #goods.recipe(kind.lot) > 0
end

---@return { storeys: integer, pieces: integer, furniture: integer, cantilever: integer }
function drafts.limits()
  local plan = rules.plan
  return {
    storeys = plan.max_storeys, pieces = plan.max_pieces, furniture = plan.max_furniture, cantilever = plan.cantilever,
  }
end

---@param zone Zone
---@param available? table<string, integer>
---@return PlanRules
local function plan_rules(zone, available)
  local limits, w, h = drafts.limits(), lots.size(zone)
  return {
    w = w, h = h, storeys = limits.storeys, pieces = limits.pieces,
    furniture = limits.furniture, cantilever = limits.cantilever,
    available = available, obtainable = obtainable,
  }
end

---The furniture that a plan can have: what stands here now, and the owner's stock if that can be seen.
---@param player Player
---@return table<string, integer>
---@return boolean complete
local function available_furniture(player)
  local property, available = player.zone.property, {}
  local owner = property.owner == player.id and player or player.zone:player(property.owner --[[@as Id]])
  for _, kind in ipairs(goods.all_furniture) do
    available[kind.item] = owner and owner.stock:count(kind.lot) or 0
  end
  for _, piece in ipairs(property.house.furniture) do
    available[piece.item] = (available[piece.item] or 0) + (piece.stands and 1 or 0)
  end
  return available, owner ~= nil
end

---@param check PlanCheck
---@return boolean
local function is_too_large(check)
  for _, problem in ipairs(check.problems) do
    if problem.code == "too_many_pieces" or problem.code == "too_much_furniture" then
      return true
    end
  end
  return false
end

---What is wrong with a plan, and what it would cost against what stands here. The bill takes laying every brick, so
---a plan that is too large has none.
---@param player Player
---@param plan Plan
---@return table report The fields of a `PlanReport`.
function drafts.report(player, plan)
  local available, complete = available_furniture(player)
  local check = plan:check(plan_rules(player.zone, complete and available or nil))
  local used, furniture = plan.furniture, {}
  for _, kind in ipairs(goods.all_furniture) do
    if used[kind.item] or available[kind.item] > 0 then
      furniture[#furniture + 1] = { item = kind.item, used = used[kind.item] or 0, available = available[kind.item] }
    end
  end
  return {
    problems = plan.is_empty and {} or check.problems, warnings = check.warnings, pieces = check.pieces,
    materials = is_too_large(check) and {} or bill.lines(player, bill.terms(player.zone, plan)), furniture = furniture,
  }
end

---Refuses a plan that cannot be committed. One that builds nothing always can.
---@param zone Zone
---@param plan Plan
function drafts.require_sound(zone, plan)
  if plan.is_empty then
    return
  end
  plan:admit(plan_rules(zone))
  local problems = plan:check(plan_rules(zone)).problems
  local first = problems[1]
  if first then
    refuse(("The plan has %s. Storey %d, tile %d, %d: %s"):format(
      #problems == 1 and "a problem" or #problems .. " problems", first.storey, first.x, first.y, first.text))
  end
end

---Reads a plan that a player has sent. Refuses one that is malformed, too large, off the lot or of unknown sets.
---@param zone Zone
---@param json string
---@return Plan
function drafts.read(zone, json)
  local plan = plans.read(json)
  plan:admit(plan_rules(zone))
  return plan
end

---The draft, or before the first is saved what stands. If the lot's size has changed, it is fitted to the new one.
---@param player Player
---@return Plan
function drafts.current(player)
  roles.require_builder(player)
  local house, w, h = player.zone.property.house, lots.size(player.zone)
  local plan = house.draft or house.built or plans.empty(w, h)
  return (plan.w ~= w or plan.h ~= h) and plan:on_lot(w, h) or plan
end

---The draft, if it is still the one that the player saw.
---@param player Player
---@param revision integer
---@return Plan
function drafts.as_seen(player, revision)
  local plan, house = drafts.current(player), player.zone.property.house
  if not house.draft then
    refuse "No draft has been saved here."
  elseif revision ~= house.revision then
    refuse(("The draft is at revision %d, not %d. Look at it again first."):format(house.revision, revision),
      { field = "revision" })
  end
  return plan
end

return drafts
