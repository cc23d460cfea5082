-- While anybody edits, the property is closed, its models stand still, and only builders stay.
local access = require "property.access"
local equipment = require "inventory.equipment"
local plaque = require "property.plaque"
local rules = require "rules"

local editing = {}

---@param player Player
---@param request { subject: Id, bStart: boolean, modePaused?: boolean, modeValue?: integer, startPos?: Vec3 }
function editing.confirm_build_mode(player, request)
  local start = request.startPos
  local unknown = not start or (start.x == 0 and start.y == 0 and start.z == 0)
  local confirmation = wire.SetBuildModeConfirmed {
    subject = request.subject,
    bStart = request.bStart,
    bWarnVisitors = not request.bStart,
    modePaused = request.modePaused,
    modeValue = request.modeValue,
    playerID = player.id,
    startPos = unknown and player.position or start,
  }
  -- Everyone hears of the owner's mode, unless they may be building too: their client would change mode with it.
  local alone = access.owns(player) and not rules.property.friends_build
  if alone and request.subject == player.zone.property.plaque then
    player.zone:broadcast(confirmation)
  else
    player:send(confirmation)
  end
end

---@param player Player
local function stop(player)
  player.session.editing, player.session.build_mode = nil, nil
end

---Brings everyone's rights up to date, after an edit has begun or ended or the friends have changed.
---@param zone Zone
function editing.review(zone)
  local property, anyone_editing = zone.property, false
  for _, player in ipairs(zone.players) do
    if (player.session.editing or player.session.build_mode) and not access.may_build(player) then
      stop(player)
      editing.confirm_build_mode(player, { subject = property.plaque, bStart = false })
      equipment.pop(player)
      player:tell "You can no longer build here."
    end
    anyone_editing = anyone_editing or player.session.editing == true
  end

  property:set_editing(anyone_editing)
  property:pause_models(anyone_editing)

  for _, player in ipairs(zone.players) do
    local may_build = access.may_build(player)
    if anyone_editing and not (access.owns(player) or access.is_co_builder(player)) then
      player:tell "The owner is building, so you are on your way home."
      player:go_home()
    elseif may_build ~= (player.session.shown_as_builder or access.owns(player)) then
      plaque.show(player)
    end
  end
end

on.PropertyEditorBegin(function(player)
  access.require_builder(player)
  if player.session.editing then
    return
  end
  player.session.editing = true
  equipment.push_once(player)
  editing.review(player.zone)
  player:send(wire.NotifyPropertyOfEditMode { subject = player.zone.property.plaque, bEditingActive = true })
end)

---@param player Player
local function finish(player)
  local was_editing = player.session.editing
  stop(player)
  if was_editing then
    editing.review(player.zone)
    player:send(wire.NotifyPropertyOfEditMode { subject = player.zone.property.plaque, bEditingActive = false })
  end
end

on.PropertyEditorEnd(finish)
on.PlayerLeft(finish)

on.RulesChanged(function(player)
  if player.session.editing then
    editing.review(player.zone)
  end
end)

return editing
