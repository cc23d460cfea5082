-- What /house tells a player who has only the game client.
local bill = require "plan.bill"
local goods = require "plan.goods"
local lots = require "plan.lots"
local permits = require "plan.permits"
local purse = require "plan.purse"
local records = require "plan.records"
local roles = require "plan.roles"
local rules = require "rules"
local sales = require "plan.sales"
local stock = require "plan.stock"

local lines = {}

local PER_LINE, MOST_ISSUES, MOST_HOUSES = 6, 5, 10

---Tells a list in lines of a few entries, and nothing for an empty one.
---@param player Player
---@param heading string
---@param entries string[]
function lines.list(player, heading, entries)
  for first = 1, #entries, PER_LINE do
    local last = math.min(#entries, first + PER_LINE - 1)
    player:tell(("%s: %s."):format(heading, table.concat(entries, ", ", first, last)))
  end
end

---@param items ItemCount[]
---@return string[]
local function counted(items)
  local entries = {}
  for i, item in ipairs(items) do
    entries[i] = ("%d %s"):format(item.count, goods.name(item.lot))
  end
  return entries
end

---@param player Player
---@param which "chest"|"crate"
function lines.stored(player, which)
  local contents = player.zone.property.house[which].contents
  local entries = counted(contents)
  for i, item in ipairs(contents) do
    entries[i] = ("%s (LOT %d)"):format(entries[i], item.lot)
  end
  lines.list(player, "In the " .. which, #entries > 0 and entries or { "nothing" })
end

---@param player Player
function lines.due(player)
  local due, entries = bill.lines(player), {}
  for _, line in ipairs(due) do
    if line.due > 0 then
      entries[#entries + 1] = ("%d %s (you carry %d)"):format(line.due, line.name, line.carried)
    end
  end
  lines.list(player, "Due", entries)
end

---@param player Player
function lines.progress(player)
  local due = bill.lines(player)
  local missing, next_step = bill.missing(due), "You carry them all: /house deliver hands them in."
  if #missing > 0 then
    next_step = ("/house buy missing gets what you lack for %d of your %d coins. Then /house deliver."):format(
      goods.worth(missing), purse.coins(player))
  end
  player:tell(("%d bricks are due. %s"):format(bill.total_due(due), next_step))
end

---What the owner has to see to.
---@param player Player
function lines.loose_ends(player)
  if roles.of(player) == "owner" then
    lines.list(player, "Waiting for furniture", counted(goods.listed(stock.wanted(player.zone))))
    if player.zone.property.house.crate.contents[1] then
      player:tell "The crate holds something: /house crate take."
    end
  end
end

---@param player Player
function lines.status(player)
  local zone, site = player.zone, records.site(player.zone)
  local origin, w, h = lots.origin(zone), lots.size(zone)
  player:tell(("The lot is %d by %d tiles, from x %.0f, z %.0f. %s"):format(w, h, origin.x, origin.z,
    zone.property.house.built and "A house stands on it." or "No house stands on it yet: see /house help."))
  if site.price then
    player:tell(("It is for sale: /house movein %d."):format(site.price))
  elseif site.terms then
    lines.progress(player)
  end
  if site.bought and roles.of(player) == "owner" then
    player:tell "A house that you bought will be raised once the lot is empty."
  end
  lines.loose_ends(player)
end

---@param player Player
---@param report table From `drafts.report`.
function lines.draft(player, report)
  for i = 1, math.min(#report.problems, MOST_ISSUES) do
    local problem = report.problems[i]
    player:tell(("Storey %d, tile %d, %d: %s"):format(problem.storey, problem.x, problem.y, problem.text))
  end
  local revision = player.zone.property.house.revision
  player:tell(("The draft has %d pieces, %d problems and %d bricks due. /house commit %d commits it."):format(
    report.pieces, #report.problems, bill.total_due(report.materials), revision))
end

---@param player Player
function lines.store(player)
  local entries = {}
  for _, kind in ipairs(goods.all_furniture) do
    if goods.price(kind.lot) > 0 then
      entries[#entries + 1] = ("%s %d"):format(kind.item, goods.price(kind.lot))
    end
  end
  lines.list(player, "Furniture prices", entries)
  lines.list(player, "In your stock", counted(player.stock.contents))
  for i, house in ipairs(sales.listed(player)) do
    if i <= MOST_HOUSES then
      player:tell(("A house for %d coins: /visit %s %d"):format(house.price, house.owner, house.map))
    end
  end
  if rules.plan.permit.needed then
    player:tell(("A permit costs %d coins, and you hold %d."):format(rules.plan.permit.price, permits.held(player)))
  end
  player:tell(("You have %d coins."):format(purse.coins(player)))
end

---@param player Player
function lines.recipes(player)
  for _, kind in ipairs(goods.all_furniture) do
    lines.list(player, kind.item, counted(goods.recipe(kind.lot)))
  end
end

return lines
