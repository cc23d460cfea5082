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

---Keeps the autosave as lost work.
---@param player Player
---@param why string
function recovery.shelve(player, why)
  local id = player:shelve_autosave()
  player:tell(("Your unfinished build could not be rebuilt. %s It is kept in /lost, as %s."):format(why, id))
end

---Whether the builder took an opened model wholly apart, and the rules let it go for that.
---@param player Player
---@param model Item
---@param bricks_left boolean Whether any are still in use.
---@return boolean
local function is_emptied(player, model, bricks_left)
  local client_says_so = player.session.model_emptied == true
  if not accounting.is_exact(player) then
    return rules.bbb.remove_emptied_models and client_says_so
  end
  -- Bricks that no item stands for cannot be counted out, so for those the client's word is needed.
  return not bricks_left and (model.unknown_bricks == 0 or client_says_so)
end

---Ends the build under way.
---@param player Player
function recovery.run(player)
  local autosave = player.autosave
  if autosave then
    local rebuilt, refusal = attempt(rebuild, player, autosave)
    if not rebuilt then
      recovery.shelve(player, refusal.text)
    end
  end

  local bricks_left = #player.bags.BRICKS_IN_BBB.items > 0
  for _, model in ipairs(player.bags.MODELS_IN_BBB.items) do
    if not autosave and is_emptied(player, model, bricks_left) then
      model:use_up "taken apart"
    else
      give_back_unless_spent(player, model)
    end
  end
  accounting.close(player)
  player.session.model_emptied = nil
end

on.PlayerJoined(recovery.run)

-- A model can be opened just before brick mode begins, and then brick mode may never begin.
after.PropertyEditorEnd(function(player)
  if not player.in_brick_mode and not player.autosave then
    recovery.run(player)
  end
end)

-- If a script's error stopped a recovery, it is tried again at each login. But a new build must not
-- take the old one's models for its own, so before one begins, the old one is ended one way or another.
---@param player Player
local function end_left_over_build(player)
  if not accounting.is_under_way(player) or accounting.build(player).sitting == player.sitting then
    return
  end
  local recovered, problem = pcall(recovery.run, player)
  if not recovered then
    log.error("a build could not be recovered", { error = problem })
    if player.autosave then
      recovery.shelve(player, "A script on this server has a fault.")
    end
    for _, model in ipairs(player.bags.MODELS_IN_BBB.items) do
      give_back_unless_spent(player, model)
    end
    accounting.close(player)
  end
end

before.BBBLoadItemRequest(end_left_over_build)
before.MoveInventoryBatch(end_left_over_build)
before.BBBSaveRequest(end_left_over_build)
before.SetBBBAutosave(function(player)
  if player.in_brick_mode then
    end_left_over_build(player)
  end
end)

return recovery
