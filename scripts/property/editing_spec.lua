local PRIVATE, PUBLIC = 0, 2

describe("editing a property", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    ann:sends(wire.SetPropertyAccess { accessType = PUBLIC })
  end)

  it("lists what stands there", function()
    local model = ann:places(12504)
    ann:edits()
    assert.same({ { objectID = model.object, ugID = model.id } }, ann:received("GetModelsOnProperty").models)
  end)

  it("sends visitors home", function()
    local bob = world:join("Bob", { visiting = ann })
    ann:edits()
    assert.equal(ann.id, bob:received("SetBuildModeConfirmed").playerID)
    assert.equal(bob.id, bob.zone.property.owner)
    assert.truthy(bob:heard "owner is building")
    assert.equal(1, #ann.zone.players)
  end)

  it("closes it until the owner has finished", function()
    local bob = world:join "Bob"
    ann:edits()
    ann:sends(wire.QueryPropertyData {})
    assert.equal(PRIVATE, ann:received("DownloadPropertyData").accessType)
    bob:types "/visit Ann"
    assert.equal("That property is closed while its owner builds.", bob:heard())

    ann:stops_editing()
    bob:types "/visit Ann"
    assert.equal(ann.id, bob.zone.property.owner)
  end)

  it("is finished by leaving", function()
    local bob = world:join "Bob"
    ann:edits()
    ann:disconnect()
    bob:types "/visit Ann"
    assert.equal(ann.id, bob.zone.property.owner)
  end)

  it("leaves the privacy as it was, even after a crash #T8", function()
    ann:edits()
    world:restart()
    assert.same({ PUBLIC, false }, { ann.zone.property.privacy, ann.zone.property.editing })
  end)

  it("pauses the models, new ones too, and resumes them after", function()
    ann:places(12504)
    ann:edits()
    ann:places(16248)
    assert.same({ true, true }, { ann:sees_models()[1].paused, ann:sees_models()[2].paused })
    ann:stops_editing()
    assert.same({ false, false }, { ann:sees_models()[1].paused, ann:sees_models()[2].paused })
  end)

  it("begun twice is ended once", function()
    ann:edits()
    ann:sends(wire.PropertyEditorBegin {})
    ann:sends(wire.PropertyEditorEnd {})
    ann:sends(wire.PropertyEditorEnd {})
    assert.is_false(ann.zone.property.editing)
    assert.equal(2, #ann:received_all "NotifyPropertyOfEditMode")
  end)

  it("is not for visitors to begin or end #T9", function()
    local bob = world:join("Bob", { visiting = ann })
    bob:edits()
    assert.is_false(ann.zone.property.editing)
    assert.is_nil(bob:received "StartArrangingWithItem")
    assert.equal(2, #ann.zone.players)
  end)
end)
