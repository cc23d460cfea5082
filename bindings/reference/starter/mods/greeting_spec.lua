-- Run this with: brickyard test
describe("the greeting", function()
  it("meets a player who arrives, in the words of its rule", function()
    local world = sim.world { rules = { greeting = { text = "Ahoy" } } }

    local ann = world:join "Ann"

    assert.equal("Ahoy, Ann!", ann:heard "Ahoy")
  end)
end)
