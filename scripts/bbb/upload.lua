-- A model file goes into the backpack as one model. One that the operator has imported costs nothing.
-- One that a player uploads in the console is held to the rules, and costs what a save costs.
local accounting = require "bbb.accounting"
local bags = require "inventory.bags"
local codes = require "codes"
local labels = require "property.labels"
local rules = require "rules"

local DAY = 24 * 3600

---@param player Player
---@param build Build
---@param name string
---@param how Change
local function stow(player, build, name, how)
  local items = player.bags.MODELS:add_all(player:create(build), how)
  items[1]:describe(name, "")
end

---@param player Player
---@param build Build
---@param name string
local function receive(player, build, name)
  bags.make_room(player.bags.MODELS, 1)
  stow(player, build, name, { reason = "uploaded", loot = codes.loot.MODERATION })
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

---A model that is thrown away stays stored as lost work, so a full backpack alone would bound nothing.
---@param player Player
local function count_upload(player)
  local today, latest = math.floor(now() / DAY), player.state.uploads
  local count = latest and latest.day == today and latest.count or 0
  if count >= rules.upload.max_per_day then
    refuse(("You have had today's uploads, of which there are %d."):format(rules.upload.max_per_day))
  end
  player.state.uploads = { day = today, count = count + 1 }
end

on.ConsoleUpload(function(player, order)
  if not rules.upload.allowed then
    refuse "This server takes no uploads."
  elseif order.by.id ~= player.id then
    refuse "A file can only be uploaded into your own backpack."
  end
  local name = labels.tidied(order.name, "name", rules.property.max_name)
  count_upload(player)
  stow(player, order.build, name, { reason = "uploaded", loot = codes.loot.INVENTORY })
  accounting.pay_from_backpack(player, order.build)
  order.by:tell(("%s is in your backpack."):format(name ~= "" and name or "The model"))
end)
