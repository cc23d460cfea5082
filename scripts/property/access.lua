-- Who may enter a property, and who may build on it.
local codes = require "codes"
local rules = require "rules"

local access = {}

---@param player Player
---@return boolean
function access.owns(player)
  return player.zone.property.owner == player.id
end

---@param player Player
---@return boolean
function access.is_co_builder(player)
  return rules.property.friends_build and player.zone.property:has_friend(player.id)
end

---The owner may always build. Where the rules let friends build along, they may join while the owner
---is editing, and carry on until they stop.
---@param player Player
---@return boolean
function access.may_build(player)
  if access.owns(player) then
    return true
  end
  if not access.is_co_builder(player) then
    return false
  end
  local owner_id = player.zone.property.owner
  local owner = owner_id and player.zone:player(owner_id)
  return player.session.editing == true or (owner ~= nil and owner.session.editing == true)
end

---@param player Player
function access.require_owner(player)
  if not access.owns(player) then
    refuse "Only the owner of this property can do that."
  end
end

---@param player Player
function access.require_builder(player)
  if not access.may_build(player) then
    refuse "Only the owner can build here."
  end
end

---Refuses unless the player may build and has put the thinking hat to use.
---@param player Player
function access.require_building(player)
  access.require_builder(player)
  local session = player.session
  if not (session.editing or session.build_mode or session.brick_mode) then
    refuse "Put your thinking hat on first."
  end
end

---Refuses unless a player may enter a property, which may be this one or one from a list.
---@param player Player
---@param property Property|Listing
---@param is_friend boolean
function access.require_welcome(player, property, is_friend)
  if property.clone == player.clone then
    return
  end
  local open = property.privacy == codes.privacy.PUBLIC or (property.privacy == codes.privacy.FRIENDS and is_friend)
  if not property.owner or not open then
    refuse "That property is private."
  end
  if property.editing and not (is_friend and rules.property.friends_build) then
    refuse "That property is closed while its owner builds."
  end
end

-- A list may be old by the time somebody arrives, so the door has the last word. /testmap gives a GM a pass.
on.PlayerArriving(function(player)
  local property, pass = player.zone.property, player.state.gm_pass
  player.state.gm_pass = nil
  if not (player.is_gm and pass == property.clone) then
    access.require_welcome(player, property, property:has_friend(player.id))
  end
end)

return access
