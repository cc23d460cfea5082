-- What is stored about houses beside their plans and stockpiles. Reading writes nothing, so that a character who is
-- playing elsewhere can look, and so that nobody pays for a house that they do not have.
local records = {}

---@alias Counts table<integer, integer> So many of each LOT.

---@class Terms What a project costs, as it was when it was committed.
---@field bill Counts
---@field salvage Counts
---@field permit? boolean Whether a permit was used for it.

---@class BoughtHouse
---@field plan string Packed.
---@field hits integer[]

---@class SiteRecord
---@field terms? Terms
---@field hits? table<string, integer> Of the damaged pieces, by key.
---@field co_builders? { id: Id, name: string }[]
---@field price? integer While the house is for sale.
---@field bought? BoughtHouse[] Those that wait for the lot.

---@class BuilderRecord
---@field granted? boolean
---@field permits? integer
---@field lots? table<integer, { property: Id, wants: Counts }> Those in use, by map, with what waits there.

---@param zone Zone
---@return SiteRecord
function records.site(zone)
  return zone.state.house or {}
end

---@param zone Zone
---@return SiteRecord
function records.change_site(zone)
  zone.property.house:note_change()
  zone.state.house = zone.state.house or {}
  return zone.state.house
end

---@param player Player
---@return BuilderRecord
function records.builder(player)
  return player.state.house or {}
end

---@param player Player
---@return BuilderRecord
function records.change_builder(player)
  player.state.house = player.state.house or {}
  return player.state.house
end

return records
