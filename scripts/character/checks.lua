-- Rules that have the right type and still could not work are refused as the scripts load,
-- and not when the next player is created.
local defaults = require "defaults"
local rules = require "rules"

---@param name string
---@param value number
---@param most integer
local function check_count(name, value, most)
  if value < 0 or value > most or value % 1 ~= 0 then
    error(("rules.lua: %s must be a whole number from 0 to %d"):format(name, most), 0)
  end
end

check_count("character.coins", rules.character.coins, 1e12)
check_count("character.bricks", rules.character.bricks, 1e9)

for lot, count in pairs(rules.character.items) do
  local kind = lot % 1 == 0 and catalog.item(lot)
  if kind and kind.kind ~= "brick_built" and kind.kind ~= "assembly" then
    check_count(("character.items[%d]"):format(lot), count, math.min(1e9, 100 * kind.stack))
  elseif kind or not defaults.character.items[lot] then -- a game client may lack some of the default kit
    error(("rules.lua: character.items has LOT %s, which is no item that can be given"):format(lot), 0)
  end
end

for name, slots in pairs(rules.bags.slots) do
  check_count("bags.slots." .. name, slots, 4096)
end
check_count("bags.grow_by", rules.bags.grow_by, 4096)
