local t = require "plan.support_spec"

local TWO_STOOLS = { furniture = { "stool", "stool" } }

describe("furniture", function()
  local world, ann
  before_each(function()
    world = t.world()
    ann = world:join("Ann", { gm = true })
  end)

  local function buys(count, map) return t.gets(ann, wire.BuyItems { map = map, items = t.one(t.STOOL, count) }) end

  it("goes to the stock and never stays in a bag, however it comes", function()
    buys(1)
    ann:types("/give " .. t.STOOL .. " 2")
    ann:types("/mailitem Ann " .. t.STOOL)
    assert.same({ 4, 0 }, { ann.stock:count(t.STOOL), ann:sees("ITEMS", t.STOOL) })
  end)

  it("that was in a bag before the catalog called it so goes to the stock at the next request", function()
    world:reload { rules = { plan_catalog = { furniture = { plant = { lot = 100010 } } } } }
    assert.equal(2, t.by_lot(t.gets(ann, wire.GetStore {}).furniture, "held")[100010])
    assert.equal(0, ann:sees("MODELS", 100010))
  end)

  it("stands at the raise as far as the stock has it, and the rest appears as it is bought, crafted or given", function()
    buys(1)
    local house = t.builds(ann, { furniture = { "stool", "stool", "chair" } })
    assert.same({ { [t.STOOL] = 1, [t.CHAIR] = 1 }, 1 }, { t.by_lot(house.waiting), t.standing(ann) })
    local models = #ann:sees_models()
    ann:types("/give " .. t.CHAIR)
    assert.same({ 2, models + 1 }, { t.standing(ann), #ann:sees_models() })
    ann.bags.BRICKS:add(31, 4, "test")
    ann.bags.BRICKS:add(33, 8, "test")
    t.gets(ann, wire.CraftFurniture { items = t.one(t.STOOL, 2) })
    assert.same({ 3, 1, 0 }, { t.standing(ann), ann.stock:count(t.STOOL), #ann.bags.BRICKS.items })
  end)

  it("that waits is bought with one request, by the owner alone and as far as the store sells it", function()
    world:reload { rules = { plan = { furniture_prices = { chair = 0 } } } }
    t.builds(ann, { furniture = { "stool", "stool", "chair" } })
    t.opens_up(ann)
    local bob = world:join("Bob", { visiting = ann })
    assert.matches("owner", (t.is_refused(bob, wire.BuyWaitingFurniture { owner = "Ann" })))
    assert.equal(0, t.gets(bob, wire.GetHouse { owner = "Ann" }).waitingPrice)
    local quoted = ann.coins - t.gets(ann, wire.GetHouse {}).waitingPrice
    local house = t.gets(ann, wire.BuyWaitingFurniture {})
    assert.same({ quoted, 0 }, { ann.coins, house.waitingPrice })
    assert.same({ { [t.CHAIR] = 1 }, 2, 0 }, { t.by_lot(house.waiting), t.standing(ann), ann.stock:count(t.STOOL) })
    local coins = ann.coins
    t.gets(ann, wire.BuyWaitingFurniture {})
    assert.equal(coins, ann.coins)
  end)

  it("is rearranged at commit for nothing, and goes back to the stock when a plan drops it", function()
    buys(2)
    t.builds(ann, TWO_STOOLS)
    local house = t.commits(ann, { furniture = { "chair", "chair", "stool" } })
    assert.same({ true, 1, 1 }, { house.raised, t.standing(ann), ann.stock:count(t.STOOL) })
    t.gets(ann, wire.Demolish {})
    assert.equal(2, ann.stock:count(t.STOOL))
  end)

  it("is available to a plan from the stock and from the house, and a plan may use more", function()
    buys(3)
    t.builds(ann, { furniture = { "stool" } })
    local report = t.saves(ann, t.hut { furniture = { "stool", "plant" } }).report
    local stool, plant = report.furniture[1], report.furniture[2]
    assert.same({ "stool", 1, 3, "plant", 1, 0 }, { stool.item, stool.used, stool.available, plant.item, plant.used, plant.available })
    assert.equal(0, #report.problems)
    assert.is_true(#report.warnings > #t.saves(ann, t.hut { furniture = { "stool" } }).report.warnings)
  end)

  it("comes only from the owner's stock", function()
    local bob = world:join("Bob", { visiting = ann })
    t.opens_up(ann)
    t.commits(ann, TWO_STOOLS)
    t.gets(bob, wire.BuyItems { owner = "Ann", items = t.one(t.STOOL) })
    t.supplies(bob, "Ann")
    assert.same({ 0, 1 }, { t.standing(ann), bob.stock:count(t.STOOL) })
  end)

  it("waits when a visitor raises an absent owner's house, and what is owed back goes by post", function()
    local bob = world:join("Bob", { visiting = ann })
    t.opens_up(ann)
    buys(1)
    t.builds(ann, { furniture = { "stool" } })
    t.gets(ann, wire.BuyItems { items = t.one(t.CHAIR) })
    t.commits(ann, { floor = "marble", furniture = { "chair" } })
    ann:disconnect()
    assert.is_true(t.supplies(bob, "Ann").raised)
    assert.equal(0, t.standing(bob))
    world:restart()
    ann:reconnect()
    assert.same({ 1, 1, 0 }, { t.standing(ann), ann.stock:count(t.STOOL), ann.stock:count(t.CHAIR) })
  end)

  describe("that waits on another of the owner's properties", function()
    before_each(function()
      t.builds(ann, TWO_STOOLS)
      t.opens_up(ann)
    end)

    it("appears there at once for a visitor, and no more is sent than it needs", function()
      local bob = world:join("Bob", { visiting = ann })
      ann:claims(1250)
      local models = #bob:sees_models()
      buys(1, 1250)
      buys(4, 1250)
      assert.same({ 2, models + 2, 3 }, { t.standing(bob), #bob:sees_models(), ann.stock:count(t.STOOL) })
    end)

    it("is there for whoever comes next", function()
      ann:claims(1250)
      buys(1, 1250) -- while that property is loaded, with nobody on it
      world:advance(120)
      buys(1, 1250)
      buys(1, 1250)
      assert.equal(1, ann.stock:count(t.STOOL))
      ann:disconnect()
      world:restart()
      local bob = world:join "Bob"
      bob:types "/visit Ann 1150"
      assert.equal(2, t.standing(bob))
    end)

    it("is there for a visitor who comes just after it", function()
      ann:claims(1250)
      buys(1, 1250)
      local bob = world:join "Bob"
      bob:types "/visit Ann 1150"
      assert.equal(1, t.standing(bob))
    end)

    it("comes after the house that the owner is at, and gets what that gives up", function()
      local bob = world:join("Bob", { visiting = ann })
      ann:claims(1250)
      t.builds(ann, { furniture = { "stool" } }, 1250)
      buys(1, 1250)
      assert.same({ 1, 0 }, { t.standing(ann), t.standing(bob) })
      t.gets(ann, wire.Demolish { map = 1250 })
      assert.equal(1, t.standing(bob))
    end)

    it("comes back if a rule refuses it there, and is stood when the owner next comes", function()
      local bob = world:join("Bob", { visiting = ann })
      world:reload { rules = { property = { max_models = ann.zone.property.model_count } } }
      ann:claims(1250)
      buys(2, 1250)
      assert.same({ 0, 2 }, { t.standing(bob), ann.stock:count(t.STOOL) })
      world:reload { rules = { property = { max_models = 100 } } }
      ann:types "/home 1150"
      assert.equal(2, t.standing(bob))
    end)
  end)

  it("is nothing that a player without a house has any record of", function()
    ann:places(12504)
    ann:reconnect()
    t.gets(ann, wire.GetHouse {})
    assert.same({}, { ann.state.house, ann.zone.state.house })
  end)
end)

describe("the store", function()
  it("lets a newcomer build and furnish a cottage of any style, with a grant that is paid once", function()
    local world = sim.world()
    for _, style in ipairs { "highland", "woodland", "town", "seaside" } do
      local player = world:join(style)
      assert.same({ 0, world.rules.plan.grant }, { player.coins, t.gets(player, wire.GetStore {}).coins })
      for _, line in ipairs { "build cottage " .. style, "buy missing", "deliver", "buy furniture" } do
        player:types("/house " .. line)
      end
      assert.is_true(t.standing(player) > 0)
      assert.same({}, t.by_lot(t.gets(player, wire.GetHouse {}).waiting))
      assert.is_true(player.coins < world.rules.plan.grant)
      assert.equal(player.coins, t.gets(player, wire.GetStore {}).coins)
    end
  end)

  it("sells at the rules' prices to those who can pay, even while they are offline", function()
    local world = sim.world { rules = { plan = { grant = 30, material_prices = { [31] = 4, [29] = 0, [12504] = 9 } } } }
    local ann = world:join "Ann"
    ann:disconnect()
    local items = { { lot = 31, count = 2 }, { lot = 12504, count = 1 }, { lot = t.STOOL, count = 1 } }
    local store = t.gets(ann, wire.BuyItems { items = items })
    assert.same({ 3, 102, 1 }, { store.coins, t.by_lot(store.materials, "held")[31], t.by_lot(store.furniture, "held")[t.STOOL] })
    assert.equal("That costs 4 coins, and you have 3.", (t.is_refused(ann, wire.BuyItems { items = t.one(31) })))
    for _, lot in ipairs { 29, t.PLANT, 6662, 0, -5 } do
      assert.matches("does not sell", (t.is_refused(ann, wire.BuyItems { items = t.one(lot) })))
    end
  end)

  it("buys furniture from the stock, and nothing else", function()
    local ann = t.world { grant = 0 }:join "Ann"
    t.gets(ann, wire.BuyItems { items = t.one(t.BED, 2) })
    local coins = ann.coins
    assert.equal(coins + 10, t.gets(ann, wire.SellFurniture { items = t.one(t.BED) }).coins)
    t.is_refused(ann, wire.SellFurniture { items = t.one(t.BED, 2) })
    assert.matches("does not buy", (t.is_refused(ann, wire.SellFurniture { items = t.one(31) })))
    assert.matches("cannot be crafted", (t.is_refused(ann, wire.CraftFurniture { items = t.one(t.PLANT) })))
    t.is_refused(ann, wire.CraftFurniture { items = t.one(t.BED) })
  end)

  it("never pays more than a piece can be bought or crafted for, whatever the prices", function()
    local ann = t.world { sell_share = 1, furniture_prices = { bed = 900, stool = 1, chair = false } }:join "Ann"
    local paid = t.by_lot(t.gets(ann, wire.GetStore {}).furniture, "sellsFor")
    assert.same({ 20, 1, 8 }, { paid[t.BED], paid[t.STOOL], paid[t.CHAIR] })
  end)

  it("refuses a list that is too long", function()
    local items = {}
    for i = 1, 1001 do
      items[i] = { lot = 31, count = 1 }
    end
    assert.equal("items", select(2, t.is_refused(t.world():join "Ann", wire.BuyItems { items = items })))
  end)
end)
