-- An example mod: it greets each player who arrives. Change it, or delete it and its spec.

-- rules.lua can change this, with: greeting = { text = "Hello" },
local greeting = declare_rules("greeting", { text = "Welcome" })

on.PlayerJoined(function(player)
  player:tell(("%s, %s!"):format(greeting.text, player.name))
end)
