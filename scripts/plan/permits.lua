-- Where the rules ask for one, a project that builds anything takes a permit. It covers every change to that project,
-- and comes back if the project is given up.
local purse = require "plan.purse"
local records = require "plan.records"
local rules = require "rules"

local permits = {}

---@param player Player
---@return integer
function permits.held(player)
  return records.builder(player).permits or 0
end

---@param player Player
function permits.give(player)
  records.change_builder(player).permits = permits.held(player) + 1
end

---@param player Player
function permits.buy(player)
  if not rules.plan.permit.needed then
    refuse "No permit is needed here."
  elseif permits.held(player) > 0 then
    refuse "You have a permit already."
  end
  purse.pay(player, rules.plan.permit.price, "permit")
  permits.give(player)
end

---@param owner Player
---@param terms Terms The new project's.
---@param earlier? Terms Those of the project that it replaces.
function permits.cover(owner, terms, earlier)
  local builds, covered = next(terms.bill) ~= nil, earlier and earlier.permit
  if covered and not builds then
    permits.give(owner)
  elseif covered then
    terms.permit = true
  elseif builds and rules.plan.permit.needed then
    if permits.held(owner) == 0 then
      refuse(("Building here takes a permit, which the store sells for %d coins."):format(rules.plan.permit.price))
    end
    records.change_builder(owner).permits = permits.held(owner) - 1
    terms.permit = true
  end
end

return permits
