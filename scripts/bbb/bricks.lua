-- Each brick that a builder takes from the backpack, or puts back.
local access = require "property.access"
local accounting = require "bbb.accounting"
local codes = require "codes"

-- The client has taken the bricks out of its own bag already. Any that are not moved are given back to it.
on.MoveInventoryBatch(function(player, msg)
  local from, to = player.bags[msg.srcBag], player.bags[msg.dstBag]
  local backpack, in_use = player.bags.BRICKS, player.bags.BRICKS_IN_BBB
  local count = msg.count

  if from == backpack and to == in_use then
    access.require_builder(player)
    accounting.build(player)
    if msg.bAllowPartial then
      count = math.min(count, backpack:count(msg.moveLOT))
    end
  elseif from == in_use and to == backpack then
    -- Without exact accounting, a brick off an opened model was never in the bag.
    count = math.min(count, in_use:count(msg.moveLOT))
  else
    return refuse "That does not go there."
  end

  ---@cast from Bag
  ---@cast to Bag
  from:move(msg.moveLOT, count, to, { reason = "building", loot = codes.loot.RELOCATE })
end)
