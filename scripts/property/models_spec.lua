local WALL, BRICK_MODEL = 12504, 6662
local PICK_UP, PUT_AWAY, TAKE_APART = 0, 1, 2
local SPOT, TURNED = { x = 8, y = 433, z = -16 }, { w = 0, x = 0, y = 1, z = 0 }

describe("a model", function()
  local world, ann, property

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    property = ann.zone.property
  end)

  local function fill_backpack()
    local models = ann.bags.MODELS
    models:resize(0)
    while models.free > 0 do
      models:add(4713, 999, "test")
    end
  end

  describe("that is placed", function()
    it("leaves the backpack and stands there, in the order that the client expects", function()
      ann:edits()
      ann:forget()
      ann:sends(wire.UpdateModelFromClient { modelID = ann.bags.MODELS:find(WALL).id, position = SPOT, rotation = TURNED })

      local model = property.models[1]
      assert.same({ 2, SPOT, TURNED }, { ann.bags.MODELS:count(WALL), model.position, model.rotation })
      assert.same({
        "RemoveItemFromInventory", "Construction", "HandleUGCEquipPreCreateBasedOnEditMode",
        "PlaceModelResponse", "GetModelsOnProperty",
      }, ann:inbox())
      assert.equal(model.id, ann:received("HandleUGCEquipPreCreateBasedOnEditMode").modelID)
      assert.same(
        { subject = ann.id, response = 14, position = SPOT, rotation = TURNED, propertyPlaqueID = property.plaque },
        ann:received "PlaceModelResponse")
    end)

    it("is in one place after a crash #D2", function()
      ann:edits()
      ann:places(WALL, SPOT)
      world:restart()
      assert.same({ 2, SPOT }, { ann.bags.MODELS:count(WALL), ann.zone.property.models[1].position })
    end)

    it("gets a new UGID each time if it is premade", function()
      local first = ann:places(WALL)
      local first_id = first.id
      assert.are_not.equal(first_id, ann:places(ann:picks_up(first)).id)
    end)
  end)

  describe("is not placed, and the client is told,", function()
    local function assert_refused(player, message)
      player:sends(wire.UpdateModelFromClient(message))
      assert.equal(0, player:received("PlaceModelResponse").response)
      assert.equal(0, property.model_count)
    end

    it("outside build mode #T1", function()
      assert_refused(ann, { modelID = ann.bags.MODELS:find(WALL).id, position = SPOT })
    end)

    it("at a place or a turn that is none, or far outside #T1", function()
      ann:edits()
      local wall = ann.bags.MODELS:find(WALL).id
      assert_refused(ann, { modelID = wall, position = { 0 / 0, 0, 0 } })
      assert_refused(ann, { modelID = wall, position = { 0, math.huge, 0 } })
      assert_refused(ann, { modelID = wall, position = SPOT, rotation = { 0, 0, 0, 0 } })
      assert_refused(ann, { modelID = wall, position = SPOT, rotation = { 0 / 0, 0, 0, 0 } })
      assert_refused(ann, { modelID = wall, position = { 0, 20000, 0 } })
      assert.equal(3, ann.bags.MODELS:count(WALL))
    end)

    it("past the property's limit #T1", function()
      world:reload { rules = { property = { max_models = 1 } } }
      assert.truthy(ann:places(WALL))
      assert.is_nil(ann:places(WALL))
      assert.same({ 1, 2 }, { property.model_count, ann.bags.MODELS:count(WALL) })
    end)

    it("by a visitor #T9", function()
      local bob = world:join("Bob", { visiting = ann })
      bob:edits()
      assert_refused(bob, { modelID = bob.bags.MODELS:find(WALL).id, position = SPOT })
    end)

    it("if its id is stale or somebody else's", function()
      local bobs = world:join("Bob").bags.MODELS:find(WALL).id
      ann:edits()
      assert_refused(ann, { modelID = bobs, position = SPOT })
      assert_refused(ann, { modelID = 0, position = SPOT })
    end)

    it("if it is a rocket, a part, a brick or in another bag #L6", function()
      local rocket = ann:assembles("rocket_area", { 4713, 4714, 4715 })
      local opened = ann:opens(ann.bags.MODELS:find(WALL))
      for _, item in ipairs { rocket, ann.bags.MODELS:find(8129), ann.bags.BRICKS:find(31), opened } do
        assert_refused(ann, { modelID = item.id, position = SPOT })
      end
      assert.same({ 4713, 4714, 4715 }, rocket.parts)
    end)
  end)

  describe("that is taken off", function()
    local function answers_to(reason)
      local model = ann:places(WALL)
      ann:edits()
      ann:forget()
      ann:sends(wire.DeleteModelFromClient { modelID = model.object, reason = reason })
      assert.same({ 0, 3 }, { property.model_count, ann.bags.MODELS:count(WALL) })
      assert.equal(16, ann:received("PlaceModelResponse").response)
      assert.equal(13, ann:received("AddItemToInventoryClientSync").eLootTypeSource)
      return table.concat(ann:inbox(), " ")
    end

    it("is carried when it is picked up", function()
      assert.equal("Destruction AddItemToInventoryClientSync EquipInventory HandleUGCEquipPostDeleteBasedOnEditMode "
        .. "GetModelsOnProperty PlaceModelResponse Serialization", answers_to(PICK_UP))
      assert.is_true(ann.bags.MODELS:find(WALL).equipped)
      assert.equal(3, ann:received("HandleUGCEquipPostDeleteBasedOnEditMode").itemsTotal)
    end)

    it("just goes to the backpack when it is put away, or for a reason that is unknown", function()
      local quietly = "Destruction AddItemToInventoryClientSync GetModelsOnProperty PlaceModelResponse"
      assert.equal(quietly, answers_to(PUT_AWAY))
      ann:stops_editing()
      assert.equal(quietly, answers_to(77))
    end)

    it("is kept, and not carried, when it is taken apart #L10", function()
      assert.equal("Destruction AddItemToInventoryClientSync HandleUGCEquipPostDeleteBasedOnEditMode "
        .. "GetModelsOnProperty PlaceModelResponse", answers_to(TAKE_APART))
    end)

    it("is in one place after a crash #L8", function()
      ann:edits()
      ann:picks_up(ann:places(WALL))
      world:restart()
      assert.same({ 0, 3 }, { ann.zone.property.model_count, ann.bags.MODELS:count(WALL) })
    end)

    it("twice comes off once", function()
      local object = ann:places(WALL).object
      ann:edits()
      ann:sends(wire.DeleteModelFromClient { modelID = object })
      ann:sends(wire.DeleteModelFromClient { modelID = object })
      assert.equal(3, ann.bags.MODELS:count(WALL))
      assert.equal(0, ann:received("HandleUGCEquipPostDeleteBasedOnEditMode").invItem)
      assert.equal(14, ann:received("PlaceModelResponse").response)
    end)

    it("stays where it is if the backpack is full, however often that is tried #D1", function()
      ann.bags.MODELS:take(WALL, 2, "test")
      local model = ann:places(WALL)
      fill_backpack()
      assert.is_nil(ann:picks_up(model))
      assert.is_nil(ann:picks_up(model, PUT_AWAY))
      assert.same({ 1, 0 }, { property.model_count, ann.bags.MODELS:count(WALL) })
      assert.same({ subject = ann.id, freeSlotsNeeded = 1, inventoryType = 5 }, ann:received "NotifyNotEnoughInvSpace")
    end)

    it("by a visitor stays where it is #T9", function()
      local model = ann:places(WALL)
      local bob = world:join("Bob", { visiting = ann })
      assert.is_nil(bob:picks_up(model))
      assert.equal(1, property.model_count)
    end)
  end)

  describe("that was built of bricks", function()
    local model

    before_each(function()
      ann:builds(sim.build { bricks = 5 })
      model = property.models[1]
      ann:sends(wire.UpdatePropertyOrModelForFilterCheck { ugcID = model.id, newName = "Keep <1>", newDescription = "Tall" })
    end)

    it("keeps its UGID, bricks and name through the backpack and a restart #L6 #L10", function()
      local ugid, blueprint = model.id, model.blueprint.id
      local item = ann:picks_up(model, PUT_AWAY)
      local config = ann:received("AddItemToInventoryClientSync").extraInfo
      assert.same({ BRICK_MODEL, ugid }, { item.lot, item.subkey })
      assert.matches("blueprintid=9:" .. blueprint .. "\n", config, 1, true)
      assert.matches("userModelName=0:Keep <1>\n", config, 1, true)
      assert.matches("userModelBehaviors=13:0,0,0,0,0\n", config, 1, true)

      world:restart()
      local placed = ann:places(BRICK_MODEL, SPOT)

      assert.same({ ugid, blueprint, 5 }, { placed.id, placed.blueprint.id, placed.bricks })
      assert.same({ "Keep <1>", "Tall", SPOT }, { placed.name, placed.description, placed.position })
    end)

    it("stays where it is if the backpack is full", function()
      fill_backpack()
      assert.is_nil(ann:picks_up(model, PUT_AWAY))
      assert.equal(5, property.bricks)
    end)
  end)
end)
