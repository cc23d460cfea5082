local BRICK, BRICK_MODEL = 31, 6662

describe("an imported model file", function()
  it("is one named model in the backpack, however many pieces it is in, and costs nothing", function()
    local world = sim.world { rules = { bbb = { consume_bricks = true } } }
    local ann = world:join "Ann"
    local bricks = ann.bags.BRICKS:count(BRICK)

    ann:is_given_file(sim.build { bricks = 6, models = 3 }, "Three towers")

    assert.equal("Three towers is in your backpack.", ann:heard())
    assert.equal(1, ann.bags.MODELS:count(BRICK_MODEL))
    assert.equal("Three towers", ann.bags.MODELS:find(BRICK_MODEL).name)
    assert.same({ 6, "upload" }, { world.blueprints[1].bricks, world.blueprints[1].origin })
    assert.equal(bricks, ann.bags.BRICKS:count(BRICK))
  end)

  it("is held to the rules on builds", function()
    local world = sim.world { rules = { bbb = { max_bricks = 5 } } }
    local ann = world:join "Ann"

    ann:is_given_file(sim.build { bricks = 6 }, "Tower")

    assert.equal("Tower was turned away. A build holds 5 bricks at most.", ann:heard())
    assert.same({}, world.blueprints)
  end)

  it("leaves the build that the player is in the middle of", function()
    local ann = sim.world():join "Ann"
    ann:enters_brick_mode()
    ann:autosaves(sim.build { bricks = 4 })

    ann:is_given_file(sim.build { bricks = 2 })

    assert.equal(4, ann.autosave.bricks)
  end)
end)
