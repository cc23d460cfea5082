local t = require "plan.support_spec"

local function model_ids(player)
  local ids = {}
  for _, model in ipairs(player:sees_models()) do
    ids[model.id] = true
  end
  return ids
end

describe("a project", function()
  local world, ann
  before_each(function()
    world = t.world()
    ann = world:join "Ann"
  end)

  it("quotes each player what buying the missing bricks then costs them", function()
    world:reload { rules = { plan = { brick_price = 3 } } }
    t.opens_up(ann)
    local bob = world:join("Bob", { visiting = ann })
    assert.equal(0, t.gets(ann, wire.GetHouse {}).missingPrice)
    local house = t.commits(ann)
    bob.bags.BRICKS:add(t.largest(house.materials).lot, 2, "test")
    for player, quote in pairs { [ann] = house.missingPrice, [bob] = house.missingPrice - 6 } do
      local coins = t.gets(player, wire.GetStore {}).coins
      assert.equal(quote, t.gets(player, wire.GetHouse { owner = "Ann" }).missingPrice)
      assert.equal(0, t.gets(player, wire.BuyMissing { owner = "Ann" }).missingPrice)
      assert.equal(coins - quote, player.coins)
    end
  end)

  it("is raised by the last brick, before everybody's eyes, and uses up exactly its bill", function()
    local bob = world:join("Bob", { visiting = ann })
    local materials = t.commits(ann).materials
    local last = t.largest(materials).lot
    t.gets(ann, wire.BuyMissing {})
    ann.bags.BRICKS:take(last, 1, "test")
    local house = t.gets(ann, wire.Deliver {})
    assert.same({ false, 1, 0 }, { house.raised, t.total(house.materials, "due"), #bob:sees_models() })

    house = t.supplies(ann)
    assert.same({ true, "", 0 }, { house.raised, house.project, #house.materials })
    assert.same({ t.total(materials, "bill"), 0 }, { ann.zone.property.bricks, #ann.bags.BRICKS.items })
    assert.equal(ann.zone.property.model_count, #bob:sees_models())
    assert.is_true(bob:sees_models()[1].has_bricks)
    world:restart()
    assert.equal(house.built, t.gets(ann, wire.GetHouse {}).built)
  end)

  it("takes only what is due, and no more than is offered", function()
    local line = t.largest(t.commits(ann).materials)
    ann.bags.BRICKS:add(line.lot, line.due + 7, "test")
    t.gets(ann, wire.Deliver { items = t.one(line.lot, 2) })
    assert.equal(line.due + 5, ann:sees("BRICKS", line.lot))
    t.gets(ann, wire.Deliver {})
    assert.equal(7, ann:sees("BRICKS", line.lot))
    assert.matches("nothing that is due", (t.is_refused(ann, wire.Deliver {})))
    assert.matches("nothing that is due", (t.is_refused(ann, wire.Deliver { items = t.one(6086) })))
    assert.equal("items[0].count", select(2, t.is_refused(ann, wire.Deliver { items = t.one(line.lot, -1) })))
  end)

  it("takes deliveries from anybody who is welcome, who sees no more than what is due", function()
    local bob = world:join "Bob"
    t.commits(ann)
    t.opens_up(ann)
    bob:disconnect()
    local seen = t.gets(bob, wire.GetHouse { owner = "Ann" })
    assert.same({ "visitor", "" }, { seen.role, seen.project })
    for _, name in ipairs { "CancelProject", "Demolish", "ReleaseHouse", "CrateTake", "ChestTake", "ChestPut" } do
      assert.matches("^Only the owner", (t.is_refused(bob, wire[name] { owner = "Ann" })))
    end
    assert.is_true(t.supplies(bob, "Ann").raised)
    assert.equal(ann.id, ann.zone.property.models[1].placed_by)
  end)

  it("leaves the old house standing until the raise, which replaces only what changed", function()
    t.gets(ann, wire.BuyItems { items = t.one(t.STOOL) })
    local old = t.builds(ann, { furniture = { "stool" } }).built
    local before = model_ids(ann)
    assert.equal(old, t.commits(ann, { floor = "marble", furniture = { "stool" } }).built)
    assert.same(before, model_ids(ann))
    t.gets(ann, wire.ChestTake {})

    t.supplies(ann)
    local kept, fresh = 0, 0
    for model in pairs(model_ids(ann)) do
      kept, fresh = kept + (before[model] and 1 or 0), fresh + (before[model] and 0 or 1)
    end
    assert.is_true(kept > 0 and fresh > 0)
  end)

  it("keeps its deliveries when it is changed, and puts the surplus in the crate", function()
    local first = t.commits(ann).materials
    local withheld = t.largest(first).lot
    t.gets(ann, wire.BuyMissing {})
    ann.bags.BRICKS:take(withheld, ann.bags.BRICKS:count(withheld), "test")
    local delivered = t.by_lot(t.gets(ann, wire.Deliver {}).materials, "delivered")

    local house = t.commits(ann, { walls = "log", floor = "marble" })
    local billed, counted, crate = t.by_lot(house.materials, "bill"), t.by_lot(house.materials, "delivered"), t.by_lot(house.crate)
    assert.is_true(next(counted) ~= nil and next(crate) ~= nil)
    for lot, count in pairs(delivered) do
      local needed = math.min(count, billed[lot] or 0)
      assert.same({ needed, count - needed }, { counted[lot] or 0, crate[lot] or 0 })
    end
  end)

  it("puts all that was delivered in the crate when it is cancelled", function()
    assert.matches("^Nothing is being built", (t.is_refused(ann, wire.CancelProject {})))
    local lot = t.largest(t.commits(ann).materials).lot
    ann.bags.BRICKS:add(lot, 5, "test")
    t.gets(ann, wire.Deliver {})
    local house = t.gets(ann, wire.CancelProject {})
    assert.same({ { [lot] = 5 }, "" }, { t.by_lot(house.crate), house.project })
    assert.same({ [lot] = 3 }, t.by_lot(t.gets(ann, wire.CrateTake { items = t.one(lot, 2) }).crate))
    t.is_refused(ann, wire.CrateTake { items = t.one(lot, 4) })
    t.gets(ann, wire.CrateTake {})
    assert.equal(5, ann:sees("BRICKS", lot))
  end)

  it("loses nothing when a rule refuses the raise", function()
    world:reload { rules = { property = { max_bricks = 10 } } }
    local due = t.total(t.commits(ann).materials, "due")
    t.gets(ann, wire.BuyMissing {})
    assert.equal("A property holds 10 bricks at most.", (t.is_refused(ann, wire.Deliver {})))
    assert.same({ due, 0 }, { t.total(t.gets(ann, wire.GetHouse {}).materials, "carried"), #ann:sees_models() })
    world:reload { rules = { property = { max_bricks = 500000 }, bbb = { max_bricks = 10 } } }
    assert.is_true(t.gets(ann, wire.Deliver {}).raised)
  end)

  it("keeps its terms, and is raised, after its lot has shrunk and its set has left the catalog", function()
    local due = t.by_lot(t.commits(ann, { floor = "rug" }).materials, "due")
    world:reload { rules = { plan = { lot = { w = 3, h = 3 } }, plan_catalog = { floors = { rug = false } } } }
    assert.same(due, t.by_lot(t.gets(ann, wire.GetHouse {}).materials, "due"))
    assert.is_true(t.supplies(ann).raised)
    world:restart()
    assert.is_true(#ann:sees_models() > 0)
    assert.is_true(#t.gets(ann, wire.GetDraft {}).report.problems > 0)
    t.is_refused(ann, wire.CommitPlan { revision = 1 })
    assert.equal("", t.gets(ann, wire.Demolish {}).built)
  end)

  it("moves those whom it would wall in, and nobody else", function()
    local bob = world:join("Bob", { visiting = ann })
    world:reload { mods = { tile = [[command("tile", {}, function(p) p:tell(tostring(plans.tile_size())) end)]] } }
    ann:types "/tile"
    local origin, tile = t.commits(ann).origin, tonumber(ann:heard())
    ann:walks_to { origin.x + 2.5 * tile, origin.y, origin.z + 2.5 * tile } -- where the chest comes
    t.supplies(ann)
    local to = ann:received("Teleport").pos
    assert.is_true(to.x > origin.x + 3 * tile or to.z > origin.z + 3 * tile or to.x < origin.x + 2 * tile or to.z < origin.z + 2 * tile)
    assert.is_nil(bob:received "Teleport")
  end)
end)

describe("salvage", function()
  local world, ann, original
  before_each(function()
    world = t.world()
    ann = world:join("Ann", { gm = true })
    original = t.by_lot(t.commits(ann).materials, "bill")
    t.supplies(ann)
  end)

  local function salvage_of(options)
    return t.by_lot(t.saves(ann, t.hut(options)).report.materials, "salvage")
  end

  it("is half of each removed piece's materials, times the hits left, rounded down", function()
    ann:types "/househits 0/west 60"
    local report = t.saves(ann, t.hut { walls = "brick" }).report
    local house, expected = ann.zone.property.house, {}
    for _, piece in ipairs(house.draft:change_from(house.built).removed) do
      for _, cost in ipairs(piece.cost) do
        local tenths = piece.key:match "^0/west/" and 3 or 5
        expected[cost.lot] = (expected[cost.lot] or 0) + math.floor(cost.count * tenths / 10)
      end
    end
    assert.is_true(t.total(report.materials, "salvage") > 0)
    for _, line in ipairs(report.materials) do
      assert.same({ expected[line.lot] or 0, math.max(0, line.bill - line.salvage) }, { line.salvage, line.due })
    end
  end)

  it("is frozen at commit", function()
    local due = t.by_lot(t.commits(ann, { walls = "brick" }).materials, "due")
    ann:types "/househits all 0"
    world:reload { rules = { plan = { salvage = 1 } } }
    assert.same(due, t.by_lot(t.gets(ann, wire.GetHouse {}).materials, "due"))
    assert.same({}, salvage_of { walls = "brick" })
  end)

  it("raises at commit a plan whose bill it covers", function()
    world:reload { rules = { plan = { salvage = 1 } } }
    assert.is_true(t.commits(ann, { chest = { 3, 2 } }).raised)
  end)

  it("gives nothing back, and a house that was torn down costs as much again", function()
    local house = t.gets(ann, wire.Demolish {})
    assert.same({ "", 0, 0, 0 }, { house.built, #house.crate, #ann.bags.BRICKS.items, #ann:sees_models() })
    assert.equal("No house stands here.", (t.is_refused(ann, wire.Demolish {})))
    assert.same(original, t.by_lot(t.commits(ann).materials, "due"))
  end)

  it("goes by hits that a kept piece keeps, and that a new one has all of", function()
    ann:types "/househits all 40"
    t.builds(ann, { floor = "marble" })
    ann:types "/househits 0/north/2/2"
    assert.equal("0/north/2/2: 40", ann:heard())
    ann:types "/househits 0/floor/2/2"
    assert.equal("0/floor/2/2: 100", ann:heard())
  end)
end)

describe("a house's models", function()
  it("cannot be picked up, opened, despawned or rolled back, and are never lost work", function()
    local world = sim.world { rules = { bbb = { exact_accounting = true } } }
    local ann = world:join("Ann", { gm = true })
    t.builds(ann)
    local before, model = model_ids(ann), ann.zone.property.models[1]
    assert.is_nil(ann:picks_up(model))
    assert.is_nil(ann:opens(model))
    ann:leaves_brick_mode()
    ann:types("/despawn " .. model.id)
    assert.matches("part of the house", ann:heard())
    ann:types "/rollback 0"
    assert.same(before, model_ids(ann))

    local gone = model.id
    t.gets(ann, wire.Demolish {})
    ann:types("/recover " .. gone)
    ann:types "/rollback 1"
    assert.same({ 0 }, { #ann:sees_models() })
    assert.is_nil(ann:creation(gone))
  end)
end)

describe("the chest", function()
  local world, ann
  before_each(function()
    world = t.world { chest_kinds = 2 }
    ann = world:join "Ann"
    assert.matches("no chest", (t.is_refused(ann, wire.ChestPut { items = t.one(12504) })))
    t.builds(ann)
    t.gets(ann, wire.ChestPut { items = t.one(12504, 2) })
  end)

  it("takes its contents along when the plan moves it, which is paid for", function()
    assert.is_false(t.commits(ann, { chest = { 3, 2 } }).raised)
    assert.same({ [12504] = 2 }, t.by_lot(t.supplies(ann).chest))
    t.gets(ann, wire.ChestTake {})
    assert.equal(3, ann:sees("MODELS", 12504))
  end)

  it("is emptied into the crate when it is taken down, as is the site", function()
    local lot = t.largest(t.commits(ann, { walls = "log" }).materials).lot
    ann.bags.BRICKS:add(lot, 1, "test")
    t.gets(ann, wire.Deliver {})
    local house = t.gets(ann, wire.Demolish {})
    assert.same({ {}, { [12504] = 2, [lot] = 1 } }, { t.by_lot(house.chest), t.by_lot(house.crate) })
  end)

  it("is hidden from everybody else", function()
    local bob = world:join "Bob"
    t.gets(ann, wire.SetCoBuilder { name = "Bob" })
    assert.equal(0, #t.gets(bob, wire.GetHouse { owner = "Ann" }).chest)
  end)

  it("holds a limited number of plain things", function()
    ann:assembles("rocket_area", { 4713, 4714, 4715 })
    t.gets(ann, wire.ChestPut { items = t.one(16248) })
    for lot, why in pairs { [6086] = "stays with you", [6416] = "was built", [4719] = "2 kinds", [7] = "No item has", [31] = "." } do
      assert.matches(why, (t.is_refused(ann, wire.ChestPut { items = t.one(lot) })))
    end
  end)
end)

describe("a permit", function()
  it("is not needed by default", function()
    assert.matches("^No permit is needed", (t.is_refused(t.world():join "Ann", wire.BuyPermit {})))
  end)

  it("covers one project with its changes, and comes back if that is given up", function()
    local ann = t.world { permit = { needed = true, price = 7 }, grant = 0 }:join "Ann"
    local function held() return t.gets(ann, wire.GetStore {}).permits end
    t.saves(ann, t.hut())
    assert.matches("takes a permit", (t.is_refused(ann, wire.CommitPlan { revision = 1 })))
    assert.equal(100000 - 7, t.gets(ann, wire.BuyPermit {}).coins)
    assert.matches("already", (t.is_refused(ann, wire.BuyPermit {})))
    t.commits(ann)
    t.commits(ann, { walls = "log" })
    assert.equal(0, held())
    t.gets(ann, wire.CancelProject {})
    assert.equal(1, held())

    t.builds(ann)
    assert.same({ 0, true }, { held(), t.commits(ann, { furniture = { "stool" } }).raised })
    ann:types "/house buy permit"
    t.commits(ann, { walls = "log" })
    t.gets(ann, wire.Demolish {})
    ann:types "/house store"
    assert.truthy(ann:heard "A permit costs 7 coins, and you hold 1")
  end)
end)
