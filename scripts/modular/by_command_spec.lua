local ROCKET, CAR = 6416, 8092

describe("/assemble", function()
  local ann

  before_each(function()
    ann = sim.world():join "Ann"
    ann.zone:fixture("rocket_area"):remove()
  end)

  it("takes the parts that are named, and the first of each other kind", function()
    ann:types "/assemble Rocket NOSE 2 , 13266"
    local parts = ann.bags.MODELS:find(ROCKET).parts
    assert.same({ 4719, 4714, 13266 }, parts)
    for _, lot in ipairs(parts) do
      assert.equal(0, ann:sees("MODELS", lot))
    end
    assert.same({ 1, 1 }, { ann:sees("MODELS", ROCKET), ann:sees("MODELS", 4713) })
  end)

  it("takes nothing when a part is lacking", function()
    ann.zone:fixture("car_area"):remove()
    ann.bags.MODELS:take(9345, 1, "lost")
    ann:types "/assemble car"
    assert.equal("You lack part 7 of the 7 that it takes.", ann:heard())
    assert.same({ 0, 1 }, { ann:sees("MODELS", CAR), ann:sees("MODELS", 8129) })
  end)

  it("says what is wrong", function()
    for line, answer in pairs {
      ["/assemble boat"] = "Name one of: car, rocket.",
      ["/assemble rocket wheels"] = 'You have no such part as "wheels".',
      ["/assemble car"] = "That is done in a build area.",
    } do
      ann:types(line)
      assert.equal(answer, ann:heard())
    end
  end)
end)
