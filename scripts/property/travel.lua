-- Getting to a property by chat command.
local access = require "property.access"

local travel = {}

---Finds a map by its number or its name.
---@param wanted string
---@return Map
function travel.map_named(wanted)
  local names = {}
  for _, map in ipairs(catalog.maps()) do
    if tostring(map.id) == wanted or map.name:lower() == wanted:lower() then
      return map
    end
    table.insert(names, ("%s (%d)"):format(map.name, map.id))
  end
  return refuse("The maps are " .. table.concat(names, ", ") .. ".")
end

local home = { args = { "map:text?" }, help = "Takes you to your own property, on any map." }

command("home", home, function(player, args)
  if args.map then
    player:transfer(travel.map_named(args.map).id, player.clone)
  else
    player:go_home()
  end
end)

local visit = { args = { "name", "map:text?" }, help = "Takes you to somebody's property." }

command("visit", visit, function(player, args)
  local owner = world:character(args.name) or refuse "Nobody has that name."
  local map = args.map and travel.map_named(args.map).id

  local why_not = ("%s has no property there."):format(owner.name)
  for _, property in ipairs(world:properties { owner = owner.id, map = map, viewer = player.id }) do
    local welcome, refusal = attempt(access.require_welcome, player, property, property.is_friend)
    if welcome then
      return player:transfer(property.map, property.clone)
    end
    why_not = refusal.text
  end
  refuse(why_not)
end)

return travel
