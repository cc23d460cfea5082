-- GM commands for dealing with players.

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

---A GM acts only on those below them.
---@param gm Player
---@param character Character
local function require_authority(gm, character)
  if character.gm_level >= gm.gm_level then
    refuse(("%s's GM level is not below yours."):format(character.name))
  end
end

command("kick", { gm = 2, args = { "name:character" }, help = "Disconnects a player." }, function(player, args)
  require_authority(player, args.name)
  if not args.name.online then
    refuse(("%s is not playing."):format(args.name.name))
  end
  post(args.name, "Kicked", { at = now() })
  player:tell(("%s is kicked."):format(args.name.name))
end)

-- A post waits for a player who has just left, and a kick must not.
on.Kicked(function(player, kick)
  if now() - kick.at < 30 then
    player:kick()
  end
end)

command("ban", { gm = 4, args = { "name:character" }, help = "Bars a player's account." }, function(player, args)
  require_authority(player, args.name)
  world:ban(args.name)
  log.info("banned", { character = args.name.name })
  player:tell(("%s is banned. `brickyard account ban --lift` takes that back."):format(args.name.name))
end)

local FOR_GOOD = 100 * 365 * 24

command("mute", {
  gm = 6, args = { "name:character", "days:number?", "hours:number?" },
  help = "Keeps a player out of local chat: for good, or for that long. 0 lifts it.",
}, function(player, args)
  require_authority(player, args.name)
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
