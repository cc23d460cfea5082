-- The owner decides, the co-builders whom they name may draw, and anybody who is welcome may look and deliver.
local access = require "property.access"
local records = require "plan.records"
local rules = require "rules"

local roles = {}

---@param player Player
---@return "owner"|"co_builder"|"visitor"
function roles.of(player)
  if access.owns(player) then
    return "owner"
  end
  for _, builder in ipairs(records.site(player.zone).co_builders or {}) do
    if builder.id == player.id then
      return "co_builder"
    end
  end
  return "visitor"
end

---A plan request does not come in by the door, so it is asked what the door would ask.
---@param player Player
function roles.require_welcome(player)
  if roles.of(player) == "visitor" then
    local property = player.zone.property
    access.require_welcome(player, property, property:has_friend(player.id))
  end
end

---@param player Player
local function require_claimed(player)
  if not player.zone.property.owner then
    refuse "This property has to be claimed first."
  end
end

---@param player Player
function roles.require_builder(player)
  require_claimed(player)
  if roles.of(player) == "visitor" then
    refuse "Only the owner and their co-builders can plan here."
  end
end

---@param player Player
function roles.require_owner(player)
  require_claimed(player)
  access.require_owner(player)
end

---@param zone Zone
---@return string[]
function roles.co_builders(zone)
  local names = {}
  for i, builder in ipairs(records.site(zone).co_builders or {}) do
    names[i] = builder.name
  end
  return names
end

---One who has been renamed or deleted is taken off under the name that the list has.
---@param owner Player
---@param name string
---@param allowed boolean
function roles.set_co_builder(owner, name, allowed)
  roles.require_owner(owner)
  local site, named = records.change_site(owner.zone), world:character(name)
  local before, others = site.co_builders or {}, {}
  for _, builder in ipairs(before) do
    if builder.name:lower() ~= name:lower() and not (named and named.id == builder.id) then
      others[#others + 1] = builder
    end
  end

  if not allowed and #others == #before then
    refuse("No co-builder has that name.", { field = "name" })
  elseif allowed then
    if not named or named.id == owner.id then
      return refuse(named and "You own this property already." or "Nobody has that name.", { field = "name" })
    elseif #others >= rules.plan.max_co_builders then
      refuse(("A house can have %d co-builders at most."):format(rules.plan.max_co_builders))
    end
    others[#others + 1] = { id = named.id, name = named.name }
  end
  site.co_builders = others
end

return roles
