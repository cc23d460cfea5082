-- /help lists the commands that a player may use.
local options = { aliases = { "h" }, args = { "name?" }, help = "Lists the commands, or explains one." }

command("help", options, function(player, args)
  local wanted = args.name and args.name:lower():gsub("^/", "")
  local shown = false
  for _, entry in ipairs(player.commands) do
    if not wanted or entry.name == wanted then
      player:tell(entry.usage .. " - " .. entry.help)
      shown = true
    end
  end
  if not shown then
    refuse "There is no such command. /help lists them."
  end
end)
