describe("a build limit by rank", function()
  local world, ann, gm

  before_each(function()
    world = sim.world { rules = { ranks = { max_bricks = { apprentice = 5, wizard = 50 } } } }
    ann, gm = world:join "Ann", world:join("Gem", { gm = true })
  end)

  it("holds for a new player", function()
    assert.equal(0, ann:builds(sim.build { bricks = 5 }).reason)
    assert.equal(11, ann:builds(sim.build { bricks = 6 }).reason)
    assert.equal("As apprentice you can build with 5 bricks at most.", ann:heard())
  end)

  it("rises with a rank that was given while they were away", function()
    ann:disconnect()
    gm:types "/rank Ann wizard"
    ann:reconnect()
    assert.equal(0, ann:builds(sim.build { bricks = 50 }).reason)
  end)

  it("is not raised by the player, or to a rank that is none", function()
    ann:types "/rank Ann master"
    gm:types "/rank Ann emperor"
    assert.is_nil(ann.state.rank)
  end)
end)
