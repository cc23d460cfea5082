-- Furniture never stays in a bag. Each character has one stock of it, and their houses are furnished from that.
-- A piece that the stock lacks waits, and appears when the stock gets one.
--
-- An action reaches one property. So a house tells its owner what it waits for, and an owner who is somewhere else
-- sends it by post. What a house has no use for goes back the same way.
local goods = require "plan.goods"
local models = require "property.models"
local records = require "plan.records"

local stock = {}

local POSTED = "furniture posted"

---The furniture that the house here waits for. One that is for sale stays bare.
---@param zone Zone
---@return Counts
function stock.wanted(zone)
  local wants = {}
  for _, piece in ipairs(records.site(zone).price and {} or zone.property.house.furniture) do
    if not piece.stands and piece.lot ~= 0 then
      wants[piece.lot] = (wants[piece.lot] or 0) + 1
    end
  end
  return wants
end

---@alias LotNews { map: integer, property: Id, in_use: boolean, wants: Counts }

---@param owner Player
---@param news LotNews
local function note(owner, news)
  local builder = records.change_builder(owner)
  builder.lots = builder.lots or {}
  builder.lots[news.map] = news.in_use and { property = news.property, wants = news.wants } or nil
end

---Sends the owner's other houses what they wait for.
---@param owner Player
local function supply_others(owner)
  for _, site in pairs(records.builder(owner).lots or {}) do
    local parcel = {}
    for _, want in ipairs(site.property ~= owner.zone.property.id and goods.listed(site.wants) or {}) do
      local count = math.min(want.count, owner.stock:count(want.lot))
      if count > 0 then
        owner.stock:use_up(want.lot, count, POSTED)
        site.wants[want.lot] = count < want.count and want.count - count or nil
        parcel[#parcel + 1] = { lot = want.lot, count = count }
      end
    end
    if #parcel > 0 then
      post(site.property, "plan.FurnitureSent", parcel)
    end
  end
end

---@param player Player
---@param owner? Player
local function furnish(player, owner)
  local house = player.zone.property.house
  if house:furnish(player, house.spare) + (owner and house:furnish(player, owner.stock) or 0) > 0 then
    models.announce(player.zone)
  end
end

---Stands what the house here waits for, gives the owner what is left over, and lets them know how the lot stands.
---Furniture that a rule refuses stays in the stock, and is tried again when the owner comes.
---@param player Player Anybody who is here.
function stock.settle(player)
  local zone, property = player.zone, player.zone.property
  local house, site, owner_id = property.house, records.site(zone), property.owner --[[@as Id]]
  local owner = zone:player(owner_id)
  local allowed, refusal = true, nil
  if not site.price then
    allowed, refusal = attempt(furnish, player, owner)
  end
  if not allowed then
    player:tell("The furniture has to wait. " .. refusal.text)
  end

  local spare = house.spare.contents
  local news = {
    map = property.map, property = property.id, wants = allowed and stock.wanted(zone) or {},
    in_use = house.built ~= nil or site.terms ~= nil or site.bought ~= nil,
  }
  for _, piece in ipairs(spare) do
    if owner then
      house.spare:move(piece.lot, piece.count, owner.stock, "back in stock")
    else
      house.spare:use_up(piece.lot, piece.count, POSTED)
    end
  end
  if owner then
    note(owner, news)
    supply_others(owner)
  else
    post(owner_id, "plan.LotChanged", { news = news, returned = spare })
  end
end

---For after anything has been put in a player's stock. The house that they are at comes first.
---@param player Player
function stock.gained(player)
  if player.zone.property.owner == player.id and player.zone.property.house.built then
    stock.settle(player)
  else
    supply_others(player)
  end
end

on["plan.LotChanged"](function(owner, sent)
  for _, piece in ipairs(sent.returned) do
    owner.stock:add(piece.lot, piece.count, POSTED)
  end
  if owner.zone.property.id == sent.news.property then
    return stock.settle(owner) -- they have overtaken the news
  end
  note(owner, sent.news)
  stock.gained(owner)
end)

-- With nobody here to see it, it is stood when the next one comes.
on["plan.FurnitureSent"](function(zone, parcel)
  for _, piece in ipairs(parcel) do
    zone.property.house.spare:add(piece.lot, piece.count, POSTED)
  end
  if zone.players[1] then
    stock.settle(zone.players[1])
  end
end)

---@param player Player
---@param lot integer
---@return boolean any
local function unpack_bag(player, lot)
  local count = goods.carried(player, lot)
  if count > 0 then
    player.stock:take_in(lot, count, goods.bag(player, lot), "put in stock")
  end
  return count > 0
end

---Moves any furniture that is in a player's bags to their stock.
---@param player Player
function stock.sweep(player)
  local any = false
  for _, kind in ipairs(goods.all_furniture) do
    any = unpack_bag(player, kind.lot) or any
  end
  if any then
    stock.gained(player)
  end
end

on.ItemsGained(function(player, event)
  for _, lot in ipairs(event.lots) do
    if goods.furniture(lot) then
      return stock.sweep(player)
    end
  end
end)

return stock
