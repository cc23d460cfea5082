local BRICK = 31

describe("a save", function()
  local world, ann

  local function start(bbb)
    world = sim.world { rules = { bbb = bbb } }
    ann = world:join "Ann"
  end

  before_each(function() start {} end)

  it("uses the bricks up when the rule says so", function()
    start { consume_bricks = true }
    local before = ann.bags.BRICKS:count(31)

    ann:builds(sim.build { bricks = 3, lot = 31 })

    assert.equal(0, ann:received("BlueprintSaveResponse").reason)
    assert.equal(before - 3, ann.bags.BRICKS:count(31))
  end)

  it("gives the bricks back by default", function()
    assert.equal(0, ann:builds(sim.build { bricks = 3 }).reason)
    assert.equal(100, ann.bags.BRICKS:count(BRICK))
    assert.equal(0, #ann.bags.BRICKS_IN_BBB.items)
  end)

  it("costs what the rule says at the moment it is made", function()
    ann:enters_brick_mode()
    ann:takes_bricks(BRICK, 4)
    world:reload { rules = { bbb = { consume_bricks = true } } }
    ann:saves(sim.build { bricks = 4 })
    assert.equal(96, ann.bags.BRICKS:count(BRICK))
  end)

  it("stands each separate piece where it was built, as a model of its own", function()
    local answer = ann:builds(sim.build { bricks = 6, models = 2, at = { 8, 440, 16 } })

    local models = ann.zone.property.models
    assert.equal(2, #answer.models)
    for i, model in ipairs(models) do
      assert.equal(3, model.bricks)
      assert.equal(answer.models[i].blueprintID, model.blueprint.id)
      assert.near(440, model.position.y, 0.001)
      assert.same({ w = 1, x = 0, y = 0, z = 0 }, model.rotation)
    end
    assert.are_not.same(models[1].position, models[2].position)
  end)

  it("is answered in the order that the client expects", function()
    ann:builds(sim.build { bricks = 2 })
    ann:opens(ann.zone.property.models[1])
    ann:takes_bricks(BRICK, 1)
    ann:forget()

    ann:saves(sim.build { bricks = 3 })

    assert.same({
      "AddItemToInventoryClientSync", "RemoveItemFromInventory", -- the bricks go back
      "BlueprintSaveResponse",
      "RemoveItemFromInventory", -- the opened model is used up
      "Construction",
      "RequeryPropertyModels",
    }, ann:inbox())
  end)

  it("makes a new blueprint each time, and the old one stays stored", function()
    ann:builds(sim.build { bricks = 2 })
    local old = ann.zone.property.models[1].blueprint.id
    ann:opens(ann.zone.property.models[1])
    ann:builds(sim.build { bricks = 2 })

    assert.equal(1, ann.zone.property.model_count)
    assert.are_not.equal(old, ann.zone.property.models[1].blueprint.id)
    assert.equal(old, world.blueprints[1].id)
  end)

  it("is stored, with the autosave gone, by the time it is answered #L9 #D2", function()
    start { consume_bricks = true }
    ann:enters_brick_mode()
    ann:takes_bricks(BRICK, 5)
    ann:autosaves(sim.build { bricks = 4 })
    ann:saves(sim.build { bricks = 5 })

    world:restart()

    assert.equal(5, ann.zone.property.bricks)
    assert.equal(95, ann.bags.BRICKS:count(BRICK))
    assert.is_nil(ann.bags.MODELS:find(6662))
  end)

  describe("is refused, and changes nothing,", function()
    local function assert_refused(answer, reason)
      assert.equal(reason, answer.reason)
      assert.equal(0, #answer.models)
      assert.equal(0, ann.zone.property.model_count)
      assert.equal(100, ann.bags.BRICKS:count(BRICK) + ann.bags.BRICKS_IN_BBB:count(BRICK))
    end

    it("on someone else's property", function()
      world:join("Ann", { visiting = world:join "Bob" })
      ann:sends(wire.BBBSaveRequest { localID = 7, lxfmlDataCompressed = sim.build "tower" })
      assert_refused(ann:received "BlueprintSaveResponse", 11)
      assert.equal(7, ann:received("BlueprintSaveResponse").localID)
    end)

    it("outside brick mode #T2", function()
      ann:edits()
      assert_refused(ann:saves(sim.build "tower"), 11)
    end)

    it("when it is damaged or empty", function()
      start { consume_bricks = true }
      ann:enters_brick_mode()
      ann:takes_bricks(BRICK, 10)
      assert_refused(ann:saves(sim.build("tower"):sub(1, -20)), 10)
      assert_refused(ann:saves(sim.pack "<LXFML><Bricks>"), 10)
      assert_refused(ann:saves(sim.pack ""), 10)
      assert.truthy(ann:heard "cannot be kept")
    end)

    it("when it has too many bricks or pieces #T2", function()
      start { max_bricks = 5, max_models = 2 }
      assert_refused(ann:builds(sim.build { bricks = 6 }), 10)
      assert.truthy(ann:heard "5 bricks at most")
      assert_refused(ann:builds(sim.build { bricks = 3, models = 3 }), 10)
      assert.truthy(ann:heard "2 separate pieces")
    end)

    it("when the property would hold too much", function()
      world:reload { rules = { property = { max_bricks = 5 } } }
      assert_refused(ann:builds(sim.build { bricks = 6 }), 11)
    end)
  end)

  it("that is sent twice is built once", function()
    ann:enters_brick_mode()
    local save = wire.BBBSaveRequest { localID = 7, lxfmlDataCompressed = sim.build "tower" }
    ann:sends(save)
    ann:sends(save)
    assert.equal(11, ann:received("BlueprintSaveResponse").reason)
    assert.equal(1, ann.zone.property.model_count)
  end)

  it("that is refused leaves a rescue copy", function()
    ann:saves(sim.build { bricks = 7 })
    assert.equal(7, ann:rescues()[1].bricks)
  end)

  it("of the largest size that the rules allow fits a script's budget, up to a full property #large", function()
    assert.equal(0, ann:builds(sim.build { bricks = 50000, models = 2500 }).reason)
    for _ = 1, 3 do
      assert.equal(0, ann:builds(sim.build { bricks = 2500, models = 2500 }).reason)
    end
    assert.equal(11, ann:builds(sim.build { bricks = 1 }).reason)
    assert.equal(10000, #world:join("Bob", { visiting = ann }):sees_models())
  end)

  it("that is cut short leaves the earlier version in place", function()
    local large = sim.build { bricks = 4000 } -- several chunks of sd0
    ann:builds(large)
    world:restart()
    assert.is_true(world:join("Bob", { visiting = ann }):sees_models()[1].has_bricks)
    ann:opens(ann.zone.property.models[1])
    ann:builds(sim.build { bricks = 4001 })
    ann:opens(ann.zone.property.models[1])

    assert.equal(10, ann:builds(large:sub(1, #large / 2)).reason)

    assert.equal(4001, ann.bags.MODELS:find(6662).bricks)
  end)
end)
