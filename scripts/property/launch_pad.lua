-- The launch pad lists this map's properties, and flies a player to the one they choose.
local access = require "property.access"
local codes = require "codes"
local equipment = require "inventory.equipment"
local rules = require "rules"

local launch_pad = {}

local LONGEST_PAGE = 50
local OWN_OR_BACK = -1

---@param player Player
---@return Item?
local function rocket_of(player)
  local rocket = player.bags.MODELS:find(codes.lot.ROCKET)
  if not rocket and rules.property.launch_needs_rocket then
    refuse "You need a rocket. Build one in the rocket build area."
  end
  return rocket
end

---@param player Player
---@param pad Fixture
function launch_pad.use(player, pad)
  local rocket = rocket_of(player)
  if rocket then
    equipment.wear(player, rocket)
  end
  player:send(wire.PropertyEntranceBegin { subject = pad.id })
  player:send(wire.UIMessageServerToSingleClient {
    strMessageName = "pushGameState",
    args = { state = "property_menu" },
  })
end

---@param property Listing
---@param is_own boolean
---@return table
local function entry_for(property, is_own)
  return {
    cloneID = property.clone,
    ownerName = property.owner_name,
    name = property.name,
    description = property.description,
    accessType = property.privacy,
    dateLastPublished = property.changed,
    isModeratedApproved = true,
    isFriend = is_own or property.is_friend,
    isBff = is_own,
    isOwned = is_own,
    isAlt = is_own,
  }
end

on.PropertyEntranceSync(function(player, msg)
  local map = player.zone.map.id
  local own = world:properties { owner = player.id, map = map }[1]
  local count = math.max(0, math.min(msg.lNumResults, LONGEST_PAGE))
  local friends = msg.lSortMethod == codes.sort.FRIENDS or msg.lSortMethod == codes.sort.FEATURED
  local found = world:properties {
    map = map,
    viewer = player.id,
    open = true,
    friends = friends,
    newest = not friends,
    text = msg.sfilterText,
    offset = math.max(0, msg.lStartIndex),
    limit = count + 1,
  }

  -- The player's own property heads every page, claimed or not.
  local entries = { own and entry_for(own, true)
    or { cloneID = player.clone, ownerName = player.name, isFriend = true, isBff = true } }
  local owners = {}
  for i = 1, math.min(count, #found) do
    table.insert(entries, entry_for(found[i], false))
    table.insert(owners, found[i].owner)
  end
  player.session.listed_owners = owners

  player:send(wire.PropertySelectQuery {
    subject = msg.subject,
    navOffset = msg.lStartIndex,
    bThereAreMore = #found > count,
    myCloneID = player.clone,
    bWasFriends = true,
    properties = entries,
  })
end)

---The client names only a line of the last page. Where that leads, and whether they may go, is decided here.
---@param player Player
---@param choice wire.EnterProperty1
---@return { map: integer, clone: integer }
local function destination_of(player, choice)
  local map = player.zone.map.id
  if choice.index == OWN_OR_BACK then
    return { map = choice.returnToZone and player.home_map or map, clone = player.clone }
  end
  local owner = (player.session.listed_owners or {})[choice.index + 1] or refuse "That property is not on your list."
  local property = world:properties { owner = owner, map = map, viewer = player.id }[1]
    or refuse "That property is gone."
  access.require_welcome(player, property, property.is_friend)
  return { map = map, clone = property.clone }
end

on.EnterProperty1(function(player, msg)
  local destination, rocket = destination_of(player, msg), rocket_of(player)
  player.session.destination = destination
  player.zone:broadcast(wire.FireEventClientSide {
    subject = msg.subject,
    args = "RocketEquipped",
    object = rocket and rocket.id,
    param1 = destination.clone,
    senderID = player.id,
  })
  if rocket then
    player.zone:broadcast(wire.ChangeObjectWorldState { subject = rocket.id, newState = 1 })
  end
end)

-- The client says "ZonePlayer" when the rocket is out of sight.
on.FireEventServerSide(function(player, msg)
  if msg.args ~= "ZonePlayer" then
    return
  end
  -- With param2 the client asks for the pad's own destination, which here is home.
  local to = player.session.destination or msg.param2 ~= 0 and { map = player.home_map, clone = player.clone }
    or refuse "Choose a property at the launch pad first."
  player:send(wire.NotifyClientFlagChange { iFlagID = codes.flag.TRANSFERRING, bFlag = true })
  player:send(wire.TransferToZone { bCheckTransferAllowed = true, zoneID = to.map, cloneID = to.clone })
  player:send(wire.TransferToZoneCheckedIM { zoneID = to.map, cloneID = to.clone })
  player:send(wire.NotifyClientFlagChange { iFlagID = codes.flag.TRANSFERRING, bFlag = false })
  player:transfer(to.map, to.clone)
end)

-- The news screen shows the properties that changed last.
on.GetHotPropertyData(function(player, msg)
  local hot = {}
  for i, property in ipairs(world:properties { viewer = player.id, open = true, newest = true, limit = 4 }) do
    hot[i] = {
      propertyID = property.id,
      ownerID = property.owner,
      ownerName = property.owner_name,
      templateID = catalog.map(property.map).template,
      name = property.name,
      description = property.description,
      lastPublished = property.changed,
      cloneID = property.clone,
    }
  end
  player:send(wire.NewsSendHotPropertiesInfoToClient { subject = msg.subject, properties = hot })
end)

return launch_pad
