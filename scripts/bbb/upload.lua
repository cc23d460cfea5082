-- A model file that the operator has imported goes into the backpack as one model, and costs nothing.
local bags = require "inventory.bags"
local codes = require "codes"

---@param player Player
---@param build Build
---@param name string
local function receive(player, build, name)
  local draft = player:create(build)
  bags.make_room(player.bags.MODELS, 1)
  local items = player.bags.MODELS:add_all(draft, { reason = "uploaded", loot = codes.loot.MODERATION })
  items[1]:describe(name, "")
end

on.BuildUploaded(function(player, event)
  local taken, refusal = attempt(receive, player, event.build, event.name)
  if taken then
    player:tell(("%s is in your backpack."):format(event.name))
  else
    player:tell(("%s was turned away. %s"):format(event.name, refusal.text))
    log.warn(("the upload %q for %s was refused: %s"):format(event.name, player.name, refusal.text))
  end
end)
