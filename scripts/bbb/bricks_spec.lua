local BRICK = 31
local BRICKS, MODELS, BRICKS_IN_BBB = 2, 5, 9

describe("a brick", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    ann:enters_brick_mode()
  end)

  local function bags() return { ann.bags.BRICKS:count(BRICK), ann.bags.BRICKS_IN_BBB:count(BRICK) } end

  it("that is taken is announced only where it arrives, since the client has taken it already", function()
    ann:forget()
    ann:takes_bricks(BRICK, 3)
    assert.same({ 97, 3 }, bags())
    assert.same({ "AddItemToInventoryClientSync" }, ann:inbox())
    assert.equal(21, ann:received("AddItemToInventoryClientSync").eLootTypeSource)
  end)

  for consume, left in pairs { [true] = 8, [false] = 10 } do
    it(("that is taken back off leaves %d of ten when consume_bricks is %s"):format(left, tostring(consume)), function()
      world:reload { rules = { bbb = { consume_bricks = consume } } }
      ann.bags.BRICKS:take(BRICK, 90, "test")
      ann:takes_bricks(BRICK, 3)
      ann:returns_bricks(BRICK, 1)
      ann:saves(sim.build { bricks = 2 })
      assert.equal(left, ann:sees("BRICKS", BRICK))
      world:restart()
      assert.equal(left, ann:sees("BRICKS", BRICK))
    end)
  end

  it("that cannot be moved is given back to the client #T7", function()
    ann:takes_bricks(BRICK, 101)
    ann:sends(wire.MoveInventoryBatch { srcBag = BRICKS, dstBag = MODELS, moveLOT = BRICK, count = 5 })
    ann:sends(wire.MoveInventoryBatch { srcBag = MODELS, dstBag = BRICKS_IN_BBB, moveLOT = 12504 })
    assert.same({ 100, 0 }, bags())
    assert.same({ 100, 3 }, { ann:sees("BRICKS", BRICK), ann:sees("MODELS", 12504) })
  end)

  it("is given back to a visitor too #T7", function()
    ann:stops_editing()
    local bob = world:join("Bob", { visiting = ann })
    bob:takes_bricks(BRICK, 5)
    assert.same({ 100, 0 }, { bob:sees("BRICKS", BRICK), bob:sees("BRICKS_IN_BBB", BRICK) })
  end)

  it("is moved as far as there are any, if the client allows that", function()
    ann:sends(wire.MoveInventoryBatch { srcBag = BRICKS, dstBag = BRICKS_IN_BBB, moveLOT = BRICK, count = 500, bAllowPartial = true })
    assert.same({ 0, 100 }, bags())
  end)

  it("cannot be put back more often than it was taken", function()
    ann:takes_bricks(BRICK, 2)
    ann:returns_bricks(BRICK, 50)
    ann:returns_bricks(BRICK, 1)
    assert.same({ 100, 0 }, bags())
  end)
end)
