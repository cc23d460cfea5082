-- Entering and leaving brick mode, and the autosaves that the client sends while in it.
local access = require "property.access"
local accounting = require "bbb.accounting"
local recovery = require "bbb.recovery"

on.ActivateBrickMode(function(player, msg)
  if msg.enterFlag then
    access.require_builder(player)
    player.session.brick_mode = {}
  else
    player.session.brick_mode = nil
    recovery.run(player)
  end
end)

on.SetBBBAutosave(function(player, msg)
  local mode = player.in_brick_mode and player.session.brick_mode
  -- An empty one clears the autosave. Outside brick mode that could only be one that waits for recovery.
  if not msg.build then
    if mode then
      player:clear_autosave()
    end
    return
  end
  -- One that trails a save would be rebuilt beside it.
  if not mode or (mode.saved and not accounting.is_under_way(player)) then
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
