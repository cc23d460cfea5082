-- A property's past, and going back to it. A rollback only moves models between the property and its
-- owner's backpack, so it makes nothing and loses nothing. It is a version itself, and so can be undone.
local access = require "property.access"
local moments = require "chat.moments"
local rollback = require "property.rollback"
local rules = require "rules"

local SHOWN = 10

---@param player Player
local function require_keeper(player)
  if player.gm_level < rules.history.gm_level then
    access.require_owner(player)
  end
end

---@param property Property
---@param typed string A version's number, or a time.
---@return integer
local function version_named(property, typed)
  if typed:match "^%d+$" and #typed < 15 then
    return tonumber(typed) --[[@as integer]]
  end
  local version = property:versions(1, moments.read(typed))[1]
  return version and version.number or 0
end

command("history", {
  args = { "when:text?" },
  help = "Lists this property's latest versions, or those up to a time such as 2h or 2026-03-01 18:30.",
}, function(player, args)
  require_keeper(player)
  local versions = player.zone.property:versions(SHOWN, args.when and moments.read(args.when))
  for i = #versions, 1, -1 do
    local version = versions[i]
    player:tell(("%d: %s, %s placed %d and removed %d, leaving %d."):format(
      version.number, moments.show(version.at), version.actor_name or "a script",
      version.placed, version.removed, version.model_count))
  end
  player:tell(#versions > 0 and "/rollback NUMBER goes back to one of these." or "No version is kept from then.")
end)

---@param owner Player
---@param order { version: integer, by: Id?, by_name: string }
---@param advice? Advice
---@return string[] report
local function carry_out(owner, order, advice)
  local report = rollback.run(owner, order.version, advice or rollback.advice.chat)
  if owner.id ~= order.by then
    owner:tell(("%s has rolled your property back to version %d."):format(order.by_name, order.version))
  end
  return report
end

command("rollback", {
  args = { "when:text" },
  help = "Puts this property's models back as they were at a version, or at a time such as 2h or 2026-03-01 18:30.",
}, function(player, args)
  require_keeper(player)
  local zone, property = player.zone, player.zone.property
  local owner_id = property.owner or refuse "This property has no owner."
  local order = { version = version_named(property, args.when), by = player.id, by_name = player.name }
  local owner = zone:player(owner_id)
  if owner then
    for _, line in ipairs(carry_out(owner, order)) do
      player:tell(line)
    end
    return
  end

  -- It takes the owner's backpack, so the owner is fetched.
  local absent = world:character(property.owner_name)
  if not absent or absent.id ~= owner_id then
    return refuse "The owner has been deleted, or has just been renamed."
  elseif absent.online then
    refuse(("%s is playing on another property. Ask them over, or wait until they log out."):format(absent.name))
  end
  post(owner_id, "RollbackOrdered", { order = order, property = property.id, at = now() })
  zone:summon(owner_id)
end)

-- An order that waited, through a crash for one, must not undo what has been built since.
on.RollbackOrdered(function(owner, sent)
  local report = { "The owner could not be fetched, so nothing was rolled back. Try again." }
  if owner.zone.property.id == sent.property and now() - sent.at < 30 then
    local done, outcome = attempt(carry_out, owner, sent.order)
    report = done and outcome or { outcome.text }
  end
  post(sent.order.by, "Told", report)
end)

on.ConsoleRollback(function(owner, order)
  local by = order.by
  if not access.owns(owner) or (by.id ~= owner.id and by.gm_level < rules.history.gm_level) then
    refuse "Only the owner of this property can do that."
  end
  local report = carry_out(owner, { version = order.version, by = by.id, by_name = by.name }, rollback.advice.console)
  for _, line in ipairs(report) do
    by:tell(line)
  end
end)
