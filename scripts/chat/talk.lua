-- Everyone on the property hears what a player says. A line that starts with "/" is a command.

-- The client reports its own commands too, and has dealt with them already.
local CLIENTS_OWN = {}
for name in ([[
  s say t team w whisper tell r reply e emote dance wave cheer clap shrug
  loc camp logoutcharacter logoutaccount exit quit faq shop perfoptionslow perfoptionsmid perfoptionshigh
  addfriend removefriend addignore removeignore invite tinvite leave tleave tkick tloot tsetleader
]]):gmatch "%S+" do
  CLIENTS_OWN[name] = true
end

on.GeneralChat(function(player, msg)
  if msg.text:sub(1, 1) ~= "/" then
    player:say(msg.text)
  end
end)

on.ParseChatMessage(function(player, msg)
  local name, rest = msg.wsString:match "^/(%S+)%s*(.*)$"
  if name and not player:run_command(name, rest) and not CLIENTS_OWN[name:lower()] then
    refuse(("There is no command /%s. /help lists them."):format(name:sub(1, 40)))
  end
end)

-- Lines for a player who may be anywhere: post(id, "Told", { "a line", "another" }).
on.Told(function(player, lines)
  for _, line in ipairs(lines) do
    player:tell(line)
  end
end)
