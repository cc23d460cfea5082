-- GM commands for items and coins, under the names that DarkflameServer's operators know.
local authority = require "gm.authority"
local bags = require "inventory.bags"
local codes = require "codes"

local GIFT = { reason = "GM gift", loot = codes.loot.MODERATION, flying = true }
local MOST_AT_ONCE, MOST_FOUND = 1000000, 20
local COINS, MOST_COINS_AT_ONCE = 0, 1000000000

---Refuses a gift that has been typed wrongly.
---@param lot integer
---@param count integer
---@return ItemKind
local function givable(lot, count)
  local kind = catalog.item(lot) or refuse(("No item has LOT %d."):format(lot))
  if kind.kind == "brick_built" or kind.kind == "assembly" then
    refuse(("%s has to be built."):format(kind.name))
  end
  if count < 1 or count > MOST_AT_ONCE then
    refuse(("The count is from 1 to %d."):format(MOST_AT_ONCE))
  end
  return kind
end

---@param player Player
---@param typed string A bag's name or number.
---@return Bag
local function bag_named(player, typed)
  for number = 0, 15 do
    local bag = player.bags[number] --[[@as Bag]]
    if bag.name == typed:upper() or tonumber(typed) == number then
      return bag
    end
  end
  return refuse "There is no such bag. Try ITEMS, BRICKS or MODELS."
end

command("give", {
  aliases = { "gmadditem" }, gm = authority.levels.give, args = { "lot:integer", "count:integer?" },
  help = "Puts items in your backpack.",
}, function(player, args)
  local count = args.count or 1
  local kind = givable(args.lot, count)
  player.bags[kind.bag]:add(args.lot, count, GIFT)
  player:tell(("You have %d more of %s."):format(count, kind.name))
end)

command("mailitem", {
  gm = 3, args = { "name:character", "lot:integer" },
  help = "Gives anybody an item, now or at their next login.",
}, function(player, args)
  local kind = givable(args.lot, 1)
  post(args.name, "GMGift", { lot = args.lot, from = player.name })
  player:tell(("%s is on its way to %s."):format(kind.name, args.name.name))
end)

on.GMGift(function(player, gift)
  bags.give(player, gift.lot, 1, { reason = "GM gift from " .. gift.from, loot = codes.loot.MODERATION })
  player:tell(("%s has sent you a gift."):format(gift.from))
end)

on.ConsoleGive(function(player, order)
  authority.require_level(order.by, authority.levels.give)
  local reason = "GM gift from " .. order.by.name
  local gift
  if order.lot ~= COINS then
    gift = ("%d of %s"):format(order.count, givable(order.lot, order.count).name)
    bags.give(player, order.lot, order.count, { reason = reason, loot = codes.loot.MODERATION })
  elseif order.count >= 1 and order.count <= MOST_COINS_AT_ONCE then
    gift = order.count == 1 and "a coin" or ("%d coins"):format(order.count)
    player:earn(order.count, reason)
  else
    refuse(("The count is from 1 to %d."):format(MOST_COINS_AT_ONCE))
  end
  if player.id ~= order.by.id then
    player:tell(("%s has given you %s."):format(order.by.name, gift))
  end
  order.by:tell(("%s has been given %s."):format(player.name, gift))
end)

command("lookup", { gm = 8, args = { "text:text" }, help = "Finds LOTs by name." }, function(player, args)
  local found = 0
  for _, kind in ipairs(catalog.items()) do
    if kind.name:lower():find(args.text:lower(), 1, true) then
      found = found + 1
      if found <= MOST_FOUND then
        player:tell(("%d: %s"):format(kind.lot, kind.name))
      end
    end
  end
  player:tell(("%d found."):format(found))
end)

command("setinventorysize", {
  aliases = { "setinvsize" }, gm = 8, args = { "slots:integer", "bag?" },
  help = "Resizes one of your bags; ITEMS if you name none.",
}, function(player, args)
  local bag = bag_named(player, args.bag or "ITEMS")
  bag:resize(math.max(0, math.min(args.slots, MOST_AT_ONCE)))
  player:tell(("%s has %d slots."):format(bag.name, bag.size))
end)

command("deleteinven", { gm = 8, args = { "bag" }, help = "Empties one of your bags." }, function(player, args)
  local bag = bag_named(player, args.bag)
  bag:use_up "deleted by a GM"
  player:tell(("%s is empty."):format(bag.name))
end)

---@param player Player
---@param change integer
local function change_coins(player, change)
  if change < 0 then
    player:pay(-change, "GM command")
  else
    player:earn(change, "GM command")
  end
  player:tell(("You have %d coins."):format(player.coins))
end

command("freemoney", {
  aliases = { "givemoney" }, gm = 8, args = { "coins:integer" }, help = "Gives you coins.",
}, function(player, args)
  change_coins(player, args.coins)
end)

command("setcurrency", { gm = 8, args = { "coins:integer" }, help = "Sets your coins." }, function(player, args)
  change_coins(player, math.max(0, args.coins) - player.coins)
end)

command("setrewardcode", {
  gm = 8, args = { "code:integer" }, help = "Gives you one of the client's reward codes, from your next login.",
}, function(player, args)
  if args.code < 0 or args.code > 63 then
    refuse "Reward codes run from 0 to 63."
  end
  player.state.reward_codes = player.state.reward_codes or {}
  player.state.reward_codes[args.code] = true
end)

on.PlayerArriving(function(player)
  for code in pairs(player.state.reward_codes or {}) do
    player:grant_reward_code(code)
  end
end)
