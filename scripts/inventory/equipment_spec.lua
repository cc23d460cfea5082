describe("equipment", function()
  local world, ann, hat

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    hat = ann.bags.ITEMS:find(6086)
  end)

  local function worn()
    local places = {}
    for i, item in ipairs(ann.equipped) do
      places[i] = item.worn
    end
    table.sort(places)
    return table.concat(places, " ")
  end

  local function wear(item) ann:sends(wire.EquipInventory { itemtoequip = item.id }) end

  it("is put on and taken off, for everyone to see", function()
    local bob = world:join("Bob", { visiting = ann })
    bob:forget()
    wear(hat)
    assert.same({ "chest hair legs", { "Serialization" } }, { worn(), bob:inbox() })
    ann:sends(wire.UnEquipInventory { itemtounequip = hat.id })
    assert.equal("chest legs", worn())
  end)

  it("replaces what is worn in the same place", function()
    local wall, bench = ann.bags.MODELS:find(12504), ann.bags.MODELS:find(16248)
    wear(wall)
    wear(bench)
    assert.same({ false, true }, { wall.equipped, bench.equipped })
  end)

  it("is shown again as it is when the client asks, or puts on what it cannot", function()
    for _, message in ipairs {
      wire.ResyncEquipment {},
      wire.EquipInventory { itemtoequip = ann.bags.BRICKS:find(31).id },
      wire.EquipInventory { itemtoequip = ann:opens(ann.bags.MODELS:find(12504)).id },
      wire.EquipInventory { itemtoequip = 99 },
    } do
      ann:forget()
      ann:sends(message)
      assert.equal("Serialization", ann:inbox()[#ann:inbox()])
    end
    assert.same({ "chest legs", 2 }, { worn(), #ann.equipped })
  end)

  it("goes back to what was pushed, as far as that still exists", function()
    local shirt = ann.equipped[1]
    ann:sends(wire.PushEquippedItemsState {})
    wear(hat)
    shirt:use_up "test"
    ann:sends(wire.PopEquippedItemsState {})
    assert.equal("legs", worn())
  end)

  it("goes back to what was worn before the border was used", function()
    ann:uses "border"
    wear(hat)
    ann:sends(wire.PropertyEditorBegin {})
    ann:stops_editing()
    assert.equal("chest legs", worn())
  end)

  it("is left alone by a pop with no push", function()
    ann:sends(wire.PopEquippedItemsState {})
    assert.equal("chest legs", worn())
  end)

  it("is pushed by editing, and popped after a crash", function()
    ann:edits()
    wear(hat)
    world:restart()
    assert.equal("chest legs", worn())
  end)
end)
