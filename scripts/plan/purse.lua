-- Paying for building. Each character has one grant, which is paid out when they first buy something.
local records = require "plan.records"
local rules = require "rules"

local purse = {}

---@param player Player
---@return integer
local function grant_owed(player)
  return records.builder(player).granted and 0 or rules.plan.grant
end

---What a player can spend.
---@param player Player
---@return integer
function purse.coins(player)
  return player.coins + grant_owed(player)
end

---@param player Player
---@param coins integer
---@param reason string
function purse.pay(player, coins, reason)
  if coins > purse.coins(player) then
    refuse(("That costs %d coins, and you have %d."):format(coins, purse.coins(player)))
  end
  if grant_owed(player) > 0 then
    player:earn(grant_owed(player), "building grant")
    records.change_builder(player).granted = true
  end
  player:pay(coins, reason)
end

return purse
