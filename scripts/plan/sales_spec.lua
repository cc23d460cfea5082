local t = require "plan.support_spec"

describe("a house for sale", function()
  local world, ann, bob, built, price, bricks
  before_each(function()
    world = t.world { stake = 77, brick_price = 2, grant = 0 }
    ann, bob = world:join "Ann", world:join "Bob"
    t.gets(ann, wire.BuyItems { items = t.one(t.STOOL) })
    built, bricks = t.builds(ann, { furniture = { "stool" } }).built, nil
    t.gets(ann, wire.ChestPut { items = t.one(12504) })
    t.opens_up(ann)
    price = t.gets(ann, wire.ReleaseHouse {}).price
    bricks = ann.zone.property.bricks
  end)

  local function buys(player)
    player:types "/visit Ann"
    return player:asks(wire.BuyHouse { owner = "Ann", price = price })
  end

  it("costs the stake plus its materials, and stands bare once the owner has moved out", function()
    assert.equal(77 + 2 * bricks, price)
    local house = t.gets(ann, wire.GetHouse {})
    assert.same({ built, { [12504] = 1 }, 0, 1 }, { house.built, t.by_lot(house.crate), t.standing(ann), ann.stock:count(t.STOOL) })
    assert.matches("for sale", (t.is_refused(ann, wire.Demolish {})))
    assert.matches("for sale", (t.is_refused(ann, wire.ReleaseHouse {})))
    assert.matches("no chest", (t.is_refused(ann, wire.ChestPut { items = t.one(12504) })))
  end)

  it("is listed in the store for those who are welcome there", function()
    local listed = t.gets(bob, wire.GetStore {}).houses[1]
    assert.same({ "Ann", 1150, price }, { listed.owner, listed.map, listed.price })
    bob:types "/house store"
    assert.truthy(bob:heard "/visit Ann 1150")
    ann.zone.property:set_privacy(0)
    assert.equal(0, #t.gets(bob, wire.GetStore {}).houses)
  end)

  it("leaves the store working however many are listed", function()
    world:reload { mods = { crowd = [[
      command("crowd", {}, function(player)
        for map = 1, 200 do
          post(world, "plan.SaleChanged", { owner = player.id, map = map, price = 1 })
        end
      end)
    ]] } }
    ann:types "/crowd"
    t.gets(ann, wire.BuyHouse {})
    t.gets(ann, wire.ReleaseHouse {})
    assert.same({ 1, 1 }, { #t.gets(bob, wire.GetStore {}).houses, #t.gets(ann, wire.GetStore {}).houses })
  end)

  it("moves to the buyer's lot with its hits, is furnished from their stock, and pays nobody", function()
    local gem, anns = world:join("Gem", { gm = true, visiting = ann }), ann.coins
    gem:types "/househits 0/north/2/2 30"
    t.gets(bob, wire.BuyItems { items = t.one(t.STOOL) })
    local coins = bob.coins
    world:advance(120)
    assert.equal("", buys(bob).built)
    assert.same({ coins - price, anns, 0 }, { bob.coins, ann.coins, #ann:sees_models() })
    assert.truthy(ann:heard "^Bob has bought")
    assert.equal(0, #t.gets(ann, wire.GetStore {}).houses)

    world:restart()
    assert.same({ built, 1 }, { t.gets(bob, wire.GetHouse {}).built, t.standing(bob) })
    world:join("Gem", { visiting = bob }):types "/househits 0/north/2/2"
    assert.equal("0/north/2/2: 30", gem:heard())
  end)

  it("goes to one of two buyers", function()
    local cat = world:join "Cat"
    assert.truthy(buys(bob))
    assert.equal("No house is for sale here.", select(2, buys(cat)).text)
    assert.equal(100000, cat.coins)
  end)

  it("is not sold for more than the buyer agreed to, or can pay", function()
    bob:disconnect()
    assert.equal("price", select(2, t.is_refused(bob, wire.BuyHouse { owner = "Ann", price = price - 1 })))
    bob:reconnect()
    bob:pay(bob.coins - price + 1, "test")
    assert.matches("^That costs", select(2, buys(bob)).text)
  end)

  it("needs a claimed and empty lot on its map", function()
    t.commits(bob)
    assert.matches("is not empty", select(2, buys(bob)).text)
    t.gets(bob, wire.CancelProject {})
    world:advance(120)
    assert.truthy(buys(bob))
    t.builds(ann)
    t.gets(ann, wire.ReleaseHouse {})
    assert.matches("is not empty", select(2, buys(bob)).text)

    ann:claims(1250)
    t.opens_up(ann)
    t.builds(ann, nil, 1250)
    t.gets(ann, wire.ReleaseHouse { map = 1250 })
    bob:disconnect()
    assert.matches("^Claim your own", (t.is_refused(bob, wire.BuyHouse { owner = "Ann", map = 1250, price = price })))
  end)

  it("waits for a lot that is no longer empty", function()
    t.commits(bob, { walls = "log" })
    bob:types "/visit Ann"
    bob.state.house.lots = {} -- as if the news of that project were still on its way
    assert.truthy(buys(bob))
    bob:types "/home"
    bob:types "/house"
    assert.truthy(bob:heard "once the lot is empty")
    assert.equal(built, t.gets(bob, wire.CancelProject {}).built)
  end)

  it("waits while a rule refuses it", function()
    world:reload { rules = { property = { max_bricks = 10 } } }
    buys(bob)
    bob:types "/home"
    assert.truthy(bob:heard "^The house that you bought has to wait. A property holds 10")
    bob:forget()
    bob:types "/house builders"
    assert.equal("Co-builders: none.", bob:heard()) -- and it is not tried a second time
    world:reload { rules = { property = { max_bricks = 500000 } } }
    assert.equal(built, t.gets(bob, wire.GetHouse {}).built)
  end)

  it("arrives at once where somebody is looking, and can be released again", function()
    local cat = world:join("Cat", { visiting = bob })
    buys(bob)
    assert.equal(bricks, cat.zone.property.bricks)
    assert.equal(price, t.gets(bob, wire.ReleaseHouse {}).price)
  end)

  it("can be taken back by its owner for nothing", function()
    local coins = ann.coins
    assert.same({ 0, coins, 1 }, { t.gets(ann, wire.BuyHouse {}).price, ann.coins, t.standing(ann) })
    t.commits(ann, { walls = "log" })
    assert.matches("finished or cancelled", (t.is_refused(ann, wire.ReleaseHouse {})))
  end)

  it("can be listed and unlisted by a GM, while its owner is away", function()
    local gem = world:join("Gem", { gm = true, visiting = ann })
    gem:types "/housesale off"
    assert.equal(1, t.standing(gem))
    ann:disconnect()
    gem:types "/housesale on"
    assert.equal(("The house is for sale for %d coins."):format(price), gem:heard())
    ann:reconnect()
    assert.same({ 0, 1 }, { t.standing(ann), ann.stock:count(t.STOOL) })
    assert.truthy(ann:heard "^Gem has put your house")
    ann:types "/housesale off"
    assert.matches("needs GM level 8", ann:heard())
  end)
end)
