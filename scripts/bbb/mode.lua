-- Entering and leaving brick mode, and the autosaves that the client sends while in it.
local access = require "property.access"
local accounting = require "bbb.accounting"
local recovery = require "bbb.recovery"

on.ActivateBrickMode(function(player, msg)
  local session = player.session
  if msg.enterFlag then
    access.require_builder(player)
    session.brick_mode, session.left_unsaved = {}, nil
    return
  end

  local mode, autosave = session.brick_mode, player.autosave
  session.brick_mode = nil
  session.left_unsaved = mode and not mode.saved and { autosave = autosave and autosave.fingerprint } or nil
  recovery.run(player)
end)

---The client sends its last autosave and its leaving together. Should they ever come the other way round,
---the opened models are back already, so the build cannot take their place; but it is not dropped.
---@param player Player
---@param build Build
local function keep_straggler(player, build)
  local left = player.session.left_unsaved or refuse()
  player.session.left_unsaved = nil
  if build.fingerprint ~= left.autosave then
    player:set_autosave(build)
    recovery.shelve(player, "It arrived after you had left brick mode.")
  end
end

on.SetBBBAutosave(function(player, msg)
  local mode = player.in_brick_mode and player.session.brick_mode
  -- An empty one clears the autosave. Outside brick mode that could only be one that waits for recovery.
  if not msg.build then
    if mode then
      player:clear_autosave()
    end
    return
  end
  if not mode then
    return keep_straggler(player, msg.build)
  end
  -- One that trails a save would be rebuilt beside it.
  if mode.saved and not accounting.is_under_way(player) then
    refuse()
  end

  player:set_autosave(msg.build)
  player.session.model_emptied = nil

  local build = accounting.build(player)
  build.autosave_was_covered = build.exact and accounting.covers(player, msg.build)
  build.autosaved = {}
  for _, model in ipairs(player.bags.MODELS_IN_BBB.items) do
    build.autosaved[model.id] = true
  end
end)
