describe("the building contest", function()
  local world, ann, bob, gm

  local function votes(voter, host)
    world:join(voter, { visiting = host }):types "/vote"
  end

  before_each(function()
    world = sim.world()
    ann, bob, gm = world:join "Ann", world:join "Bob", world:join("Gem", { gm = true })
  end)

  it("counts each player's latest vote, and none for themselves", function()
    votes("Cat", ann)
    votes("Cat", bob)
    votes("Dan", bob)
    votes("Eve", ann)
    ann:types "/vote"
    world:restart()
    gm:types "/standings"
    assert.same({ "1. Bob, with 2", "2. Ann, with 1" }, { gm:heard "^1", gm:heard "^2" })
  end)

  it("pays the winner once, even if they are offline", function()
    votes("Cat", ann)
    ann:disconnect()
    gm:types "/endcontest"
    gm:types "/endcontest"
    ann:reconnect()
    assert.same({ 500, 0, "You won the building contest!" }, { ann.coins, bob.coins, ann:heard() })
    assert.is_nil(world.state.contest)
  end)
end)
