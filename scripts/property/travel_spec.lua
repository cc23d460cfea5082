local FRIENDS, PUBLIC = 1, 2

describe("visiting", function()
  local world, ann, bob

  before_each(function()
    world = sim.world()
    ann, bob = world:join "Ann", world:join "Bob"
  end)

  local function host_of(player) return player.zone.property.owner_name end

  it("is refused while a property is private", function()
    bob:types "/visit Ann"
    assert.same({ "Bob", "That property is private." }, { host_of(bob), bob:heard() })
  end)

  it("works as soon as it is public, whether or not the owner is there", function()
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
    ann:disconnect()
    world:advance(3600)
    bob:types "/visit aNN"
    assert.equal("Ann", host_of(bob))
    bob:types "/home"
    assert.equal("Bob", host_of(bob))
  end)

  it("is for named friends alone when it is open to friends", function()
    local cat = world:join "Cat"
    ann:sends(wire.SetPropertyAccess { accessType = FRIENDS })
    ann:types "/friend Bob"
    world:restart()
    bob:types "/visit Ann"
    cat:types "/visit Ann"
    assert.same({ "Ann", "Cat" }, { host_of(bob), host_of(cat) })
  end)

  it("is checked again at the door #T4", function()
    bob:reconnect(1150, ann.clone)
    assert.equal("Bob", host_of(bob))
    assert.truthy(bob:heard "private")
    assert.equal(1, #ann.zone.players)
  end)

  it("says what it cannot find", function()
    bob:types "/visit Nobody"
    assert.equal("Nobody has that name.", bob:heard())
    bob:types "/visit Ann 1450"
    assert.equal("Ann has no property there.", bob:heard())
    bob:types "/home Atlantis"
    assert.matches("^The maps are Block Yard %(1150%), ", bob:heard())
  end)

  it("brings a visitor with nothing cached every model, and the bricks of those that were built", function()
    ann:places(12504)
    ann:builds(sim.build { bricks = 4, models = 2 })
    world:restart()
    world:join("Bob", { visiting = ann })

    local built = 0
    for _, model in ipairs(bob:sees_models()) do
      built = built + (model.has_bricks and 1 or 0)
    end
    assert.same({ 3, 2 }, { #bob:sees_models(), built })
  end)
end)
