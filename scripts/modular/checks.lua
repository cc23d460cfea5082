-- A recipe that could never be finished is refused as the scripts load.
local rules = require "rules"

for name, recipe in pairs(rules.modular.recipes) do
  ---@param holds any
  ---@param problem string
  local function check(holds, problem)
    if not holds then
      error(("rules.lua: modular.recipes.%s.%s"):format(name, problem), 0)
    end
  end

  check(recipe.area == "rocket_area" or recipe.area == "car_area", 'area must be "rocket_area" or "car_area"')
  check(recipe.makes % 1 == 0 and recipe.makes > 0 and recipe.makes < 2 ^ 31, "makes must be a LOT")
  local product = catalog.item(recipe.makes)
  check(not product or product.kind == "assembly", "makes is an item that is not assembled")

  local seen = {}
  check(#recipe.part_codes > 0, "part_codes is empty")
  for _, code in ipairs(recipe.part_codes) do
    check(not seen[code], "part_codes has a code twice")
    seen[code] = true
  end
end
