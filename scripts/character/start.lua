-- A new character starts with a backpack to build from, on a property of their own.
local bags = require "inventory.bags"
local claim = require "property.claim"
local rules = require "rules"

on.CharacterCreated(function(player)
  for name, slots in pairs(rules.bags.slots) do
    player.bags[name]:resize(slots)
  end

  player:earn(rules.character.coins, "starter kit")
  for _, brick in ipairs(catalog.items "brick") do
    bags.give(player, brick.lot, rules.character.bricks, "starter kit")
  end
  for lot, count in pairs(rules.character.items) do
    if catalog.item(lot) then
      bags.give(player, lot, count, "starter kit")
    end
  end

  local property = player.zone.property
  if property.clone == player.clone and not property.owner then
    claim.take(player)
  end
end)
