-- What the specs of houses share: a small plan, and the steps from a draft to a house.
local t = { BED = 100101, CHAIR = 100105, STOOL = 100106, PLANT = 100118, BRICK = 31, PUBLIC = 2 }

-- One room of 4 by 3 tiles, with a door to the south and the chest in a corner.
-- Its options are walls, floor, furniture (names, stood along the north wall), chest (a tile), no_door, w and h.
function t.hut(options)
  options = options or {}
  local foundation, floors, edges, furniture = {}, {}, {}, {}
  local function wall(x, y, side)
    local kind = x == 3 and y == 5 and not options.no_door and "door" or "wall"
    edges[#edges + 1] = { x = x, y = y, side = side, kind = kind, set = options.walls or "stone" }
  end
  for y = 2, 4 do
    wall(2, y, "west")
    wall(6, y, "west")
    for x = 2, 5 do
      foundation[#foundation + 1] = { x = x, y = y }
      floors[#floors + 1] = { x = x, y = y, set = options.floor or "plank" }
    end
  end
  for x = 2, 5 do
    wall(x, 2, "north")
    wall(x, 5, "north")
  end
  for i, item in ipairs(options.furniture or {}) do
    furniture[i] = item and { storey = 0, x = 6 - i, y = 2, item = item, facing = "south" }
  end
  local chest = options.chest or { 2, 2 }
  return json.encode {
    version = 1, w = options.w or 16, h = options.h or 12, footing = "stone", foundation = foundation,
    storeys = { { floors = floors, edges = edges } },
    roofs = { { storey = 0, x = 2, y = 2, w = 4, h = 3, set = "slate" } },
    furniture = furniture[1] and furniture, chest = { storey = 0, x = chest[1], y = chest[2], facing = "south" },
  }
end

-- A world in which everybody can afford anything and carries no bricks.
function t.world(plan_rules, mods)
  return sim.world { rules = { plan = plan_rules, character = { coins = 100000, bricks = 0 } }, mods = mods }
end

function t.gets(player, request)
  local answer, refusal = player:asks(request)
  return answer or error("refused: " .. refusal.text, 2)
end

-- Gives the refusal's text and field.
function t.is_refused(player, request)
  local answer, refusal = player:asks(request)
  if answer then
    error("it was not refused", 2)
  end
  return refusal.text, refusal.field
end

function t.saves(player, plan, map)
  local revision = t.gets(player, wire.GetDraft { map = map }).revision
  return t.gets(player, wire.SaveDraft { map = map, plan = plan, revision = revision })
end

function t.commits(player, options, map)
  return t.gets(player, wire.CommitPlan { map = map, revision = t.saves(player, t.hut(options), map).revision })
end

function t.supplies(player, owner, map)
  t.gets(player, wire.BuyMissing { owner = owner, map = map })
  return t.gets(player, wire.Deliver { owner = owner, map = map })
end

function t.builds(player, options, map)
  local house = t.commits(player, options, map)
  return house.raised and house or t.supplies(player, nil, map)
end

function t.one(lot, count)
  return { { lot = lot, count = count or 1 } }
end

-- A list's values of one field, by LOT, without the zeros.
function t.by_lot(list, field)
  local found = {}
  for _, entry in ipairs(list) do
    found[entry.lot] = entry[field or "count"] ~= 0 and entry[field or "count"] or nil
  end
  return found
end

function t.total(list, field)
  local sum = 0
  for _, entry in ipairs(list) do
    sum = sum + entry[field]
  end
  return sum
end

-- The line of a bill on which most is due.
function t.largest(materials)
  local largest = materials[1]
  for _, line in ipairs(materials) do
    largest = line.due > largest.due and line or largest
  end
  return largest
end

-- How many pieces of furniture stand where the player is.
function t.standing(player)
  local count = 0
  for _, piece in ipairs(player.zone.property.house.furniture) do
    count = count + (piece.stands and 1 or 0)
  end
  return count
end

function t.opens_up(player)
  player.zone.property:set_privacy(t.PUBLIC)
end

return t
