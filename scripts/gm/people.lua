-- GM commands for dealing with players.
local authority = require "gm.authority"

command("gmlevel", {
  aliases = { "setgmlevel", "makegm" }, args = { "level:integer" },
  help = "Plays at a lower GM level than your account's, until you leave this property.",
}, function(player, args)
  if args.level < 0 or args.level > player.account_gm_level then
    refuse(("Your account allows levels 0 to %d."):format(player.account_gm_level))
  end
  player:set_gm_level(args.level)
  player:tell(("Your GM level is %d."):format(args.level))
end)

local NAMES_SHOWN = 50

command("who", { help = "Lists who is playing." }, function(player)
  local names, online = {}, server.players()
  for i = 1, math.min(#online, NAMES_SHOWN) do
    names[i] = online[i].name
  end
  player:tell(("%d playing: %s%s"):format(#online, table.concat(names, ", "), #online > #names and ", ..." or ""))
end)

---@param gm Player|Author
---@param character Character
local function allow_kick(gm, character)
  authority.require_over(gm, character)
  if not character.online then
    refuse(("%s is not playing."):format(character.name))
  end
  gm:tell(("%s is kicked."):format(character.name))
end

command("kick", {
  gm = authority.levels.kick, args = { "name:character" }, help = "Disconnects a player.",
}, function(player, args)
  allow_kick(player, args.name)
  post(args.name, "Kicked", { at = now() })
end)

-- A post waits for a player who has just left, and a kick must not.
on.Kicked(function(player, kick)
  if now() - kick.at < 30 then
    player:kick()
  end
end)

on.ConsoleKick(function(player, order)
  authority.require_level(order.by, authority.levels.kick)
  allow_kick(order.by, order.character)
  player:kick()
end)

---@param gm Player|Author
---@param character Character
local function ban(gm, character)
  authority.require_over(gm, character)
  world:ban(character)
end

command("ban", {
  gm = authority.levels.ban, args = { "name:character" }, help = "Bars a player's account.",
}, function(player, args)
  ban(player, args.name)
  log.info("banned", { character = args.name.name })
  player:tell(("%s is banned. `brickyard account ban --lift` takes that back."):format(args.name.name))
end)

on.ConsoleBan(function(player, order)
  authority.require_level(order.by, authority.levels.ban)
  ban(order.by, order.character)
  player:kick()
  order.by:tell(("%s is banned."):format(player.name))
end)

on.ConsoleLiftBan(function(player, order)
  authority.require_level(order.by, authority.levels.ban)
  authority.require_over(order.by, order.character)
  world:lift_ban(order.character)
  order.by:tell(("%s can log in again."):format(player.name))
end)

local FOR_GOOD = 100 * 365 * 24

command("mute", {
  gm = 6, args = { "name:character", "days:number?", "hours:number?" },
  help = "Keeps a player out of local chat: for good, or for that long. 0 lifts it.",
}, function(player, args)
  authority.require_over(player, args.name)
  local hours = math.min(FOR_GOOD, args.days and args.days * 24 + (args.hours or 0) or FOR_GOOD)
  post(args.name, "Muted", { till = hours > 0 and now() + hours * 3600 or nil })
  player:tell(("%s is %s."):format(args.name.name, hours > 0 and "muted" or "no longer muted"))
end)

on.Muted(function(player, mute)
  player.state.muted_till = mute.till
end)

before.GeneralChat(function(player)
  if (player.state.muted_till or 0) > now() then
    refuse "You are muted."
  end
end)
