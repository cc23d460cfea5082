-- The client's own script for the map plays the music and hides the border. This tells it what it needs.
local scenery = {}

---@param player Player
---@param variable string
local function set_variable(player, variable)
  player:send(wire.ScriptNetworkVarUpdate { subject = player.zone.control, tableOfVars = variable })
end

---@param player Player
local function name_owner(player)
  local owner = player.zone.property.owner
  set_variable(player, "PropertyOwnerID=9:" .. tostring(owner or 0))
  set_variable(player, owner and "renter=13:" .. tostring(owner) or "unclaimed=7:1")
end

---Shows the property to the player who has just claimed it.
---@param player Player
function scenery.show_off(player)
  name_owner(player)
  player:send(wire.NotifyClientObject {
    subject = player.zone.control,
    name = "PlayCinematic",
    paramStr = "ShowProperty",
  })
end

on.PlayerJoined(function(player)
  name_owner(player)
  player:send_later(1.5, wire.NotifyClientObject { subject = player.zone.control, name = "SkyOff" })
end)

return scenery
