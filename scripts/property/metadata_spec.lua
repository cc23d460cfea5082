describe("asking about a model", function()
  local world, ann, model

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    ann:builds(sim.build { bricks = 1, lot = 29 })
    model = ann.zone.property.models[1]
  end)

  local function metadata(player, ugid)
    player:sends(wire.FetchModelMetadataRequest { ugID = ugid, context = 3, objectID = 4, requestorID = 5 })
    local answer = player:received "FetchModelMetadataResponse"
    assert.same({ ugid, 3, 4, 5 }, { answer.ugID, answer.context, answer.objectID, answer.requestorID })
    return answer
  end

  it("gives its owner, bricks, creation time and the box around the bricks' shapes", function()
    local created = world.now
    world:advance(600)
    local answer = metadata(ann, model.id)
    local box_min, box_max = answer.bpData.modelBoxMins, answer.bpData.modelBoxMaxs

    assert.same({ ann.id, "Ann" }, { answer.ugData.owningPlayerID, answer.ugData.owningPlayerName })
    assert.same({ 0, 0, 0, 0, 0 }, answer.ugData.userModelBehaviors)
    assert.same({ created, 1, "29:" },
      { answer.bpData.blueprintCreationTimestamp, answer.bpData.numberOfBricks, answer.bpData.brickListColonDelim })
    assert.near(0.96, box_max.y - box_min.y, 0.001)
    assert.near(3.2 * 1.6, (box_max.x - box_min.x) * (box_max.z - box_min.z), 0.001)
  end)

  it("works for one in the backpack, but only for its owner", function()
    local ugid = ann:picks_up(model).subkey
    assert.is_true(metadata(ann, ugid).bHasBPData)
    assert.is_false(metadata(world:join("Bob", { visiting = ann }), ugid).bHasUGData)
  end)

  it("gives a premade model no blueprint, and an unknown id nothing", function()
    local premade, unknown = metadata(ann, ann:places(12504).id), metadata(ann, 99)
    assert.same({ true, false }, { premade.bHasUGData, premade.bHasBPData })
    assert.same({ false, false }, { unknown.bHasUGData, unknown.bHasBPData })
  end)

  describe("for its bricks", function()
    local function ask(kinds, blueprint)
      for _, kind in ipairs(kinds) do
        ann:sends(wire.UgcManifestRequest { blueprintID = blueprint or model.blueprint.id, kind = kind })
      end
      return ann:received_all "BlueprintSaveResponse"
    end

    before_each(function() ann:forget() end)

    it("is answered once for the client's three requests, and again later", function()
      local answers = ask { 0, 1, 2 }
      assert.same({ 1, 0, model.blueprint.id }, { #answers, answers[1].localID, answers[1].models[1].blueprintID })
      world:advance(10)
      assert.equal(2, #ask { 0 })
    end)

    it("is not answered in brick mode, where it would clear the build, until that is left", function()
      ann:enters_brick_mode()
      assert.equal(0, #ask { 0, 1 })
      ann:leaves_brick_mode()
      assert.equal(1, #ask {})
    end)

    it("is not answered for an icon or an unknown blueprint", function()
      ask { 3 }
      ask({ 0 }, 99)
      assert.same({}, ann:inbox())
    end)
  end)
end)
