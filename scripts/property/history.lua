-- A property's past, and going back to it. A rollback only moves models between the property and its
-- owner's backpack, so it makes nothing and loses nothing. It is a version itself, and so can be undone.
local access = require "property.access"
local moments = require "chat.moments"
local rollback = require "property.rollback"
local rules = require "rules"

local SHOWN = 10
-- How many seconds an order may wait for the owner, and how many while their client loads the property.
local FRESH, LOADING = 30, 600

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
    rollback.difference(property, order.version) -- before they are disturbed for nothing
  end
  post(owner_id, "RollbackOrdered", {
    order = order, property = property.id, map = property.map, from = property.version, at = now(),
  })
  zone:summon(owner_id)
end)

---A rollback is one transaction of the property and the backpack, so an owner who plays elsewhere has to come over.
---@param owner Player
---@param map integer
---@param by_name string
local function send_over(owner, map, by_name)
  if owner.in_brick_mode then
    refuse(("%s is in brick mode on another property. Try again once they have left it."):format(owner.name))
  end
  owner:tell(("%s is rolling your property back, so you are taken there."):format(by_name))
  owner:transfer(map, owner.clone)
end

---@param owner Player
---@param sent table
---@return string[] report
local function take_up(owner, sent)
  local property, age = owner.zone.property, now() - sent.at
  if property.id == sent.property then
    -- An order that waited, through a crash for one, must not undo what has been built since.
    if age < FRESH or (sent.fetched and age < LOADING and property.version == sent.from) then
      return carry_out(owner, sent.order)
    end
  elseif age < FRESH and not sent.fetched and world:character(owner.name).online then
    send_over(owner, sent.map, sent.order.by_name)
    sent.fetched = true
    post(owner, "RollbackOrdered", sent)
    return { ("%s is on their way from another property. The rollback follows as they arrive."):format(owner.name) }
  end
  return refuse "The owner could not be fetched, so nothing was rolled back. Try again."
end

on.RollbackOrdered(function(owner, sent)
  local done, outcome = attempt(take_up, owner, sent)
  post(sent.order.by, "Told", done and outcome or { outcome.text })
end)

---@param by Author
---@param owner Player
---@param is_theirs boolean
local function require_author(by, owner, is_theirs)
  if not is_theirs or (by.id ~= owner.id and by.gm_level < rules.history.gm_level) then
    refuse "Only the owner of this property can do that."
  end
end

on.ConsoleFetch(function(owner, order)
  require_author(order.by, owner, order.clone == owner.clone)
  local here = owner.zone.property
  if order.character.online and (here.map ~= order.map or here.clone ~= order.clone) then
    send_over(owner, order.map, order.by.name)
  end
end)

on.ConsoleRollback(function(owner, order)
  local by = order.by
  require_author(by, owner, access.owns(owner))
  local report = carry_out(owner, { version = order.version, by = by.id, by_name = by.name }, rollback.advice.console)
  for _, line in ipairs(report) do
    by:tell(line)
  end
end)
