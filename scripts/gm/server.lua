-- GM commands for the server as a whole.

command("rules", { help = "Says which scripts are live, and which rules are changed." }, function(player)
  local scripts = server.scripts()
  player:tell(("Scripts version %s. %d rules differ from the defaults."):format(scripts.version, #scripts.changes))
  for _, change in ipairs(scripts.changes) do
    player:tell(change)
  end
  if scripts.last_reload and player.is_gm then
    player:tell("Last reload: " .. scripts.last_reload)
  end
end)

command("reload", {
  aliases = { "reloadconfig", "reload-config" }, gm = 8, help = "Reads the scripts folder now.",
}, function(player)
  player:tell(server.reload())
end)

command("info", { help = "Says what this server is." }, function(player)
  player:tell "This is Brickyard, a building server. It is not affiliated with the LEGO Group."
end)

-- Like every reply, this one waits until all earlier changes here are stored.
command("forcesave", { aliases = { "force-save" }, gm = 8, help = "Confirms that you are saved." }, function(player)
  player:tell "You are saved. Every change is, before it is answered."
end)

command("uptime", { gm = 8, help = "Says how long the server has run." }, function(player)
  local minutes = math.floor((now() - server.status().started) / 60)
  player:tell(("Up for %d d %d h %d min."):format(minutes / 1440, minutes / 60 % 24, minutes % 60))
end)

command("metrics", { gm = 8, help = "Says how busy the server is." }, function(player)
  local status = server.status()
  player:tell(("%d playing, on %d properties."):format(status.players, status.properties))
end)

command("setanntitle", { gm = 8, args = { "title:text" }, help = "Titles an announcement." }, function(player, args)
  player.session.announcement_title = args.title
end)

command("setannmsg", { gm = 8, args = { "text:text" }, help = "Sets an announcement's text." }, function(player, args)
  player.session.announcement = args.text
end)

command("announce", {
  gm = 8, args = { "text:text?" }, help = "Tells everyone on the server that, or what /setannmsg set.",
}, function(player, args)
  local text = args.text or player.session.announcement or refuse "Say what to announce."
  server.tell(("[%s] %s"):format(player.session.announcement_title or "Announcement", text))
end)

command("shutdown", { gm = 8, help = "Disconnects everyone on this property." }, function(player)
  player.zone:tell "A GM has closed this property for a moment. Everything is saved."
  for _, present in ipairs(player.zone.players) do
    present:kick()
  end
end)

command("shutdownuniverse", { gm = 9, help = "Stops the server, after ten minutes' warning." }, function()
  server.tell "The server shuts down in ten minutes. Save what you are building."
  server.shut_down(600)
end)
