-- A builder saves what they have built. It becomes models that stand where it was built,
-- and replaces the models that were opened to make it.
local access = require "property.access"
local accounting = require "bbb.accounting"
local codes = require "codes"
local models = require "property.models"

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
