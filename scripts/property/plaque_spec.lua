describe("the plaque", function()
  local world, ann, property

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    property = ann.zone.property
  end)

  local function rename(player, name, description)
    player:sends(wire.UpdatePropertyOrModelForFilterCheck { isProperty = true, newName = name, newDescription = description })
  end

  it("tells whoever asks who the owner is", function()
    local bob = world:join("Bob", { visiting = ann })
    bob:sends(wire.QueryPropertyData { subject = property.plaque })
    local data = bob:received "DownloadPropertyData"
    assert.same({ property.plaque, ann.id, "Ann" }, { data.subject, data.ownerID, data.ownerName })
    assert.same({ 1150, ann.clone, 25166, world.now }, { data.mapID, data.cloneID, data.templateID, data.rentalDate })
  end)

  it("opens when it is used", function()
    ann:forget()
    ann:uses "plaque"
    assert.same({ "DownloadPropertyData", "OpenPropertyManagement" }, ann:inbox())
  end)

  it("takes a name and a description, and shows them to everyone", function()
    local bob = world:join("Bob", { visiting = ann })
    rename(ann, "Château <d'Ann>", "Two\nlines")
    assert.equal("Château <d'Ann>", bob:received("DownloadPropertyData").name)
    world:restart()
    assert.same({ "Château <d'Ann>", "Two lines" }, { ann.zone.property.name, ann.zone.property.description })
  end)

  it("counts characters, not bytes, and refuses too many #T5", function()
    rename(ann, ("é"):rep(64))
    rename(ann, ("x"):rep(65))
    rename(ann, "Fine", ("😀"):rep(5000))
    assert.equal(("é"):rep(64), property.name)
    assert.equal("A description can be 256 characters long at most.", ann:heard())
  end)

  it("takes the client's 3 for private, and no privacy that is none #T5", function()
    for _, case in ipairs { { sent = 2, kept = 2 }, { sent = 4, kept = 2 }, { sent = 3, kept = 0 }, { sent = 1, kept = 1 } } do
      ann:sends(wire.SetPropertyAccess { accessType = case.sent })
      assert.equal(case.kept, property.privacy)
    end
  end)

  it("is changed by the owner alone #T9", function()
    ann:builds(sim.build "tower")
    local bob = world:join("Bob", { visiting = ann })
    rename(bob, "Mine now")
    bob:sends(wire.UpdatePropertyOrModelForFilterCheck { ugcID = property.models[1].id, newName = "Mine too" })
    bob:sends(wire.SetPropertyAccess { accessType = 2 })
    assert.same({ "Block Yard", 0, "" }, { property.name, property.privacy, property.models[1].name })
  end)

  it("names a model, and not the property, when the message is about one", function()
    ann:builds(sim.build "tower")
    local item = ann:picks_up(property.models[1])
    ann:sends(wire.UpdatePropertyOrModelForFilterCheck { ugcID = item.subkey, newName = "Tower" })
    ann:sends(wire.UpdatePropertyOrModelForFilterCheck { ugcID = 5, newName = "Nothing" })
    assert.same({ "Tower", "Block Yard" }, { item.name, property.name })
  end)

  it("tells the map's script who owns it, and clears the sky a moment later", function()
    assert.equal("renter=13:" .. ann.id, ann:received("ScriptNetworkVarUpdate").tableOfVars)
    assert.is_nil(ann:received "NotifyClientObject")
    world:advance(1.5)
    assert.equal("SkyOff", ann:received("NotifyClientObject").name)
  end)
end)
