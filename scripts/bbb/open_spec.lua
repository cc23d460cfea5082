local WALL, BRICK_MODEL = 12504, 6662
local SPOT = { x = 8, y = 433, z = 8 }

describe("opening a model", function()
  local world, ann, property, model

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    property = ann.zone.property
    ann:builds(sim.build { bricks = 5 })
    model = property.models[1]
    ann:enters_brick_mode()
  end)

  it("moves it to the brick mode bag with its id kept", function()
    local item_id = ann:picks_up(model, 2).id
    ann:forget()
    ann:sends(wire.BBBLoadItemRequest { itemID = item_id })
    assert.same({ "RemoveItemFromInventory", "AddItemToInventoryClientSync", "BlueprintLoadItemResponse" }, ann:inbox())
    assert.same({ success = true, itemID = item_id, destItemID = item_id }, ann:received "BlueprintLoadItemResponse")
    assert.equal("MODELS_IN_BBB", ann:item(item_id).bag.name)
  end)

  it("takes one of a stack, so that a save leaves the spare copies #L3", function()
    local stack_id = ann.bags.MODELS:find(WALL).id
    assert.equal(stack_id, ann:opens(ann:item(stack_id)).id)
    ann:saves(sim.build "tower")
    assert.same({ 2, 0 }, { ann.bags.MODELS:count(WALL), #ann.bags.MODELS_IN_BBB.items })
  end)

  it("fails for a rocket, a part, a stale id or one that is open already #L3", function()
    local opened = ann:opens(model)
    local rocket = ann:assembles("rocket_area", { 4713, 4714, 4715 })
    for _, item_id in ipairs { rocket.id, ann.bags.MODELS:find(8129).id, 99, opened.id } do
      ann:sends(wire.BBBLoadItemRequest { itemID = item_id })
      assert.same({ success = false, itemID = item_id, destItemID = 0 }, ann:received "BlueprintLoadItemResponse")
    end
    assert.equal(1, #ann.bags.MODELS_IN_BBB.items)
  end)

  it("and closing it again leaves a stack whole", function()
    ann:opens(ann.bags.MODELS:find(WALL))
    ann:leaves_brick_mode()
    assert.equal(3, ann.bags.MODELS:find(WALL).count)
  end)

  it("is undone by the end of editing, if brick mode never began", function()
    ann:leaves_brick_mode()
    ann:sends(wire.BBBLoadItemRequest { itemID = ann:picks_up(model, 2).id })
    ann:stops_editing()
    ann:builds(sim.build { bricks = 1 })
    assert.equal(5, ann.bags.MODELS:find(BRICK_MODEL).bricks)
  end)

  it("has a limit", function()
    world:reload { rules = { bbb = { max_opened = 1 } } }
    assert.truthy(ann:opens(model))
    assert.is_nil(ann:opens(ann.bags.MODELS:find(WALL)))
  end)

  it("fails outside build mode", function()
    ann:leaves_brick_mode()
    ann:stops_editing()
    ann:sends(wire.BBBLoadItemRequest { itemID = ann.bags.MODELS:find(WALL).id })
    assert.is_false(ann:received("BlueprintLoadItemResponse").success)
  end)

  describe("is undone", function()
    local ugid, opened

    before_each(function()
      ugid = model.id
      opened = ann:opens(model)
      ann:forget()
    end)

    it("into the backpack, with no answer", function()
      ann:sends(wire.UnUseBBBModel { modelID = opened.id })
      assert.equal("MODELS", ann:creation(ugid).bag.name)
      assert.is_nil(ann:received "BlueprintSaveResponse")
    end)

    it("onto the property, with the answer that ends the client's wait and keeps its build", function()
      ann:sends(wire.UnUseBBBModel { modelID = opened.id, bHasWorldTransform = true, worldPos = SPOT })
      assert.same(SPOT, property:model(ugid).position)
      assert.equal(ugid, ann:received("GetModelsOnProperty").models[1].ugID)
      assert.same({ localID = 0, reason = 11, models = {} }, ann:received "BlueprintSaveResponse")
    end)

    it("into the backpack if it cannot stand there, so that a save does not use it up", function()
      ann:sends(wire.UnUseBBBModel { modelID = opened.id, bHasWorldTransform = true, worldPos = { 0 / 0, 0, 0 } })
      assert.equal(11, ann:received("BlueprintSaveResponse").reason)
      ann:saves(sim.build "tower")
      assert.equal("MODELS", ann:creation(ugid).bag.name)
    end)

    it("once, however often that is sent", function()
      local undo = wire.UnUseBBBModel { modelID = opened.id, bHasWorldTransform = true, worldPos = SPOT }
      ann:sends(undo)
      ann:sends(undo)
      assert.same({ 1, 2 }, { property.model_count, #ann:received_all "BlueprintSaveResponse" })
    end)

    it("even with a full backpack, which grows #L1", function()
      ann.bags.MODELS:resize(0)
      ann:sends(wire.UnUseBBBModel { modelID = opened.id })
      assert.equal(1, ann:sees("MODELS", BRICK_MODEL))
    end)

    it("for good: a later recovery does not use it up", function()
      ann:autosaves(sim.build { bricks = 9 })
      ann:sends(wire.UnUseBBBModel { modelID = opened.id })
      ann:opens(ann:creation(ugid))
      world:restart()
      assert.equal(5, ann:creation(ugid).bricks)
    end)
  end)
end)
