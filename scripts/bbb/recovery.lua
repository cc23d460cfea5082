-- A build that ends without a save: the builder leaves brick mode, or the connection or the server dies.
-- An autosave is rebuilt in place of the models it was made from. Without one, those come back unchanged.
local accounting = require "bbb.accounting"
local bags = require "inventory.bags"
local codes = require "codes"
local open = require "bbb.open"
local rules = require "rules"

local recovery = {}

---@param player Player
---@param model Item
local function give_back_unless_spent(player, model)
  if attempt(accounting.model_closed, player, model) then
    open.give_back(player, model)
  else
    model:use_up "taken apart"
  end
end

---@param player Player
---@param autosave Build
local function rebuild(player, autosave)
  local build = accounting.build(player)
  local originals = build.autosaved or {}
  for _, model in ipairs(player.bags.MODELS_IN_BBB.items) do
    if not originals[model.id] then
      give_back_unless_spent(player, model)
    end
  end

  if build.exact then
    if not (build.autosave_was_covered or accounting.covers(player, autosave)) then
      refuse "You do not have the bricks for it."
    end
    accounting.use(player, autosave.brick_counts)
  end

  local draft = player:create(autosave)
  player.bags.MODELS_IN_BBB:use_up "rebuilt"
  bags.make_room(player.bags.MODELS, autosave.model_count)
  player.bags.MODELS:add_all(draft, { reason = "recovered", loot = codes.loot.INVENTORY })
  player:send(wire.RebuildBBBAutosaveMsg { count = autosave.model_count })
end

---@param player Player
---@return boolean
local function emptied_models_are_gone(player)
  if accounting.is_exact(player) then
    return #player.bags.BRICKS_IN_BBB.items == 0
  end
  return rules.bbb.remove_emptied_models and player.session.model_emptied == true
end

---@param player Player
function recovery.run(player)
  local autosave = player.autosave
  if autosave then
    local rebuilt, refusal = attempt(rebuild, player, autosave)
    if not rebuilt then
      local blueprint = player:shelve_autosave()
      player:tell(("Your unfinished build could not be rebuilt. %s It is kept as blueprint %s."):format(
        refusal.text, blueprint))
    end
  end

  local emptied = not autosave and emptied_models_are_gone(player)
  for _, model in ipairs(player.bags.MODELS_IN_BBB.items) do
    if emptied and next(model.brick_counts) then
      model:use_up "taken apart"
    else
      give_back_unless_spent(player, model)
    end
  end
  accounting.close(player)
  player.session.model_emptied = nil
end

on.PlayerJoined(recovery.run)

return recovery
