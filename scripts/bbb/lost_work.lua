-- Bringing back what a player built and no longer has: a model that was rebuilt or thrown away, an
-- autosave that was shelved, or a save that was refused. It costs what a save costs, unless a GM grants it.
local accounting = require "bbb.accounting"
local authority = require "gm.authority"
local bags = require "inventory.bags"
local codes = require "codes"
local limits = require "bbb.limits"
local moments = require "chat.moments"

local SHOWN = 10
local KINDS = { model = "model", unfinished = "unfinished build", rescue = "rescue copy" }

---@param reader Player
---@param builder Id
---@param page integer?
---@return boolean any
local function list(reader, builder, page)
  page = math.max(1, math.min(page or 1, 100))
  local all, first = world:lost_work(builder, page * SHOWN), (page - 1) * SHOWN + 1
  for i = first, #all do
    local work = all[i]
    local kind, built = KINDS[work.kind], moments.show(work.built)
    reader:tell(("%s: %s of %d bricks, built %s. %s"):format(work.id, kind, work.bricks, built, work.name))
  end
  if #all < first then
    reader:tell(page == 1 and "No work is lost." or "The list is not that long.")
  end
  return #all >= first
end

command("lost", {
  args = { "page:integer?" }, help = "Lists what you built and no longer have.",
}, function(player, args)
  if list(player, player.id, args.page) then
    player:tell "/recover ID brings one back."
  end
end)

---@param player Player
---@param id Id
local function recover(player, id)
  local draft = player:restore(id)
  limits.require_within(draft.build)
  accounting.pay_from_backpack(player, draft.build)
  player.bags.MODELS:add_all(draft, { reason = "brought back", loot = codes.loot.INVENTORY })
end

command("recover", {
  args = { "id:id" }, help = "Brings back something from /lost, for what a save costs.",
}, function(player, args)
  recover(player, args.id)
  player:tell "It is in your backpack."
end)

command("lostby", {
  gm = 8, args = { "name:character", "page:integer?" }, help = "Lists anybody's lost work.",
}, function(player, args)
  list(player, args.name.id, args.page)
end)

command("grant", {
  gm = authority.levels.grant, args = { "name:character", "id:id" },
  help = "Gives anybody their lost work back for nothing, now or at their next login.",
}, function(player, args)
  post(args.name, "WorkGranted", { id = args.id, by = player.id, by_name = player.name })
  player:tell(("%s gets it when they are next playing, and you will hear how it went."):format(args.name.name))
end)

---@param player Player
---@param grant { id: Id, by_name: string }
local function give_back(player, grant)
  local draft = player:restore(grant.id)
  bags.make_room(player.bags.MODELS, draft.build.model_count)
  player.bags.MODELS:add_all(draft, { reason = "GM grant from " .. grant.by_name, loot = codes.loot.MODERATION })
  player:tell(("%s has given you back something that you built."):format(grant.by_name))
end

on.WorkGranted(function(player, grant)
  local given, refusal = attempt(give_back, player, grant)
  post(grant.by, "Told", { player.name .. (given and " has it back." or " got nothing. " .. refusal.text) })
end)

on.ConsoleRecover(function(player, order)
  local by = order.by
  if by.id == player.id and by.gm_level < authority.levels.grant then
    recover(player, order.id)
  else
    authority.require_level(by, authority.levels.grant)
    give_back(player, { id = order.id, by_name = by.name })
  end
  by:tell(("It is in %s backpack."):format(by.id == player.id and "your" or player.name .. "'s"))
end)
