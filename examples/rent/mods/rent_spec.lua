local codes = require "codes"

local DAY, WEEK = 24 * 3600, 7 * 24 * 3600
local PRIVATE, PUBLIC = codes.privacy.PRIVATE, codes.privacy.PUBLIC
local NIMBUS_ROCK = 1250

describe("rent", function()
  local world, ann

  before_each(function()
    world = sim.world { rules = { rent = { price = 30 }, character = { coins = 50 } } }
    ann = world:join "Ann"
  end)

  local function claim_a_second_property()
    assert.truthy(ann:claims(NIMBUS_ROCK))
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
  end

  it("is not charged on the first property", function()
    world:advance(3 * WEEK)
    assert.equal(50, ann.coins)
  end)

  it("is charged on the next, a week after it is claimed", function()
    ann:reconnect(NIMBUS_ROCK, ann.clone)
    world:advance(6 * DAY)
    claim_a_second_property()
    world:advance(6 * DAY)
    assert.equal(50, ann.coins)
    world:advance(DAY)
    assert.same({ 20, PUBLIC }, { ann.coins, ann.zone.property.privacy })
  end)

  it("is owed for the weeks in which nobody was there", function()
    ann:earn(50, "test")
    claim_a_second_property()
    ann:disconnect()
    world:advance(3 * WEEK + DAY)
    ann:reconnect(NIMBUS_ROCK, ann.clone)
    world:advance(DAY)
    assert.equal(10, ann.coins)
  end)

  it("that cannot be paid makes the property private and leaves its models, until it is", function()
    claim_a_second_property()
    ann:places(12504)
    world:advance(3 * WEEK)
    ann:earn(39, "test")
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
    assert.same({ 59, PRIVATE, 1 }, { ann.coins, ann.zone.property.privacy, ann.zone.property.model_count })

    ann:earn(1, "test")
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
    world:advance(DAY)
    assert.same({ 0, PUBLIC }, { ann.coins, ann.zone.property.privacy })
  end)

  it("is taken from an owner who is offline, and closes the property when they cannot pay", function()
    claim_a_second_property()
    local bob = world:join("Bob", { visiting = ann })
    ann:disconnect()
    world:advance(WEEK)
    assert.equal(PUBLIC, bob.zone.property.privacy)
    world:advance(WEEK)
    assert.equal(PRIVATE, bob.zone.property.privacy)
    ann:reconnect()
    assert.equal(20, ann.coins)
  end)
end)
