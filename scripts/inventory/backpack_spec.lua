local ITEMS, BRICKS, MODELS_IN_BBB, MODELS = 0, 2, 3, 5
local WALL, HAT = 12504, 6086

describe("the backpack", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
  end)

  local function throw_away(item, count)
    ann:sends(wire.RemoveItemFromInventory { bConfirmed = true, iObjID = item.id, iStackCount = count })
  end

  describe("stacks", function()
    it("bricks without limit, other things up to theirs, in the lowest free slots", function()
      local free = ann.bags.MODELS.free
      ann.bags.BRICKS:add(31, 5000, "test")
      ann.bags.MODELS:add(WALL, 1000, "test")
      assert.same({ 5100, free - 1 }, { ann.bags.BRICKS:find(31).count, ann.bags.MODELS.free })

      local shirt = ann.bags.ITEMS.items[1]
      throw_away(shirt)
      assert.equal(0, ann.bags.ITEMS:add(HAT, 1, "test").slot)
    end)

    it("in a bag that grows when it is nearly full, and tells the client", function()
      local bricks = ann.bags.BRICKS
      bricks:take(31, 100, "test")
      bricks:resize(#bricks.items + 7)
      local size = bricks.size
      bricks:add(31, 1, "test")
      assert.same({ subject = ann.id, inventoryType = BRICKS, size = size + 10 }, ann:received "SetInventorySize")
    end)

    it("in a bag that does not, unless the operator raises its size", function()
      assert.error_matches(function() ann.bags.ITEMS:add(HAT, 18, "test") end, "Free 1 more slot")
      world:reload { rules = { bags = { slots = { ITEMS = 30 } } } }
      ann:reconnect()
      ann.bags.ITEMS:add(HAT, 18, "test")
      assert.equal(19, ann:sees("ITEMS", HAT))
    end)
  end)

  describe("moving a stack", function()
    it("swaps two slots, with no answer", function()
      local shirt, pants = unpack(ann.bags.ITEMS.items)
      ann:forget()
      ann:sends(wire.MoveItemInInventory { iObjID = shirt.id, inventoryType = ITEMS, slot = 1 })
      assert.same({ 1, 0, {} }, { shirt.slot, pants.slot, ann:inbox() })
    end)

    it("to another bag or past the last slot is put right #L7 #T6", function()
      local hat = ann.bags.ITEMS:find(HAT)
      ann:sends(wire.MoveItemInInventory { iObjID = hat.id, inventoryType = ITEMS, destInvType = MODELS, slot = 0 })
      ann:sends(wire.MoveItemInInventory { iObjID = hat.id, inventoryType = ITEMS, slot = 20 })
      ann:sends(wire.MoveItemInInventory { iObjID = hat.id, inventoryType = ITEMS, slot = -1 })
      assert.same({ "ITEMS", 2, 1 }, { hat.bag.name, hat.slot, ann:sees("ITEMS", HAT) })
    end)

    it("into the brick mode bags or the vault is refused #T6", function()
      ann:sends(wire.MoveItemBetweenInventoryTypes { inventoryTypeA = MODELS, inventoryTypeB = MODELS_IN_BBB, templateID = WALL })
      ann:sends(wire.MoveItemBetweenInventoryTypes { inventoryTypeA = 99, inventoryTypeB = -1, templateID = WALL })
      ann:sends(wire.RequestMoveItemBetweenInventoryTypes { invTypeSrc = MODELS, invTypeDst = 14, itemLOT = WALL })
      assert.equal(3, ann.bags.MODELS:count(WALL))
      assert.equal(5, ann:received("ResponseMoveItemBetweenInventoryTypes").response)
    end)
  end)

  describe("throwing away", function()
    it("waits for the player to confirm", function()
      ann:sends(wire.RemoveItemFromInventory { iObjID = ann.bags.BRICKS:find(31).id })
      assert.equal(100, ann.bags.BRICKS:count(31))
    end)

    it("takes no more than there is, by id or by LOT", function()
      ann:sends(wire.RemoveItemFromInventory { bConfirmed = true, eInvType = BRICKS, iObjTemplate = 31, iStackCount = 40 })
      assert.equal(60, ann.bags.BRICKS:count(31))
      throw_away(ann.bags.BRICKS:find(31), 4000000000)
      assert.equal(0, ann.bags.BRICKS:count(31))
    end)

    it("a premade model leaves its bricks, and a rocket its parts", function()
      throw_away(ann.bags.MODELS:find(WALL), 2)
      throw_away(ann:assembles("rocket_area", { 4713, 4714, 4715 }))
      assert.same({ 1, 112, 104 }, { ann.bags.MODELS:count(WALL), ann.bags.BRICKS:count(29), ann.bags.BRICKS:count(31) })
      assert.same({ 0, 1 }, { ann.bags.MODELS:count(6416), ann.bags.MODELS:count(4714) })
    end)

    it("a rocket leaves its parts even in a full backpack", function()
      local rocket = ann:assembles("rocket_area", { 4713, 4714, 4715 })
      ann.bags.MODELS:resize(0)
      ann.bags.MODELS:add(8129, 999 * ann.bags.MODELS.free, "test")
      throw_away(rocket)
      assert.same({ 1, 1, 1 }, { ann:sees("MODELS", 4713), ann:sees("MODELS", 4714), ann:sees("MODELS", 4715) })
    end)

    it("a brick-built model leaves its bricks only under exact accounting", function()
      for _, exact in ipairs { false, true } do
        world:reload { rules = { bbb = { exact_accounting = exact } } }
        ann:builds(sim.build { bricks = 5 })
        throw_away(ann:picks_up(ann.zone.property.models[1]))
        assert.same({ 0, 100 }, { ann.bags.MODELS:count(6662), ann.bags.BRICKS:count(31) })
      end
      assert.equal(2, #world.blueprints)
    end)

    it("a build needs its id", function()
      ann:assembles("rocket_area", { 4713, 4714, 4715 })
      ann:sends(wire.RemoveItemFromInventory { bConfirmed = true, eInvType = MODELS, iObjTemplate = 6416 })
      assert.equal(1, ann:sees("MODELS", 6416))
    end)

    it("the hat, or what is open in brick mode, is put right", function()
      throw_away(ann.bags.ITEMS:find(HAT))
      throw_away(ann:opens(ann.bags.MODELS:find(WALL)))
      assert.same({ 1, 1 }, { ann:sees("ITEMS", HAT), ann:sees("MODELS_IN_BBB", WALL) })
    end)
  end)
end)
