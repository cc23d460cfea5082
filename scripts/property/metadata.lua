-- What the client asks about a model: its tooltip, and its bricks when it has not seen them before.

local ICON = 3

---The name of an absent builder: the owner, or a friend.
---@param property Property
---@param character Id
---@return string
local function name_of(property, character)
  for _, friend in ipairs(property.friends) do
    if friend.id == character then
      return friend.name
    end
  end
  return character == property.owner and property.owner_name or ""
end

on.FetchModelMetadataRequest(function(player, msg)
  ---@type wire.FetchModelMetadataResponse.Fields
  local answer = {
    subject = msg.subject,
    ugID = msg.ugID,
    objectID = msg.objectID,
    requestorID = msg.requestorID,
    context = msg.context,
  }
  local property = player.zone.property
  local item = player:creation(msg.ugID)
  local model = item or property:model(msg.ugID)
  local blueprint = model and model.blueprint

  if model then
    answer.bHasUGData = true
    answer.ugData = {
      userModelID = msg.ugID,
      userModelName = model.name,
      userModelDesc = model.description,
      userModelBehaviors = model.behaviors,
      blueprintID = blueprint and blueprint.id,
    }
  end
  if blueprint then
    local builder = player.zone:player(blueprint.creator)
    answer.ugData.owningPlayerID = blueprint.creator
    answer.ugData.owningPlayerName = builder and builder.name or name_of(property, blueprint.creator)
    answer.ugData.accountID = builder and builder.account
    answer.bHasBPData = true
    answer.bpData = {
      blueprintID = blueprint.id,
      blueprintCreationTimestamp = blueprint.created,
      modelBoxMins = blueprint.min,
      modelBoxMaxs = blueprint.max,
      numberOfBricks = blueprint.bricks,
      brickListColonDelim = blueprint.brick_list,
      userModelMod = 1,
      userModelOpt = true,
      ugcIconReady = true,
      alwaysSet = true,
    }
  end
  player:send(wire.FetchModelMetadataResponse(answer))
end)

-- Given the bricks, the client makes the mesh and the physics itself. Send no UgcManifestResponse from
-- here: it makes the client try a download, so the server sends those, and only with --downloads.
on.UgcManifestRequest(function(player, msg)
  if msg.kind ~= ICON then
    player:send_blueprint(msg.blueprintID)
  end
end)
