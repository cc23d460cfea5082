-- The plaque tells each client about the property. The owner changes its name and privacy there.
local access = require "property.access"
local codes = require "codes"
local labels = require "property.labels"
local rules = require "rules"

local plaque = {}

---Sends the property's data on the plaque, or on another object that asked.
---@param player Player
---@param subject? Id
function plaque.show(player, subject)
  local property, map = player.zone.property, player.zone.map
  -- The client lets a player edit only if it is told that they are the owner.
  local may_build = access.may_build(player)
  player.session.shown_as_builder = may_build

  player:send(wire.DownloadPropertyData {
    subject = subject or property.plaque,
    propertyID = property.id,
    cloneID = property.clone,
    name = property.name,
    description = property.description,
    ownerName = property.owner_name,
    ownerID = may_build and player.id or property.owner,
    accessType = property.editing and codes.privacy.PRIVATE or property.privacy,
    renew = property.editing and codes.privacy.PRIVATE or property.privacy,
    rentalDate = property.claimed,
    expirationDate = property.changed,

    templateID = map.template,
    mapID = map.id,
    vendorMapID = map.vendor_map,
    spawnName = map.spawn_name,
    pathPositions = map.boundary,
    maxBuildHeight = map.max_height,

    -- Values that the client is known to take.
    zonePosition = { x = 548, y = 406, z = 178 },
    moderationStatus = 1,
    rentalPeriod = 1,
    rentAmount = 1,
    votes = 1,
    durationType = 1,
    dayOfMonthPlaqueWasBought = 1,
    repAchievementReq = 1,
  })
end

---@param zone Zone
function plaque.show_everyone(zone)
  for _, player in ipairs(zone.players) do
    plaque.show(player)
  end
end

---@param player Player
---@param fixture Fixture
function plaque.use(player, fixture)
  plaque.show(player, fixture.id)
  player:send(wire.OpenPropertyManagement { subject = fixture.id })
end

on.QueryPropertyData(function(player, msg)
  plaque.show(player, msg.subject)
end)

on.SetPropertyAccess(function(player, msg)
  access.require_owner(player)
  local privacy = msg.accessType == codes.privacy.PRIVATE_FROM_CLIENT and codes.privacy.PRIVATE or msg.accessType
  if privacy > codes.privacy.PUBLIC then
    refuse "A property is private, open to friends or public."
  end
  player.zone.property:set_privacy(privacy)
end)

on.UpdatePropertyOrModelForFilterCheck(function(player, msg)
  local property = player.zone.property
  local name = labels.tidied(msg.newName, "name", rules.property.max_name)
  local description = labels.tidied(msg.newDescription, "description", rules.property.max_description)

  if msg.isProperty then
    access.require_owner(player)
    property:describe(name, description)
    plaque.show_everyone(player.zone)
    return
  end

  -- Which of its ids the client sends for a model is unconfirmed, so each is tried.
  local model = property:model(msg.ugcID) or property:model(msg.worldID)
  if model then
    if model.placed_by ~= player.id then
      access.require_owner(player)
    end
    model:describe(name, description)
  else
    local item = player:creation(msg.ugcID) or player:item(msg.worldID) or refuse "You do not have that model."
    item:describe(name, description)
  end
end)

return plaque
