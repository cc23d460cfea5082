-- The game client's own property maps may have no build areas, so there a command assembles.
local codes = require "codes"
local rules = require "rules"

---The parts in the backpack that a recipe can use.
---@param player Player
---@param build_type integer
---@return ItemKind[]
local function held_parts(player, build_type)
  local parts = {}
  for _, item in ipairs(player.bags.MODELS.items) do
    local part = catalog.item(item.lot)
    if part and part.kind == "part" and part.build_type == build_type then
      parts[#parts + 1] = part
    end
  end
  return parts
end

---A LOT for each part code: that of a part which is wished for, or else of the first one held.
---@param held ItemKind[]
---@param wishes string LOTs or pieces of names, split by commas.
---@return table<integer, integer>
local function choose(held, wishes)
  local chosen = {}
  for text in wishes:lower():gmatch "[^,%s][^,]*" do
    local wish, found = text:gsub("%s+$", ""), false
    for _, part in ipairs(held) do
      if tonumber(wish) == part.lot or part.name:lower():find(wish, 1, true) then
        chosen[part.part_code], found = chosen[part.part_code] or part.lot, true
      end
    end
    if not found then
      refuse(('You have no such part as "%s".'):format(wish))
    end
  end
  for _, part in ipairs(held) do
    chosen[part.part_code] = chosen[part.part_code] or part.lot
  end
  return chosen
end

---@return string
local function recipe_names()
  local names = {}
  for name in pairs(rules.modular.recipes) do
    names[#names + 1] = name
  end
  table.sort(names)
  return table.concat(names, ", ")
end

local options = {
  args = { "kind", "parts:text?" },
  help = "Makes a rocket or a car where there is no build area. Name parts, with commas between, to choose them.",
}

command("assemble", options, function(player, args)
  local recipes = rules.modular.recipes
  local recipe = recipes[args.kind] or recipes[args.kind:lower()] or refuse(("Name one of: %s."):format(recipe_names()))
  if player.zone:fixture(recipe.area) then
    refuse "That is done in a build area."
  end

  local chosen, lots = choose(held_parts(player, recipe.build_type), args.parts or ""), {}
  for i, code in ipairs(recipe.part_codes) do
    lots[i] = chosen[code] or refuse(("You lack part %d of the %d that it takes."):format(i, #recipe.part_codes))
    player.bags.MODELS:take(lots[i], 1, "assembled")
  end
  player.bags.MODELS:assemble(recipe.makes, lots, { reason = "assembled", loot = codes.loot.QUICKBUILD, flying = true })
  player:tell "It is in your backpack."
end)
