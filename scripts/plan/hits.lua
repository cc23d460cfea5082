-- Each piece of a standing house has hits, which only mods and GMs change. They count towards its salvage.
local records = require "plan.records"

local hits = { FULL = 100 }

---@param zone Zone
---@param key string A piece's, such as "0/north/3/4".
---@return integer
function hits.left(zone, key)
  local damaged = records.site(zone).hits
  return damaged and damaged[key] or hits.FULL
end

---@param zone Zone
---@param key string
---@param left integer
local function store(zone, key, left)
  local site = records.change_site(zone)
  site.hits = site.hits or {}
  site.hits[key] = left < hits.FULL and left or nil
end

---Sets the hits of one piece, of a group such as "0/north", or of "all".
---@param zone Zone
---@param which string
---@param left integer
---@return integer pieces
function hits.set(zone, which, left)
  if left < 0 or left > hits.FULL or left % 1 ~= 0 then
    refuse(("A piece has from 0 to %d hits."):format(hits.FULL))
  end
  local keys = hits.pieces(zone, which)
  for _, key in ipairs(keys) do
    store(zone, key, left)
  end
  return #keys
end

---@param zone Zone
---@param which string As for `hits.set`.
---@return string[] keys
function hits.pieces(zone, which)
  local built = zone.property.house.built or refuse "No house stands here."
  local keys = {}
  for _, key in ipairs(built.piece_keys) do
    if which == "all" or key == which or key:sub(1, #which + 1) == which .. "/" then
      keys[#keys + 1] = key
    end
  end
  return #keys > 0 and keys or refuse "The house has no such piece. A key is STOREY/LAYER/X/Y, such as 0/north/3/4."
end

---A piece that a plan keeps, keeps its damage. The others' is forgotten.
---@param zone Zone
---@param plan Plan
function hits.carry_over(zone, plan)
  local damaged = records.site(zone).hits
  if damaged and next(damaged) then
    for _, piece in ipairs(plan:change_from(zone.property.house.built).removed) do
      damaged[piece.key] = nil
    end
  end
end

---The standing pieces' hits in order, which is short enough for a post.
---@param zone Zone
---@return integer[]
function hits.pack(zone)
  local list = {}
  for i, key in ipairs(hits.pieces(zone, "all")) do
    list[i] = hits.left(zone, key)
  end
  return list
end

---@param zone Zone
---@param list integer[]
function hits.unpack(zone, list)
  for i, key in ipairs(hits.pieces(zone, "all")) do
    store(zone, key, list[i] or hits.FULL)
  end
end

return hits
