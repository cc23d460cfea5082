-- GM commands for getting about, and for what stands on a property.
local bags = require "inventory.bags"
local models = require "property.models"
local travel = require "property.travel"

command("testmap", {
  aliases = { "tm" }, gm = 1, args = { "map", "clone:integer?" },
  help = "Takes you to any property, even a private one.",
}, function(player, args)
  local map, clone = travel.map_named(args.map).id, args.clone or player.clone
  if clone < 1 or clone >= 2 ^ 31 then
    refuse "A clone is the number of a character's properties, from 1."
  end
  player.state.gm_pass = clone
  player:transfer(map, clone)
end)

command("leave-zone", { aliases = { "leavezone" }, help = "Takes you home." }, function(player)
  player:go_home()
end)

command("instanceinfo", { help = "Says which property this is." }, function(player)
  local zone = player.zone
  player:tell(("%s (map %d), clone %d: %d playing, %d models."):format(
    zone.map.name, zone.map.id, zone.property.clone, #zone.players, zone.property.model_count))
end)

command("pos", { gm = 8, help = "Says where you are." }, function(player)
  local at = player.position
  player:tell(("%.2f, %.2f, %.2f"):format(at.x, at.y, at.z))
end)

command("rot", { gm = 8, help = "Says which way you face, as w, x, y, z." }, function(player)
  local turn = player.rotation
  player:tell(("%.3f, %.3f, %.3f, %.3f"):format(turn.w, turn.x, turn.y, turn.z))
end)

local FARTHEST = 100000

command("teleport", {
  aliases = { "tele", "tp" }, gm = 8, args = { "x:number", "y:number", "z:number?" },
  help = "Moves you. With two numbers they are x and z, at your height.",
}, function(player, args)
  local to = args.z and { args.x, args.y, args.z } or { args.x, player.position.y, args.y }
  if math.max(math.abs(to[1]), math.abs(to[2]), math.abs(to[3])) > FARTHEST then
    refuse "That is off the map."
  end
  player:send(wire.Teleport { pos = to, bIgnoreY = not args.z })
end)

command("setflag", {
  gm = 8, args = { "flag:integer", "on:boolean?" }, help = "Sets or clears one of your client's flags.",
}, function(player, args)
  if args.flag < 0 or args.flag >= 2 ^ 31 then
    refuse "There is no such flag."
  end
  player:set_flag(args.flag, args.on ~= false)
  player:send(wire.NotifyClientFlagChange { iFlagID = args.flag, bFlag = args.on ~= false })
end)

command("spawn", {
  gm = 8, args = { "lot:integer" }, help = "Stands a premade model where you are.",
}, function(player, args)
  local kind = catalog.item(args.lot)
  if not kind or kind.kind ~= "premade" then
    refuse "That is not a premade model."
  end
  player.zone.property:place(player.bags.TEMP_ITEMS:add(args.lot, 1, "GM spawn"), player.position)
  models.announce(player.zone)
end)

command("despawn", {
  gm = 8, args = { "id:id" },
  help = "Takes a model off this property: to whoever placed it if they are here, or else to you.",
}, function(player, args)
  local model = player.zone.property:model(args.id) or refuse "That model is not here."
  local keeper = player.zone:player(model.placed_by) or player
  bags.make_room(keeper.bags.MODELS, 1)
  model:pick_up(keeper.bags.MODELS, "GM despawn")
  models.announce(player.zone)
end)

command("inspect", { gm = 8, help = "Describes the model nearest to you." }, function(player)
  local from, nearest, least = player.position, nil, math.huge
  for _, model in ipairs(player.zone.property.models) do
    local at = model.position
    local distance = (at.x - from.x) ^ 2 + (at.y - from.y) ^ 2 + (at.z - from.z) ^ 2
    if distance < least then
      nearest, least = model, distance
    end
  end
  if not nearest then
    return refuse "No model stands here."
  end
  local blueprint = nearest.blueprint and " in blueprint " .. nearest.blueprint.id or ""
  player:tell(("Model %s: LOT %d, %d bricks%s, placed by %s, %.1f away."):format(
    nearest.id, nearest.lot, nearest.bricks, blueprint, nearest.placed_by, math.sqrt(least)))
end)
