describe("claiming", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
  end)

  it("gives a player their own property on each of the six maps", function()
    for _, map in ipairs { 1151, 1250, 1251, 1350, 1450 } do
      ann:types("/home " .. map)
      assert.equal("unclaimed=7:1", ann:received("ScriptNetworkVarUpdate").tableOfVars)
      local vendor = ann:uses "vendor"
      assert.equal(vendor.id, ann:received("OpenPropertyVendor").subject)

      ann:sends(wire.BuyFromVendor { subject = vendor.id })

      local property, answer = ann.zone.property, ann:received "PropertyRentalResponse"
      assert.same({ 0, property.id, ann.clone }, { answer.code, answer.propertyID, answer.cloneid })
      assert.same({ ann.id, 0, catalog.map(map).name }, { property.owner, property.privacy, property.name })
      assert.equal(ann.id, ann:received("DownloadPropertyData").ownerID)
      assert.is_nil(ann.zone:fixture "vendor")
      assert.equal(0, ann:builds(sim.build "tower").reason)
    end
  end)

  it("comes before building", function()
    ann:types "/home nimbus rock"
    assert.is_nil(ann:places(12504))
    assert.equal(11, ann:builds(sim.build "tower").reason)
  end)

  it("is refused for a property that has an owner", function()
    ann:sends(wire.BuyFromVendor {})
    assert.equal(4, ann:received("PropertyRentalResponse").code)
  end)

  it("is refused for somebody else's clone", function()
    world:reload { mods = { open_doors = [[
      require("property.access").require_welcome = function() end
    ]] } }
    local bob = world:join "Bob"
    bob:reconnect(1250, ann.clone)
    bob:sends(wire.BuyFromVendor {})
    assert.equal(5, bob:received("PropertyRentalResponse").code)
    assert.is_nil(bob.zone.property.owner)
  end)
end)
