-- Parts become a rocket or a car, and back again. The recipes are in the rules.
local bench = require "modular.bench"
local codes = require "codes"
local rules = require "rules"

---Whether the parts are exactly one for each of the recipe's part codes, in any order.
---@param recipe { build_type: integer, part_codes: integer[] }
---@param lots integer[]
---@return boolean
local function fits(recipe, lots)
  local missing = {}
  for _, code in ipairs(recipe.part_codes) do
    missing[code] = true
  end
  for _, lot in ipairs(lots) do
    local part = catalog.item(lot)
    if not part or part.build_type ~= recipe.build_type or not missing[part.part_code] then
      return false
    end
    missing[part.part_code] = nil
  end
  return next(missing) == nil
end

---@param area Fixture
---@param lots integer[]
---@return { makes: integer }
local function recipe_for(area, lots)
  for _, recipe in pairs(rules.modular.recipes) do
    if recipe.area == area.role and fits(recipe, lots) then
      return recipe
    end
  end
  return refuse "Those parts do not make anything here."
end

on.ModularBuildFinish(function(player, msg)
  local lots = msg.moduleTemplateIDs
  local recipe = recipe_for(bench.require_area(player, msg.subject), lots)

  for _, lot in ipairs(lots) do
    local bag = player.bags.TEMP_MODELS:count(lot) > 0 and player.bags.TEMP_MODELS or player.bags.MODELS
    bag:take(lot, 1, "assembled")
  end

  local hat = player.bags.ITEMS:find(codes.lot.THINKING_HAT)
  player:send(wire.FinishArrangingWithItem {
    newSourceLOT = codes.lot.NONE,
    newTargetLOT = codes.lot.NONE,
    oldItemID = hat and hat.id,
    oldItemLOT = codes.lot.THINKING_HAT,
    oldItemTYPE = codes.arranging.HAT,
  })
  player:send(wire.ModularBuildEnd {})

  local how = { reason = "assembled", loot = codes.loot.QUICKBUILD, flying = true }
  player.session.last_off_bench = player.bags.MODELS:assemble(recipe.makes, lots, how).id
  bench.clear(player)
end)

on.ModularBuildConvertModel(function(player, msg)
  bench.require_area(player, msg.subject)
  local item = player:item(msg.modelID)
  if not item or #item.parts == 0 then
    return refuse "That is not made of parts."
  end
  for _, lot in ipairs(item.parts) do
    player.bags.TEMP_MODELS:add(lot, 1, { reason = "taken apart", loot = codes.loot.DELETION })
  end
  item:use_up "taken apart"
end)

-- The client asks for the parts of a rocket or a car that it has to draw, whoever holds it.
on.ModuleAssemblyQueryData(function(player, msg)
  local answer = wire.ModuleAssemblyDBDataForClient { subject = msg.subject }
  for _, holder in ipairs(player.zone.players) do
    local item = holder:item(msg.subject) or holder:creation(msg.subject)
    if item and #item.parts > 0 and (holder == player or item.equipped) then
      answer.assemblyID = item.subkey
      answer.blob = "1:" .. table.concat(item.parts, ";1:") .. ";"
    end
  end
  player:send(answer)
end)

local LONGEST_PART_LIST = 256

-- The client reports the rocket that it flew last, and is reminded of it at each login.
on.SetLastCustomBuild(function(player, msg)
  local list = msg.tokenizedLOTList
  if #list <= LONGEST_PART_LIST and list:match "^[%d:;]*$" then
    player.state.last_custom_build = list
  end
end)

on.PlayerJoined(function(player)
  if player.state.last_custom_build then
    player:send(wire.GetLastCustomBuild { tokenizedLOTList = player.state.last_custom_build })
  end
end)
