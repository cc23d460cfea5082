-- What a plan costs. The bill is the materials of the pieces that it adds. Salvage is a share of those that it tears
-- down, and is only a discount on the same material. What is left, less what has been delivered, is due.
local goods = require "plan.goods"
local hits = require "plan.hits"
local records = require "plan.records"
local rules = require "rules"

local bill = {}

-- Keeps a product such as 0.29 * 100 from being rounded down to 28.
local HAIR = 1e-9

---@param zone Zone
---@param plan Plan
---@return Terms
function bill.terms(zone, plan)
  local change, terms = plan:change_from(zone.property.house.built), { bill = {}, salvage = {} }
  for _, cost in ipairs(change.cost) do
    terms.bill[cost.lot] = cost.count
  end
  for _, piece in ipairs(change.removed) do
    local share = rules.plan.salvage * hits.left(zone, piece.key) / hits.FULL
    for _, cost in ipairs(piece.cost) do
      terms.salvage[cost.lot] = (terms.salvage[cost.lot] or 0) + math.floor(cost.count * share + HAIR)
    end
  end
  return terms
end

---How many of a material have to be brought in all.
---@param terms Terms
---@param lot integer
---@return integer
function bill.needed(terms, lot)
  return math.max(0, (terms.bill[lot] or 0) - (terms.salvage[lot] or 0))
end

---@class BillLine
---@field lot integer
---@field name string
---@field bill integer
---@field salvage integer
---@field delivered integer
---@field due integer
---@field carried integer

---@param player Player
---@param terms? Terms The project's, by default.
---@return BillLine[] lines By LOT.
function bill.lines(player, terms)
  terms = terms or records.site(player.zone).terms or { bill = {}, salvage = {} }
  local site, lines = player.zone.property.house.site, {}
  for i, cost in ipairs(goods.listed(terms.bill)) do
    local lot, needed = cost.lot, bill.needed(terms, cost.lot)
    local delivered = math.min(site:count(lot), needed)
    lines[i] = {
      lot = lot, name = goods.name(lot), bill = cost.count, salvage = terms.salvage[lot] or 0,
      delivered = delivered, due = needed - delivered, carried = goods.carried(player, lot),
    }
  end
  return lines
end

---@param lines BillLine[]
---@return integer
function bill.total_due(lines)
  local due = 0
  for _, line in ipairs(lines) do
    due = due + line.due
  end
  return due
end

---What is due beyond what the player carries.
---@param lines BillLine[]
---@return ItemCount[]
function bill.missing(lines)
  local missing = {}
  for _, line in ipairs(lines) do
    missing[line.lot] = line.due - line.carried
  end
  return goods.listed(missing)
end

return bill
