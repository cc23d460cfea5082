describe("the daily gift", function()
  local world, ann

  local function given()
    local total = 0
    for _, stack in ipairs(ann.bags.BRICKS.items) do
      total = total + stack.count
    end
    return total
  end

  before_each(function()
    world = sim.world { rules = { character = { bricks = 0 } } }
    ann = world:join "Ann"
  end)

  it("comes with the first login of a day, and not the next", function()
    assert.matches("^Today's gift is 20 of ", ann:heard())
    world:advance(11 * 3600) -- from noon to 23:00
    world:restart()
    assert.equal(20, given())
  end)

  it("comes again after midnight, once for any number of days away", function()
    ann:disconnect()
    world:advance(5 * 24 * 3600)
    ann:reconnect()
    assert.equal(40, given())
  end)
end)
