local BRICK, BRICK_MODEL = 31, 6662

describe("lost work", function()
  local world, ann

  local function start(bbb)
    world = sim.world { rules = { bbb = bbb } }
    ann = world:join "Ann"
  end

  ---Builds a model, throws it away, and gives its id.
  local function lose(build)
    ann:builds(sim.build(build))
    local item = ann:picks_up(ann.zone.property.models[1])
    local id = item.subkey
    item:use_up "thrown away"
    return id
  end

  local function recover(id)
    ann:types("/recover " .. id)
    return ann:heard()
  end

  before_each(function() start {} end)

  it("is listed a page at a time, the latest first", function()
    ann:types "/lost"
    assert.equal("No work is lost.", ann:heard())
    local oldest = lose { bricks = 2 }
    for _ = 1, 10 do
      world:advance(1)
      lose { bricks = 3 }
    end
    ann:types "/lost"
    assert.is_nil(ann:heard(tostring(oldest)))
    ann:types "/lost 2"
    assert.truthy(ann:heard(oldest .. ": model of 2 bricks, built %d"))
    ann:types "/lost 3"
    assert.equal("The list is not that long.", ann:heard())
  end)

  it("comes back as the same model, once", function()
    local id = lose { bricks = 5 }
    assert.equal("It is in your backpack.", recover(id))
    assert.equal("No lost work has that id.", recover(id))
    world:restart()
    assert.same({ 1, id, 100 }, { ann:sees("MODELS", BRICK_MODEL), ann.bags.MODELS:find(BRICK_MODEL).subkey, ann:sees("BRICKS", BRICK) })
  end)

  it("cannot be brought back twice in one action", function()
    world:reload { mods = { twice = [[
      command("twice", { args = { "id:id" } }, function(player, args)
        for _ = 1, 2 do player.bags.MODELS:add_all(player:restore(args.id), "twice") end
      end)
    ]] } }
    local id = lose { bricks = 5 }
    ann:types("/twice " .. id)
    assert.same({ "No lost work has that id.", 0 }, { ann:heard(), ann:sees("MODELS", BRICK_MODEL) })
    assert.equal("It is in your backpack.", recover(id))
  end)

  it("is not a model that still stands, nor somebody else's", function()
    local id, bob = lose { bricks = 5 }, world:join "Bob"
    bob:types("/recover " .. id)
    assert.equal("No lost work has that id.", bob:heard())
    ann:builds(sim.build "tower")
    assert.equal("No lost work has that id.", recover(ann.zone.property.models[1].id))
  end)

  it("includes a save that was refused, which must keep to the limits", function()
    start { max_models = 2 }
    assert.not_equal(0, ann:builds(sim.build { bricks = 6, models = 3 }).reason)
    ann:types "/lost"
    local id = ann:heard("rescue copy of 6 bricks"):match "^%d+"
    assert.matches("2 separate pieces", recover(id))

    world:reload { rules = { bbb = { max_models = 3 } } }
    recover(id)
    assert.equal("No lost work has that id.", recover(id))
    assert.equal(3, ann:sees("MODELS", BRICK_MODEL))
  end)

  it("includes an autosave that was shelved, and leaves a newer one alone", function()
    start { max_bricks = 4 }
    ann:enters_brick_mode()
    ann:autosaves(sim.build { bricks = 6 })
    ann:leaves_brick_mode()
    local id = ann:heard("/lost"):match "/lost, as (%d+)"
    world:reload { rules = { bbb = { max_bricks = 10 } } }
    ann:enters_brick_mode()
    ann:autosaves(sim.build { bricks = 2 })

    recover(id)
    assert.equal("No lost work has that id.", recover(id))
    assert.same({ 6, 2 }, { ann.bags.MODELS:find(BRICK_MODEL).bricks, ann.autosave.bricks })
  end)

  it("that is over the limits can still be granted", function()
    start { max_bricks = 4 }
    ann:builds(sim.build { bricks = 6 })
    ann:types "/lost"
    world:join("Gem", { gm = true }):types("/grant Ann " .. ann:heard("rescue copy"):match "^%d+")
    assert.equal(6, ann.bags.MODELS:find(BRICK_MODEL).bricks)
  end)

  for _, rule in ipairs { "consume_bricks", "exact_accounting" } do
    it("costs its bricks under " .. rule, function()
      start { [rule] = true }
      local first, second = lose { bricks = 30 }, lose { bricks = 30 }
      recover(first)
      assert.matches("^That takes 30", recover(second))
      assert.same({ 10, 1 }, { ann:sees("BRICKS", BRICK), ann:sees("MODELS", BRICK_MODEL) })
    end)
  end

  it("is a GM's to grant where it cannot be paid for, on the ledger", function()
    local id, gm = lose { bricks = 5, design = 99999 }, world:join("Gem", { gm = true })
    world:reload { rules = { bbb = { exact_accounting = true } } }
    assert.matches("only a GM", recover(id))
    ann:types("/grant Ann " .. id)
    assert.matches("needs GM level 8", ann:heard())
    ann:disconnect()

    gm:types "/lostby Ann"
    assert.truthy(gm:heard(tostring(id)))
    gm:types("/grant Ann " .. id)
    gm:types("/grant Ann " .. id)
    ann:reconnect()
    assert.same({ 1, "GM grant from Gem" }, { ann:sees("MODELS", BRICK_MODEL), world.ledger[#world.ledger].reason })
    assert.truthy(gm:heard "Ann has it back")
    assert.equal("Ann got nothing. No lost work has that id.", gm:heard())
  end)
end)
