describe("the live game's bricks", function()
  local ann

  before_each(function() ann = sim.world():join "Ann" end)

  it("are used up by a save, and come back when the model is taken apart", function()
    ann:builds(sim.build { bricks = 6, lot = 31 })
    assert.equal(4, ann.bags.BRICKS:count(31))
    assert.matches("holds 6 of your bricks", ann:heard())

    ann:opens(ann.zone.property.models[1])
    ann:returns_bricks(31, 6)
    ann:leaves_brick_mode()
    assert.equal(10, ann.bags.BRICKS:count(31))
    assert.is_nil(ann.bags.MODELS:find(6662))
  end)

  it("have to be bought for a larger build", function()
    local tower = sim.build { bricks = 15, lot = 31 }
    assert.equal(8, ann:builds(tower).reason)
    ann:types "/buy 31 5"
    assert.equal(0, ann:builds(tower).reason)
    assert.equal(90, ann.coins)
  end)

  it("are not sold on credit, and nothing else is sold", function()
    for _, line in ipairs { "/buy 31 51", "/buy 6086 1", "/buy 31 -1" } do
      ann:types(line)
    end
    assert.same({ 100, 10 }, { ann.coins, ann.bags.BRICKS:count(31) })
  end)
end)
