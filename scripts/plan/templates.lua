-- Ready-made plans, as far as they fit the lot and the rules.
local drafts = require "plan.drafts"
local lots = require "plan.lots"
local rules = require "rules"
local sets = require "plan.catalog"

local templates = {}

---@type string[]
templates.styles = {}
for style in pairs(sets.styles) do
  table.insert(templates.styles, style)
end
table.sort(templates.styles)

---@param wanted? string
---@return string
function templates.style(wanted)
  if wanted and wanted ~= "" then
    return wanted
  end
  return sets.styles[rules.plan.style] and rules.plan.style or templates.styles[1] or ""
end

---@param zone Zone
---@param kind string
---@param style? string
---@param seed integer
---@return Plan?
local function make(zone, kind, style, seed)
  local w, h = lots.size(zone)
  return plans.template(kind, templates.style(style), w, h, seed)
end

---@param zone Zone
---@param kind string
---@param style? string
---@param seed integer
---@return Plan
function templates.get(zone, kind, style, seed)
  return make(zone, kind, style, seed) or refuse(("No %s fits this lot."):format(kind), { field = "kind" })
end

---@param zone Zone
---@param style? string
---@param seed integer
---@return { kind: string, storeys: integer, bricks: integer }[]
function templates.list(zone, style, seed)
  local list = {}
  for _, kind in ipairs(plans.kinds()) do
    local plan = make(zone, kind, style, seed)
    if plan and attempt(drafts.require_sound, zone, plan) then
      local bricks = 0
      for _, cost in ipairs(plan:change_from(nil).cost) do
        bricks = bricks + cost.count
      end
      list[#list + 1] = { kind = kind, storeys = plan.storeys, bricks = bricks }
    end
  end
  return list
end

return templates
