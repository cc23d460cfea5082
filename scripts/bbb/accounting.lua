-- What building costs. There are three ways, set in the rules:
--   free            the bricks that were taken from the backpack go back to it
--   consume_bricks  a save uses them up
--   exact           a model is its bricks: opening it gives them, and making it takes them
local codes = require "codes"
local rules = require "rules"

local accounting = {}

---What is stored about the build under way. Asking for it begins one, which keeps to the way of
---accounting that it began with: a change of rule halfway would give or take the opened models' bricks.
---@param player Player
---@return { exact: boolean, sitting: string, autosaved: table<Id, boolean>?, autosave_was_covered: boolean? }
function accounting.build(player)
  local state = player.state
  state.brick_build = state.brick_build or { exact = rules.bbb.exact_accounting, sitting = player.sitting }
  return state.brick_build
end

---@param player Player
---@return boolean
function accounting.is_under_way(player)
  return player.state.brick_build ~= nil
end

---@param player Player
---@return boolean
function accounting.is_exact(player)
  local build = player.state.brick_build
  if build then
    return build.exact
  end
  return rules.bbb.exact_accounting
end

---Ends the build. Whatever bricks are left over go back to the backpack.
---@param player Player
function accounting.close(player)
  player.bags.BRICKS_IN_BBB:move_all(player.bags.BRICKS, "left over")
  player.state.brick_build = nil
end

---Whether the bricks in use, and those the opened models had that no item stands for, are enough for a build.
---@param player Player
---@param build Build
---@return boolean
function accounting.covers(player, build)
  local unknown = 0
  for _, opened in ipairs(player.bags.MODELS_IN_BBB.items) do
    unknown = unknown + opened.unknown_bricks
  end
  for lot, count in pairs(build.brick_counts) do
    if player.bags.BRICKS_IN_BBB:count(lot) < count then
      return false
    end
  end
  return build.unknown_bricks <= unknown
end

---Uses bricks up: those in use first, then any that have been put back in the backpack.
---@param player Player
---@param brick_counts table<integer, integer>
function accounting.use(player, brick_counts)
  for lot, count in pairs(brick_counts) do
    local in_use = math.min(count, player.bags.BRICKS_IN_BBB:count(lot))
    player.bags.BRICKS_IN_BBB:take(lot, in_use, "built")
    player.bags.BRICKS:take(lot, count - in_use, "built")
  end
end

---@param player Player
---@param build Build
function accounting.pay_for_save(player, build)
  if accounting.is_exact(player) then
    if not accounting.covers(player, build) then
      refuse("You do not have the bricks for that.", { reason = codes.save.NOT_ENOUGH_BRICKS })
    end
    accounting.use(player, build.brick_counts)
  elseif rules.bbb.consume_bricks then
    player.bags.BRICKS_IN_BBB:use_up "built"
  end
  accounting.close(player)
end

---What a save would have cost, for a build that comes with no bricks in use.
---@param player Player
---@param build Build
function accounting.pay_from_backpack(player, build)
  if rules.bbb.exact_accounting and build.unknown_bricks > 0 then
    refuse "It has bricks that nobody can own, so only a GM can give it to you."
  end
  if rules.bbb.exact_accounting or rules.bbb.consume_bricks then
    for lot, count in pairs(build.brick_counts) do
      player.bags.BRICKS:take(lot, count, "built")
    end
  end
end

---Under exact accounting, gives the bricks of a model that has been opened.
---@param player Player
---@param model Item
function accounting.model_opened(player, model)
  if not accounting.build(player).exact then
    return
  end
  if model.kind == "premade" and next(model.brick_counts) == nil then
    refuse "Nobody knows which bricks that model is made of."
  end
  for lot, count in pairs(model.brick_counts) do
    player.bags.BRICKS_IN_BBB:add(lot, count, { reason = "model opened", loot = codes.loot.RELOCATE })
  end
end

---And takes them back for one that is closed unchanged. Refuses if they are gone.
---@param player Player
---@param model Item
function accounting.model_closed(player, model)
  if accounting.is_exact(player) then
    accounting.use(player, model.brick_counts)
  end
end

on.PlayerArriving(function(player)
  if rules.bbb.client_free_bricks then
    player:grant_reward_code(codes.reward.FREE_BRICKS)
  end
end)

return accounting
