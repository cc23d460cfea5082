-- Making a property as it was at a version, as far as the owner's models allow.
local codes = require "codes"
local models = require "property.models"
local rules = require "rules"

local rollback = {}

local ROLLED_BACK = { reason = "rolled back", loot = codes.loot.PROPERTY }
-- A full backpack empties as models go back up, so what did not fit gets more turns.
local ROUNDS = 5
local PROBLEMS_SHOWN = 10
local NOT_IN_BACKPACK = "It is not in the backpack."

---What to do next, for somebody in the chat box and for somebody in the console.
---@alias Advice { undo: string, carry_on: string, recover: string }
rollback.advice = {
  chat = {
    undo = " /rollback %d undoes that.",
    carry_on = " /rollback %d carries on.",
    recover = " If it is gone, the owner has /recover %s.",
  },
  console = {
    undo = "",
    carry_on = " Roll back to version %d again to carry on.",
    recover = " If it is gone, recover it from the owner's lost work first.",
  },
}

---@param owner Player
---@param model Model|PastModel
local function require_own(owner, model)
  if model.placed_by ~= owner.id then
    refuse "Another builder placed it."
  end
end

---@param owner Player
---@param model Model
local function take_down(owner, model)
  require_own(owner, model)
  model:pick_up(owner.bags.MODELS, ROLLED_BACK)
end

---@param owner Player
---@param model PastModel
---@param built table<Id, Item> The brick-built models in the backpack.
local function put_up(owner, model, built)
  require_own(owner, model)
  local item
  if model.kind == "brick_built" then
    item = built[model.id] or refuse(NOT_IN_BACKPACK)
  else
    item = owner.bags.MODELS:find(model.lot) or refuse "There is none in the backpack."
  end
  owner.zone.property:place(item, model.position, model.rotation)
end

---@param owner Player
---@return table<Id, Item>
local function built_models(owner)
  local built = {}
  for _, item in ipairs(owner.bags.MODELS.items) do
    if item.subkey then
      built[item.subkey] = item
    end
  end
  return built
end

---@alias Progress { moves: integer, why_not: table<Model|PastModel, string>, advice: Advice }

---Tries one kind of move on each model, and gives those that are still to do.
---@generic M
---@param progress Progress
---@param list M[]
---@param move function
---@param owner Player
---@param built? table<Id, Item>
---@return M[]
local function try_each(progress, list, move, owner, built)
  local left = {}
  for _, model in ipairs(list) do
    local moved, refusal = false, nil
    if progress.moves < rules.history.max_moves then
      moved, refusal = attempt(move, owner, model, built)
    end
    if moved then
      progress.moves = progress.moves + 1
    else
      progress.why_not[model] = refusal and refusal.text
      left[#left + 1] = model
    end
  end
  return left
end

---@param lines string[]
---@param progress Progress
---@param list (Model|PastModel)[]
---@param what string
local function report(lines, progress, list, what)
  for i = 1, math.min(#list, PROBLEMS_SHOWN) do
    local model = list[i]
    local kind = catalog.item(model.lot)
    local name = model.name ~= "" and model.name or kind and kind.name or "LOT " .. model.lot
    local why = progress.why_not[model]
    local advice = why == NOT_IN_BACKPACK and progress.advice.recover:format(model.id) or ""
    lines[#lines + 1] = ("Not %s: %s. %s%s"):format(what, name, why, advice)
  end
  if #list > PROBLEMS_SHOWN then
    lines[#lines + 1] = ("%d more were not %s."):format(#list - PROBLEMS_SHOWN, what)
  end
end

---@param property Property
---@param version integer
---@return Difference
function rollback.difference(property, version)
  return version >= 0 and version <= property.version and property:difference_from(version)
    or refuse "That version is not kept."
end

---@param owner Player
---@param version integer
---@param advice Advice
---@return string[] lines What was done, and what could not be.
function rollback.run(owner, version, advice)
  local property = owner.zone.property
  if owner.in_brick_mode then
    refuse "The owner has to leave brick mode first."
  end
  local difference = rollback.difference(property, version)
  local extra, missing = difference.extra, difference.missing
  local progress = { moves = 0, why_not = {}, advice = advice }
  for _ = 1, ROUNDS do
    local before = progress.moves
    extra = try_each(progress, extra, take_down, owner)
    missing = try_each(progress, missing, put_up, owner, built_models(owner))
    if progress.moves == before then
      break
    end
  end

  local lines = { ("Nothing was moved to get to version %d."):format(version) }
  if progress.moves > 0 then
    models.announce(owner.zone)
    lines[1] = ("Rolled back to version %d: %d taken down and %d put up.%s"):format(
      version, #difference.extra - #extra, #difference.missing - #missing, advice.undo:format(property.version))
  end
  if progress.moves >= rules.history.max_moves and #extra + #missing > 0 then
    lines[2] = "That is as many as one rollback moves." .. advice.carry_on:format(version)
  else
    report(lines, progress, extra, "taken down")
    report(lines, progress, missing, "put up")
  end
  return lines
end

return rollback
