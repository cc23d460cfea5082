-- Rules for houses that cannot work, or that would make something from nothing, keep the scripts from loading.
local goods = require "plan.goods"
local rules = require "rules"

local MOST_COINS = 100000

---@param rule string
---@param holds any
---@param wanted string
local function check(rule, holds, wanted)
  if not holds then
    error(("rules.lua: plan.%s must be %s"):format(rule, wanted), 0)
  end
end

---@param rule string
---@param value any
---@param least integer
---@param most integer
local function check_whole(rule, value, least, most)
  local holds = type(value) == "number" and value % 1 == 0 and value >= least and value <= most
  check(rule, holds, ("a whole number from %d to %d"):format(least, most))
end

local plan = rules.plan
for _, share in ipairs { "salvage", "sell_share" } do
  check(share, plan[share] >= 0 and plan[share] <= 1, "from 0 to 1")
end
for rule, most in pairs { max_storeys = 4, max_pieces = 3000, max_furniture = 1024, chest_kinds = 1000 } do
  check_whole(rule, plan[rule], 1, most)
end
check_whole("cantilever", plan.cantilever, 0, 64)
check_whole("grant", plan.grant, 0, 10000 * MOST_COINS)
check_whole("stake", plan.stake, 1, 10000 * MOST_COINS)
check_whole("permit.price", plan.permit.price, 0, 10000 * MOST_COINS)
check_whole("brick_price", plan.brick_price, 0, MOST_COINS)

for lot, price in pairs(plan.material_prices) do
  check("material_prices", type(lot) == "number" and not goods.furniture(lot), "by the LOTs of materials")
  check_whole(("material_prices[%s]"):format(lot), price, 0, MOST_COINS)
end
for item, price in pairs(plan.furniture_prices) do
  check_whole("furniture_prices." .. item, price, 0, MOST_COINS)
end
for item, recipe in pairs(plan.recipes) do
  for i, part in ipairs(recipe) do
    check_whole(("recipes.%s[%d].count"):format(item, i), part.count, 1, 1000)
    check(("recipes.%s[%d].lot"):format(item, i), not goods.furniture(part.lot), "a material, not furniture")
  end
end

check_whole("lot.w", plan.lot.w, 1, 64)
check_whole("lot.h", plan.lot.h, 1, 64)
for map, lot in pairs(plan.lots) do
  local rule = ("lots[%s]"):format(map)
  check(rule, type(map) == "number" and type(lot) == "table", "a table, under a map's number")
  for key, value in pairs(lot) do
    if key == "origin" then
      local holds = type(value) == "table" and tonumber(value.x) and tonumber(value.y) and tonumber(value.z)
      check(rule .. ".origin", holds, "a place with x, y and z")
    else
      check(rule, key == "w" or key == "h", "a table of w, h and origin, and has " .. tostring(key))
      check_whole(rule .. "." .. key, value, 1, 64)
    end
  end
end
