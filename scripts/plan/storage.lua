-- The house's chest keeps the owner's things. The site's crate holds what has come back, and can only be emptied.
local goods = require "plan.goods"
local records = require "plan.records"
local roles = require "plan.roles"
local rules = require "rules"

local storage = {}

local kept = {}
for _, lot in ipairs(rules.bags.kept) do
  kept[lot] = true
end

---@param house House
---@param from Stockpile
---@param reason string
function storage.to_crate(house, from, reason)
  for _, item in ipairs(from.contents) do
    from:move(item.lot, item.count, house.crate, reason)
  end
end

---@param owner Player
---@param items ItemCount[]
function storage.put(owner, items)
  roles.require_owner(owner)
  local house = owner.zone.property.house
  if not (house.built and house.built.has_chest) or records.site(owner.zone).price then
    refuse "You have no chest here."
  end
  for _, item in ipairs(goods.asked_for(items)) do
    if kept[item.lot] then
      refuse(("%s stays with you."):format(goods.name(item.lot)))
    end
    local is_new = house.chest:count(item.lot) == 0
    house.chest:take_in(item.lot, item.count, goods.bag(owner, item.lot), "put in chest")
    if is_new and #house.chest.contents > rules.plan.chest_kinds then
      refuse(("The chest holds %d kinds of thing at most."):format(rules.plan.chest_kinds))
    end
  end
end

---@param owner Player
---@param which "chest"|"crate"
---@param items ItemCount[] With none, everything that a bag can hold.
function storage.take(owner, which, items)
  roles.require_owner(owner)
  local from, everything = owner.zone.property.house[which], #items == 0
  for _, item in ipairs(everything and from.contents or goods.asked_for(items)) do
    if catalog.item(item.lot) or not everything then
      from:move(item.lot, item.count, goods.bag(owner, item.lot), "taken from " .. which)
    end
  end
end

return storage
