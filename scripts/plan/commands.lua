-- /house does in chat all that the plan requests do, but for drawing. It is about the property where it is typed.
local access = require "property.access"
local drafts = require "plan.drafts"
local goods = require "plan.goods"
local lines = require "plan.lines"
local permits = require "plan.permits"
local project = require "plan.project"
local roles = require "plan.roles"
local sales = require "plan.sales"
local sets = require "plan.catalog"
local storage = require "plan.storage"
local store = require "plan.store"
local templates = require "plan.templates"
local upkeep = require "plan.upkeep"

-- In seconds: the pause that a command earns, and how much of that a player can owe before they have to wait.
-- Listing the templates builds every one of them, to count its bricks.
local PAUSE, LISTING_PAUSE, MOST_OWED = 0.5, 5, 30

local subcommands, in_order = {}, {}

---@param usage string Its name, then a word for each argument, in brackets if it can be left out.
---@param help string
---@param run fun(player: Player, ...: string)
local function subcommand(usage, help, run)
  local _, most = usage:gsub(" ", "")
  local _, optional = usage:gsub("%[", "")
  table.insert(in_order, { usage = "/house " .. usage, help = help, run = run, least = most - optional, most = most })
  subcommands[usage:match "^%S+"] = in_order[#in_order]
end

---@param word? string
---@param default? integer
---@return integer
local function whole(word, default)
  if not word then
    return default --[[@as integer]]
  end
  if #word > 9 or not word:match "^%d+$" then
    refuse(("%s is not a whole number of up to 9 digits."):format(word:sub(1, 40)))
  end
  return tonumber(word) --[[@as integer]]
end

---@param word string A piece of furniture's name, or a LOT.
---@param count? string
---@return ItemCount[]
local function items_named(word, count)
  local furniture = sets.furniture[word]
  if not furniture and not word:match "^%d+$" then
    refuse "Name a LOT, or a piece of furniture as /house store lists it."
  end
  return { { lot = furniture and furniture.lot or whole(word), count = whole(count, 1) } }
end

---@param player Player
---@param raised boolean
local function tell_outcome(player, raised)
  if raised then
    player:tell "The house stands as planned."
  else
    lines.progress(player)
  end
  lines.loose_ends(player)
end

subcommand("templates [STYLE] [SEED]", "Lists the houses that fit this lot.", function(player, style, seed)
  roles.require_builder(player)
  local entries = {}
  for i, template in ipairs(templates.list(player.zone, style, whole(seed, 0))) do
    entries[i] = ("%s (%d bricks)"):format(template.kind, template.bricks)
  end
  lines.list(player, "Templates", #entries > 0 and entries or { "none fits this lot" })
  lines.list(player, "Styles", templates.styles)
end)

subcommand("build KIND [STYLE] [SEED]", "Commits a template.", function(player, kind, style, seed)
  roles.require_owner(player)
  tell_outcome(player, project.commit(player, templates.get(player.zone, kind, style, whole(seed, 0))))
end)

subcommand("draft", "Checks the saved draft.", function(player)
  lines.draft(player, drafts.report(player, drafts.current(player)))
end)

subcommand("commit REVISION", "Commits the saved draft.", function(player, revision)
  roles.require_owner(player)
  local draft = drafts.as_seen(player, whole(revision))
  if draft.is_empty then
    refuse "The draft is empty. To take the house down, there is /house demolish."
  end
  tell_outcome(player, project.commit(player, draft))
end)

subcommand("due", "Lists the materials that are due.", function(player)
  project.terms(player.zone)
  lines.due(player)
  lines.progress(player)
end)

subcommand("deliver [LOT] [COUNT]", "Hands in what is due.", function(player, lot, count)
  local raised, delivered = project.deliver(player, lot and items_named(lot, count or "1000000") or {})
  player:tell(("You have delivered %d bricks."):format(delivered))
  tell_outcome(player, raised)
end)

subcommand("cancel", "Gives the project up. What was delivered goes into the crate.", function(player)
  project.cancel(player)
  player:tell "The project is cancelled."
  lines.loose_ends(player)
end)

subcommand("demolish [yes]", "Takes the house down.", function(player, sure)
  if sure ~= "yes" then
    refuse "No materials come back from a house that is taken down. /house demolish yes goes ahead."
  end
  project.demolish(player)
  player:tell "The house is gone."
  lines.loose_ends(player)
end)

subcommand("store", "Lists prices, your furniture, and houses for sale.", lines.store)

subcommand("buy missing|furniture|permit|ITEM [COUNT]", "Buys the materials or the furniture that this house lacks, "
  .. "a permit, or an item.", function(player, what, count)
  if what == "permit" then
    permits.buy(player)
    return player:tell "You have a permit."
  end
  local coins
  if what == "missing" then
    coins = store.buy_missing(player)
  elseif what == "furniture" then
    coins = store.buy_waiting(player)
  else
    coins = store.buy(player, items_named(what, count))
  end
  player:tell(("That cost %d coins."):format(coins))
end)

subcommand("sell ITEM [COUNT]", "Sells furniture from your stock.", function(player, item, count)
  player:tell(("That fetched %d coins."):format(store.sell(player, items_named(item, count))))
end)

subcommand("craft [ITEM] [COUNT]", "Makes furniture, or lists the recipes.", function(player, item, count)
  if not item then
    return lines.recipes(player)
  end
  local items = items_named(item, count)
  store.craft(player, items)
  player:tell(("You have crafted %d %s."):format(items[1].count, goods.name(items[1].lot)))
end)

---@param which "chest"|"crate"
local function storing(which)
  return function(player, action, lot, count)
    roles.require_owner(player)
    if action == "take" then
      storage.take(player, which, lot and items_named(lot, count) or {})
    elseif action == "put" and lot and which == "chest" then
      storage.put(player, items_named(lot, count))
    elseif action then
      refuse("Usage: " .. subcommands[which].usage)
    end
    lines.stored(player, which)
  end
end

subcommand("crate [take] [LOT] [COUNT]", "Looks in the crate, or takes from it.", storing "crate")
subcommand("chest [put|take] [LOT] [COUNT]", "Looks in the chest, or uses it.", storing "chest")

subcommand("builders [add|remove] [NAME]", "Lists or changes who may draw here.", function(player, action, name)
  roles.require_builder(player)
  if name and (action == "add" or action == "remove") then
    roles.set_co_builder(player, name, action == "add")
  elseif action then
    refuse("Usage: " .. subcommands.builders.usage)
  end
  local names = roles.co_builders(player.zone)
  lines.list(player, "Co-builders", #names > 0 and names or { "none" })
end)

subcommand("release [yes]", "Moves you out, and puts the house up for sale.", function(player, sure)
  roles.require_owner(player)
  if sure ~= "yes" then
    refuse "Any visitor can then buy the house, and you get nothing for it. /house release yes goes ahead."
  end
  player:tell(("The house is for sale for %d coins. Until it is sold, /house movein takes it back."):format(
    sales.offer(player)))
  lines.loose_ends(player)
end)

subcommand("movein [PRICE]", "Buys the house that is for sale here, or takes your own back.", function(player, price)
  if access.owns(player) then
    sales.withdraw(player)
    return player:tell "The house is yours again."
  end
  if not price then
    refuse(("/house movein %d pays that many coins for it."):format(sales.price(player.zone)))
  end
  sales.buy(player, whole(price))
  player:tell(("The house has moved to your own lot: /home %d."):format(player.zone.map.id))
end)

subcommand("help", "Lists these.", function(player)
  for _, entry in ipairs(in_order) do
    player:tell(entry.usage .. " - " .. entry.help)
  end
end)

---@param player Player
---@param name? string
---@param words string[]
local function obey(player, name, words)
  upkeep.run(player)
  if not name then
    return lines.status(player)
  end
  local chosen = subcommands[name] or refuse "/house help lists what can follow /house."
  if #words < chosen.least or #words > chosen.most then
    refuse("Usage: " .. chosen.usage)
  end
  chosen.run(player, unpack(words))
end

local options = { args = { "what:text?" }, help = "Plans and builds a house here. /house help says how." }

command("house", options, function(player, args)
  local words = {}
  for word in (args.what or ""):gmatch "%S+" do
    words[#words + 1] = word
  end
  local name = words[1] and table.remove(words, 1):lower()

  local rested = math.max(now(), player.session.house_rested or 0)
  if rested - now() >= MOST_OWED then
    refuse "Wait a moment before the next /house."
  end
  player.session.house_rested = rested + (name == "templates" and LISTING_PAUSE or PAUSE)
  local done, refusal = attempt(obey, player, name, words) -- a refusal must not undo the pause
  if not done then
    player:tell(refusal.text)
  end
end)
