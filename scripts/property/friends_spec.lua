local WALL = 12504

describe("a friend", function()
  local world, ann, bob

  local function start(friends_build)
    world = sim.world { rules = { property = { friends_build = friends_build, max_friends = 2 } } }
    ann, bob = world:join "Ann", world:join "Bob"
    ann:sends(wire.SetPropertyAccess { accessType = 1 })
    ann:types "/friend bob"
    bob:types "/visit Ann"
  end

  it("is named and unnamed by the owner alone, up to a limit", function()
    start(false)
    world:join "Cat"
    world:join "Dan"
    bob:types "/friend Dan"
    for _, name in ipairs { "Ann", "Nobody", "Cat", "Dan" } do
      ann:types("/friend " .. name)
    end
    bob:types "/unfriend Cat"
    bob:types "/friends"
    assert.matches("^Only the owner", bob:heard())
    ann:types "/unfriend BOB"
    ann:forget()
    ann:types "/friends"
    assert.same({ 1, "Cat" }, { #ann:inbox(), ann:heard() })

    ann:types "/unfriend Cat"
    ann:types "/unfriend Cat"
    assert.matches("^No friend", ann:heard())
    ann:types "/friends"
    assert.matches("no friends yet", ann:heard())
  end)

  it("is sent home like any visitor by default", function()
    start(false)
    ann:edits()
    assert.equal(bob.id, bob.zone.property.owner)
  end)

  describe("who may build along", function()
    before_each(function() start(true) end)

    it("cannot open an edit", function()
      assert.is_nil(bob:places(WALL))
    end)

    it("is shown as the owner while the owner edits, and not after", function()
      ann:edits()
      assert.same({ bob.id, "Ann" }, { bob:received("DownloadPropertyData").ownerID, bob:received("DownloadPropertyData").ownerName })
      ann:stops_editing()
      assert.equal(ann.id, bob:received("DownloadPropertyData").ownerID)
    end)

    it("can arrive during the edit, and builds from their own backpack", function()
      bob:types "/home"
      ann:edits()
      bob:types "/visit Ann"
      assert.equal(bob.id, bob:places(WALL).placed_by)
      assert.equal(0, bob:builds(sim.build "tower").reason)
      assert.same({ 2, 3, 2 }, { bob.bags.MODELS:count(WALL), ann.bags.MODELS:count(WALL), #ann:sees_models() })
      assert.equal(2, #ann:received("GetModelsOnProperty").models)
    end)

    it("carries on after the owner stops, but cannot start again", function()
      ann:edits()
      bob:edits()
      ann:stops_editing()
      assert.truthy(bob:places(WALL))
      assert.is_true(ann.zone.property.editing)
      bob:stops_editing()
      assert.is_false(ann.zone.property.editing)
      assert.is_nil(bob:places(WALL))
    end)

    it("is stopped, and told, on losing the right", function()
      ann:edits()
      bob:edits()
      ann:types "/unfriend Bob"
      assert.is_false(bob:received("SetBuildModeConfirmed").bStart)
      assert.truthy(bob:heard "You can no longer build here.")
      assert.equal(bob.id, bob.zone.property.owner)
    end)

    it("is stopped when the rule is switched off", function()
      ann:edits()
      bob:edits()
      ann:stops_editing()
      world:reload { rules = { property = { friends_build = false } } }
      assert.same({ false, false }, { bob:received("SetBuildModeConfirmed").bStart, ann.zone.property.editing })
    end)

    it("is credited with what they built, and names only that", function()
      ann:builds(sim.build "tower")
      ann:edits()
      bob:types "/visit Ann"
      bob:builds(sim.build "tower")
      local anns, bobs = unpack(ann.zone.property.models)
      for _, model in ipairs { anns, bobs } do
        bob:sends(wire.UpdatePropertyOrModelForFilterCheck { ugcID = model.id, newName = "Bob's" })
      end
      bob:disconnect()
      ann:sends(wire.FetchModelMetadataRequest { ugID = bobs.id })
      assert.same({ "", "Bob's", "Bob" }, { anns.name, bobs.name, ann:received("FetchModelMetadataResponse").ugData.owningPlayerName })
    end)

    it("keeps their work, and leaves none here, if they lose the right in brick mode", function()
      ann:edits()
      local opened = bob:opens(bob.bags.MODELS:find(WALL))
      ann:stops_editing()
      ann:types "/unfriend Bob"

      bob:sends(wire.UnUseBBBModel { modelID = opened.id, bHasWorldTransform = true })
      bob:autosaves(sim.build "tower")
      assert.equal(11, bob:saves(sim.build "tower").reason)
      assert.is_nil(bob:places(WALL))
      bob:leaves_brick_mode()

      assert.same({ 0, 3, 1 }, { ann.zone.property.model_count, bob.bags.MODELS:count(WALL), bob.bags.MODELS:count(6662) })
    end)

    it("gets back what they placed, whoever removes it", function()
      ann:edits()
      local model = bob:places(WALL)
      assert.is_nil(ann:picks_up(model, 2))
      assert.matches("can take it apart", ann:heard())
      assert.is_nil(ann:picks_up(model))
      assert.same({ 3, 3 }, { bob.bags.MODELS:count(WALL), ann.bags.MODELS:count(WALL) })
      assert.equal("That model has gone back to Bob.", ann:heard())
    end)

    it("has to be there for that", function()
      ann:edits()
      bob:places(WALL)
      bob:disconnect()
      ann:picks_up(ann.zone.property.models[1])
      assert.equal(1, ann.zone.property.model_count)
      assert.matches("has to be here", ann:heard())
    end)

    it("cannot change the name or the privacy", function()
      ann:edits()
      bob:edits()
      bob:sends(wire.SetPropertyAccess { accessType = 2 })
      assert.equal(1, ann.zone.property.privacy)
    end)
  end)
end)
