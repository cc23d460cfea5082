describe("a new character", function()
  it("starts on their own claimed, private Block Yard", function()
    local ann = sim.world():join "Ann"
    local property = ann.zone.property
    assert.same({ 1150, ann.id, 0, "Block Yard" }, { property.map, property.owner, property.privacy, property.name })
    assert.is_nil(ann.zone:fixture "vendor")
    assert.truthy(ann.zone:fixture "rocket_area" and ann.zone:fixture "car_area")
  end)

  it("has the hat, 100 of each brick, premade models and parts, once", function()
    local world = sim.world()
    local ann = world:join "Ann"
    world:restart()

    assert.equal(1, ann.bags.ITEMS:count(6086))
    for _, brick in ipairs(catalog.items "brick") do
      assert.equal(100, ann:sees("BRICKS", brick.lot))
    end
    assert.equal(3, ann.bags.MODELS:count(12504))
    for _, part in ipairs(catalog.items "part") do
      assert.equal(1, ann.bags.MODELS:count(part.lot))
    end
  end)

  it("has what the rules say instead", function()
    local character = { home_map = 1250, coins = 40, bricks = 7, items = { [12504] = false, [4511] = 2 } }
    local ann = sim.world({ rules = { character = character } }):join "Ann"
    assert.same({ 1250, 40, 7 }, { ann.zone.map.id, ann.coins, ann.bags.BRICKS:count(31) })
    assert.same({ 0, 2 }, { ann.bags.MODELS:count(12504), ann.bags.ITEMS:count(4511) })
  end)

  it("keeps the flags that the client sets", function()
    local world = sim.world()
    local ann = world:join "Ann"
    ann:sends(wire.SetFlag { iFlagID = 121, bFlag = true })
    world:restart()
    assert.same({ true, false }, { ann:flag(121), ann:flag(122) })
  end)
end)
