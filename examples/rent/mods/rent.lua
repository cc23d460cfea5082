-- Every property but a character's first costs rent, at the end of each period since it was claimed. One whose
-- owner cannot pay is made private until they do. Its models are left alone.
local codes = require "codes"

local rent = declare_rules("rent", { price = 100, days = 7 })
local PERIOD = rent.days * 24 * 3600

---@param zone Zone
---@return { paid_until: number, billed: boolean?, closed: boolean? }
local function lease_of(zone)
  zone.state.rent = zone.state.rent or { paid_until = zone.property.claimed }
  return zone.state.rent
end

---@param zone Zone
---@return integer
local function periods_owed(zone)
  return math.floor((now() - lease_of(zone).paid_until) / PERIOD)
end

---@param zone Zone
---@param periods integer
local function settle(zone, periods)
  zone.state.rent = { paid_until = lease_of(zone).paid_until + periods * PERIOD }
end

-- A timer runs only while its zone is loaded, so it only looks: the date says what is owed.
every("rent", 3600, function(zone)
  local property = zone.property
  if not property.owner or lease_of(zone).closed or periods_owed(zone) < 1 then
    return
  end
  -- The owner may be anywhere, so the bill goes by post. One who is offline is fetched to read it.
  if not lease_of(zone).billed then
    lease_of(zone).billed = true
    local bill = { property = property.id, map = property.map, name = zone.map.name, periods = periods_owed(zone) }
    post(property.owner, "rent.Due", bill)
  end
  zone:summon(property.owner)
end)

on["rent.Due"](function(owner, bill)
  local price = bill.map == owner.home_map and 0 or bill.periods * rent.price
  if owner.coins < price then
    owner:tell(("You cannot pay %d coins of rent on %s, so that plot is now private."):format(price, bill.name))
    post(bill.property, "rent.Unpaid")
    return
  end
  if price > 0 then
    owner:pay(price, "rent")
    owner:tell(("You paid %d coins of rent on %s."):format(price, bill.name))
  end
  post(bill.property, "rent.Paid", bill.periods)
end)

on["rent.Paid"](settle)

on["rent.Unpaid"](function(zone)
  lease_of(zone).closed = true
  zone.property:set_privacy(codes.privacy.PRIVATE)
end)

-- Opening it again pays all that is owed. If the owner still cannot, pay refuses, and it stays private.
after.SetPropertyAccess(function(player)
  local zone = player.zone
  if lease_of(zone).closed and zone.property.privacy ~= codes.privacy.PRIVATE then
    local periods = periods_owed(zone)
    player:pay(periods * rent.price, "rent")
    settle(zone, periods)
  end
end)
