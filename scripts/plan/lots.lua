-- The lot: the rectangle of a property on which its house stands. The street is on its south side, towards +z.
local rules = require "rules"

local lots = {}

local STUD = 0.8
-- How far a lot keeps from the spawn point and the fixtures, and in how many steps it looks for a place.
local CLEARANCE, STEPS = 8, 12
-- The vendor is left out, since it is gone once the property is claimed.
local FIXTURES = { "plaque", "launch_pad", "rocket_area", "car_area" }

---What the rules say of this map's lot in particular. Any key may be left out, which reading it plainly would refuse.
---@param zone Zone
---@param key "w"|"h"|"origin"
---@return any
local function set_for_map(zone, key)
  return rawget(rules.plan.lots[zone.map.id] or {}, key)
end

---@param zone Zone
---@return integer w
---@return integer h
function lots.size(zone)
  return set_for_map(zone, "w") or rules.plan.lot.w, set_for_map(zone, "h") or rules.plan.lot.h
end

---@alias Plot { x: number, y: number, z: number, wide: number, deep: number }

---@param plot Plot
---@param points Vec3[]
---@param margin number
---@return boolean
local function covers_any(plot, points, margin)
  for _, at in ipairs(points) do
    if math.abs(at.x - plot.x) < plot.wide / 2 + margin and math.abs(at.z - plot.z) < plot.deep / 2 + margin then
      return true
    end
  end
  return false
end

---@param plot Plot
---@param property Property
---@param boundary Vec3[]
---@return boolean
local function is_inside(plot, property, boundary)
  for east = -0.5, 0.5, 0.5 do
    for south = -0.5, 0.5, 0.5 do
      if not property:contains { plot.x + east * plot.wide, plot.y, plot.z + south * plot.deep } then
        return false
      end
    end
  end
  return not covers_any(plot, boundary, 0)
end

---The middle of the boundary, or with none the ground just north of the spawn point.
---@param map Map
---@param wide number
---@param deep number
---@return Plot
---@return number reach How far from there a lot may be.
local function first_choice(map, wide, deep)
  local boundary, spawn = map.boundary, map.spawn
  if #boundary < 3 then
    local north = spawn.z - CLEARANCE - STUD - deep / 2
    return { x = spawn.x, y = spawn.y, z = north, wide = wide, deep = deep }, wide + deep
  end
  local low, high = {}, {}
  for _, corner in ipairs(boundary) do
    for _, axis in ipairs { "x", "y", "z" } do
      low[axis] = math.min(low[axis] or math.huge, corner[axis])
      high[axis] = math.max(high[axis] or -math.huge, corner[axis])
    end
  end
  local middle = { x = (low.x + high.x) / 2, y = low.y, z = (low.z + high.z) / 2, wide = wide, deep = deep }
  return middle, math.max(high.x - low.x, high.z - low.z) / 2
end

---The nearest place to the first choice that is inside the boundary and in nobody's way; failing that, only inside.
---@param zone Zone
---@return Plot
local function find_plot(zone)
  local w, h = lots.size(zone)
  local first, reach = first_choice(zone.map, w * plans.tile_size(), h * plans.tile_size())
  local boundary, in_use, inside = zone.map.boundary, { zone.map.spawn }, nil
  for _, role in ipairs(FIXTURES) do
    local fixture = zone:fixture(role)
    in_use[#in_use + 1] = fixture and fixture.position
  end
  for ring = 0, STEPS do
    for south = -ring, ring do
      for east = -ring, ring, math.abs(south) == ring and 1 or 2 * ring do
        local x, z = first.x + east * reach / STEPS, first.z + south * reach / STEPS
        local plot = { x = x, y = first.y, z = z, wide = first.wide, deep = first.deep }
        if is_inside(plot, zone.property, boundary) then
          if not covers_any(plot, in_use, CLEARANCE) then
            return plot
          end
          inside = inside or plot
        end
      end
    end
  end
  return inside or first
end

---Where the lot's north-west corner is.
---@param zone Zone
---@return Vec3
function lots.origin(zone)
  if set_for_map(zone, "origin") then
    return set_for_map(zone, "origin")
  end
  local plot = find_plot(zone)
  local function on_a_stud(at) return math.floor(at / STUD + 0.5) * STUD end
  return { x = on_a_stud(plot.x - plot.wide / 2), y = plot.y, z = on_a_stud(plot.z - plot.deep / 2) }
end

return lots
