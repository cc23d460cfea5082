local ROCKET, CAR = 6416, 8092
local ROCKET_PARTS, CAR_PARTS = { 4713, 4714, 4715 }, { 8129, 8130, 9330, 9320, 9355, 9365, 9345 }

describe("a modular build", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
  end)

  local function assert_has_every_part()
    for _, part in ipairs(catalog.items "part") do
      assert.equal(1, ann:sees("MODELS", part.lot), part.name)
    end
    assert.equal(0, #ann.bags.TEMP_MODELS.items)
  end

  it("makes a rocket of three parts, in the order that the client expects", function()
    local area = ann:enters_area "rocket_area"
    for _, lot in ipairs { 4713, 4714, 4715, 8129 } do
      ann:fits(lot)
    end
    ann:forget()

    ann:sends(wire.ModularBuildFinish { subject = area.id, moduleTemplateIDs = ROCKET_PARTS })

    assert.same({
      "RemoveItemFromInventory", "RemoveItemFromInventory", "RemoveItemFromInventory",
      "FinishArrangingWithItem", "ModularBuildEnd", "AddItemToInventoryClientSync",
      "AddItemToInventoryClientSync", "RemoveItemFromInventory", -- the part that was left over
    }, ann:inbox())
    local added = ann:received_all("AddItemToInventoryClientSync")[1]
    assert.same({ ROCKET, 7, true }, { added.iObjTemplate, added.eLootTypeSource, added.showFlyingLoot })
    assert.equal("assemblyPartLOTs=0:1:4713+1:4714+1:4715", added.extraInfo)
    assert.same({ 0, 1 }, { ann:sees("MODELS", 4713), ann:sees("MODELS", 8129) })
  end)

  it("makes a car of seven, in any order, which keeps them across a restart", function()
    local reversed = {}
    for i, lot in ipairs(CAR_PARTS) do
      reversed[8 - i] = lot
    end
    local subkey = ann:assembles("car_area", reversed).subkey
    world:restart()
    assert.same({ CAR, reversed }, { ann:creation(subkey).lot, ann:creation(subkey).parts })
  end)

  it("makes a kind that an operator adds", function()
    local stub = { area = "rocket_area", build_type = 3, part_codes = { 0, 2 }, makes = 100500 }
    world:reload { rules = { modular = { recipes = { stub = stub } } } }
    assert.equal(100500, ann:assembles("rocket_area", { 4713, 4715 }).lot)
    assert.equal(ROCKET, ann:assembles("rocket_area", { 4719, 4720, 4721 }).lot)
  end)

  it("can be carried off as soon as it is finished", function()
    local rocket = ann:assembles("rocket_area", ROCKET_PARTS)
    ann:sends(wire.ModularBuildMoveAndEquip { templateID = ROCKET })
    assert.is_true(rocket.equipped)
  end)

  it("has its recipe checked as the scripts load", function()
    for problem, change in pairs {
      ["area must be"] = { area = "rokcet_area" },
      ["makes is an item that is not assembled"] = { makes = 12504 },
      ["part_codes has a code twice"] = { part_codes = { 0, 1, 1 } },
    } do
      assert.error_matches(function() world:reload { rules = { modular = { recipes = { rocket = change } } } } end,
        "modular.recipes.rocket." .. problem)
    end
  end)

  describe("is refused, with every part kept and the client released,", function()
    local function assert_refused(area, lots)
      ann:forget()
      ann:sends(wire.ModularBuildFinish { subject = area.id, moduleTemplateIDs = lots })
      assert.same({ "FinishArrangingWithItem", "ModularBuildEnd" }, { select(-2, unpack(ann:inbox())) })
      assert.is_nil(ann:received "RemoveItemFromInventory")
    end

    it("for the wrong number of parts, a code twice, or another build's #L4", function()
      local area = ann:enters_area "rocket_area"
      for _, lots in ipairs {
        {}, { 4713, 4714 }, { 4713, 4714, 4715, 4719 }, { 4713, 4719, 4715 }, { 4713, 8130, 4715 }, CAR_PARTS,
      } do
        assert_refused(area, lots)
      end
    end)

    it("when a later part is missing #L4", function()
      ann.bags.MODELS:take(4715, 1, "test")
      assert_refused(ann:enters_area "rocket_area", ROCKET_PARTS)
    end)

    it("when a built rocket or a brick is given as a part #D6", function()
      ann:assembles("rocket_area", { 4719, 4720, 4721 })
      local area = ann:enters_area "rocket_area"
      assert_refused(area, { ROCKET, 4714, 4715 })
      assert_refused(area, { 31, 4714, 4715 })
    end)

    it("outside the build area, in another, or far from it #T6", function()
      local area = ann.zone:fixture "rocket_area"
      assert_refused(area, ROCKET_PARTS)
      ann:enters_area "car_area"
      assert_refused(area, ROCKET_PARTS)
      ann:enters_area "rocket_area"
      ann:walks_to { 900, 432, 0 }
      assert_refused(area, ROCKET_PARTS)
    end)

    it("when there is no room for it #L1", function()
      local area = ann:enters_area "rocket_area"
      for _, lot in ipairs(ROCKET_PARTS) do
        ann.bags.MODELS:add(lot, 1, "test")
      end
      ann.bags.MODELS:resize(0)
      assert_refused(area, ROCKET_PARTS)
      assert.truthy(ann:received "NotifyNotEnoughInvSpace")
    end)
  end)

  describe("is taken apart", function()
    it("into its parts, once", function()
      local rocket_id = ann:assembles("rocket_area", ROCKET_PARTS).id
      local area = ann:enters_area "rocket_area"
      ann:sends(wire.ModularBuildConvertModel { modelID = rocket_id })
      ann:sends(wire.ModularBuildConvertModel { modelID = rocket_id })
      assert.same({ 0, 3 }, { ann.bags.MODELS:count(ROCKET), #ann.bags.TEMP_MODELS.items })
      ann:leaves_area(area)
      assert_has_every_part()
    end)

    it("only in a build area #T6", function()
      ann:sends(wire.ModularBuildConvertModel { modelID = ann:assembles("rocket_area", ROCKET_PARTS).id })
      assert.equal(1, ann.bags.MODELS:count(ROCKET))
    end)

    it("only if it has parts #L5", function()
      ann:enters_area "rocket_area"
      ann:sends(wire.ModularBuildConvertModel { modelID = ann.bags.MODELS:find(12504).id })
      assert.equal(3, ann.bags.MODELS:count(12504))
    end)
  end)

  it("tells its parts to its owner, and to others while it is carried", function()
    local rocket = ann:assembles("rocket_area", ROCKET_PARTS)
    local bob = world:join("Bob", { visiting = ann })
    local function parts_told(player)
      player:sends(wire.ModuleAssemblyQueryData { subject = rocket.id })
      return player:received("ModuleAssemblyDBDataForClient").blob
    end
    assert.same({ "1:4713;1:4714;1:4715;", "" }, { parts_told(ann), parts_told(bob) })
    rocket:equip()
    assert.equal("1:4713;1:4714;1:4715;", parts_told(bob))
  end)

  it("that was flown last is told back at the next login", function()
    ann:sends(wire.SetLastCustomBuild { tokenizedLOTList = "1:4713;1:4714;1:4715;" })
    ann:sends(wire.SetLastCustomBuild { tokenizedLOTList = ("1"):rep(5000) })
    world:restart()
    assert.equal("1:4713;1:4714;1:4715;", ann:received("GetLastCustomBuild").tokenizedLOTList)
  end)

  describe("part", function()
    local function move(from, to, lot, count)
      ann:sends(wire.MoveItemBetweenInventoryTypes { inventoryTypeA = from, inventoryTypeB = to, templateID = lot, stackCount = count })
    end

    it("is usable again as soon as it is taken off or another is fitted over it", function()
      ann:enters_area "rocket_area"
      ann:fits(4713)
      ann:sends(wire.ModularBuildMoveAndEquip { templateID = 4713 })
      assert.is_true(ann.bags.MODELS:find(4713).equipped)
      ann:fits(4719)
      ann:fits(13264)
      move(6, 5, 4719)
      ann:sends(wire.ModularBuildMoveAndEquip { templateID = 4719 })
      assert.is_true(ann.bags.MODELS:find(4719).equipped)
      assert.same({ 1, 1, 0 }, { ann:sees("MODELS", 4713), ann:sees("MODELS", 4719), ann:sees("MODELS", 13264) })

      ann:disconnect()
      ann:reconnect()
      assert_has_every_part()
    end)

    it("comes back with either of the messages that leave the area", function()
      for _, leaving in ipairs { wire.SetBuildMode { bStart = false }, wire.DoneArrangingWithItem {} } do
        leaving.subject = ann:enters_area("rocket_area").id
        ann:fits(4713)
        ann:sends(leaving)
        assert_has_every_part()
      end
    end)

    it("of a car comes back after a crash", function()
      ann:enters_area "car_area"
      for _, lot in ipairs(CAR_PARTS) do
        ann:fits(lot)
      end
      move(6, 5, 8130)
      assert.equal(6, #ann.bags.TEMP_MODELS.items)
      world:restart()
      assert_has_every_part()
    end)

    it("is moved across two stacks, or not at all #D7", function()
      ann:enters_area "rocket_area"
      ann.bags.MODELS:add(4713, 1000, "test")
      move(5, 6, 4713, 1002)
      assert.equal(1001, ann:sees("MODELS", 4713))
      move(5, 6, 4713, 1000)
      assert.same({ 1, 1000 }, { ann:sees("MODELS", 4713), ann:sees("TEMP_MODELS", 4713) })
    end)

    it("is fitted only in a build area, and only if it is one #T6", function()
      ann:fits(4713)
      assert_has_every_part()
      ann:enters_area "car_area"
      ann:fits(8129)
      ann:enters_area "rocket_area"
      ann:fits(12504)
      ann:fits(99)
      assert_has_every_part()
    end)

    it("or rocket that cannot go back to a full backpack stays on the bench, and comes back on leaving #L1", function()
      local subkey = ann:assembles("rocket_area", ROCKET_PARTS).subkey
      local area = ann:enters_area "rocket_area"
      ann:fits(ROCKET)
      ann.bags.MODELS:resize(0)
      ann.bags.MODELS:add(8129, 999 * ann.bags.MODELS.free + 998, "test")
      move(6, 5, ROCKET)
      assert.equal("TEMP_MODELS", ann:creation(subkey).bag.name)
      ann:leaves_area(area)
      assert.equal("MODELS", ann:creation(subkey).bag.name)
    end)
  end)
end)
