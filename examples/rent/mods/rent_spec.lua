local WEEK, PRIVATE, PUBLIC = 7 * 24 * 3600, 0, 2

describe("rent", function()
  local world, ann

  before_each(function()
    world = sim.world { rules = { rent = { price = 30 }, character = { coins = 50 } } }
    ann = world:join "Ann"
  end)

  local function claim_a_second_property()
    ann:types "/home Nimbus Rock"
    ann:sends(wire.BuyFromVendor {})
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
  end

  it("is not charged on the first property", function()
    world:advance(3 * WEEK)
    assert.equal(50, ann.coins)
  end)

  it("is charged on the next, each week", function()
    claim_a_second_property()
    world:advance(WEEK)
    assert.same({ 20, PUBLIC }, { ann.coins, ann.zone.property.privacy })
  end)

  it("that cannot be paid makes the property private and leaves its models, until it is", function()
    claim_a_second_property()
    ann:places(12504)
    world:advance(2 * WEEK)
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
    assert.same({ 20, PRIVATE, 1 }, { ann.coins, ann.zone.property.privacy, ann.zone.property.model_count })

    ann:earn(10, "test")
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
    assert.same({ 0, PUBLIC }, { ann.coins, ann.zone.property.privacy })
  end)

  it("reaches an owner who was offline when it fell due", function()
    claim_a_second_property()
    world:join("Bob", { visiting = ann })
    ann:disconnect()
    world:advance(WEEK)
    ann:reconnect()
    assert.equal(20, ann.coins)
  end)
end)
