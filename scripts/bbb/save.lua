-- A builder saves what they have built. It becomes models that stand where it was built,
-- and replaces the models that were opened to make it.
local access = require "property.access"
local accounting = require "bbb.accounting"
local codes = require "codes"
local models = require "property.models"
local rules = require "rules"

on.BBBSaveRequest(function(player, msg)
  access.require_builder(player)
  local mode = player.in_brick_mode and player.session.brick_mode or refuse "A build is saved from brick mode."
  local request = tostring(msg.localID) .. " " .. msg.build.fingerprint
  if mode.saved == request then
    refuse "That build is saved already."
  end
  mode.saved = request

  local draft = player:create(msg.build)
  accounting.pay_for_save(player, msg.build)
  player:send(wire.BlueprintSaveResponse { localID = msg.localID, reason = codes.save.OK, models = draft.blueprints })
  player.bags.MODELS_IN_BBB:use_up "rebuilt"
  player.zone.property:place_all(draft)

  player:send(wire.RequeryPropertyModels {})
  models.announce(player.zone, player)
end)

-- Listening to the event makes these limits hold for a recovered build too.
on.BuildCreated(function(_, event)
  local too_large = { reason = codes.save.NO_MODEL }
  if event.build.bricks > rules.bbb.max_bricks then
    refuse(("A build holds %d bricks at most."):format(rules.bbb.max_bricks), too_large)
  end
  if event.build.model_count > rules.bbb.max_models then
    refuse(("A build can be in %d separate pieces at most."):format(rules.bbb.max_models), too_large)
  end
end)
