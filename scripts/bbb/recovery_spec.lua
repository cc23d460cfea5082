local BRICK, BRICK_MODEL = 31, 6662

describe("a build that is not saved", function()
  local world, ann, original

  local function start(options)
    world = sim.world(options)
    ann = world:join "Ann"
    ann:builds(sim.build { bricks = 5 })
    original = ann:opens(ann.zone.property.models[1]).subkey
    ann:takes_bricks(BRICK, 2)
  end

  ---The number of bricks in each brick-built model that Ann has, anywhere.
  local function her_models()
    local sizes = {}
    for _, things in ipairs { ann.bags.MODELS.items, ann.bags.MODELS_IN_BBB.items, ann.zone.property.models } do
      for _, thing in ipairs(things) do
        sizes[#sizes + 1] = thing.blueprint and thing.bricks
      end
    end
    table.sort(sizes)
    return sizes
  end

  before_each(function() start() end)

  local endings = {
    { "leaving brick mode", function() ann:leaves_brick_mode() end },
    { "a dropped connection", function() ann:disconnect() ann:reconnect() end },
    { "a crash", function() world:restart() end },
    { "going home", function() ann:types "/home" end },
  }
  for _, ending in ipairs(endings) do
    local how, cut_off = unpack(ending)

    it("gives the original back unchanged after " .. how .. " #L10", function()
      cut_off()
      assert.same({ 5 }, her_models())
      assert.same({ "MODELS", 100 }, { ann:creation(original).bag.name, ann:sees("BRICKS", BRICK) })
      assert.is_nil(ann:received "RebuildBBBAutosaveMsg")
    end)

    it("is rebuilt from its autosave in the original's place after " .. how .. ", once", function()
      ann:autosaves(sim.build { bricks = 6 })
      ann:autosaves(sim.build { bricks = 7 })
      cut_off()
      world:restart()
      assert.same({ 7 }, her_models())
      assert.same({ 100, 1 }, { ann:sees("BRICKS", BRICK), ann:received("RebuildBBBAutosaveMsg").count })
      assert.equal(1, #ann:received_all "RebuildBBBAutosaveMsg")
    end)
  end

  it("is not rebuilt once the client has cleared the autosave", function()
    ann:autosaves(sim.build { bricks = 7 })
    ann:autosaves(sim.pack "")
    world:restart()
    assert.same({ { 5 }, {} }, { her_models(), ann:rescues() })
  end)

  it("keeps the last good autosave when a damaged one comes", function()
    ann:autosaves(sim.build { bricks = 7 })
    ann:autosaves(sim.build({ bricks = 8 }):sub(1, -9))
    world:restart()
    assert.same({ 7 }, her_models())
  end)

  it("does not use up a model that was opened after the autosave", function()
    ann:autosaves(sim.build { bricks = 7 })
    ann:opens(ann.bags.MODELS:find(12504))
    world:restart()
    assert.same({ { 7 }, 3 }, { her_models(), ann.bags.MODELS:count(12504) })
  end)

  it("is rebuilt whole into a full backpack, which grows #L2", function()
    ann.bags.MODELS:resize(0)
    ann:autosaves(sim.build { bricks = 6, models = 3 })
    ann:leaves_brick_mode()
    assert.same({ { 2, 2, 2 }, 3 }, { her_models(), ann:sees("MODELS", BRICK_MODEL) })
  end)

  it("comes back into a full backpack too #L1", function()
    ann.bags.MODELS:resize(0)
    ann:leaves_brick_mode()
    assert.equal(1, ann:sees("MODELS", BRICK_MODEL))
  end)

  it("is kept as a blueprint if a rule refuses to rebuild it, and the original comes back", function()
    ann:autosaves(sim.build { bricks = 7, models = 2 })
    world:reload { rules = { bbb = { max_bricks = 6 } } }
    ann:leaves_brick_mode()

    local kept = world.blueprints[#world.blueprints]
    assert.same({ { 5 }, 7, "shelved" }, { her_models(), kept.bricks, kept.origin })
    assert.equal("Your unfinished build could not be rebuilt. A build holds 6 bricks at most. "
      .. "It is kept in /lost, as " .. kept.id .. ".", ann:heard())
  end)

  it("waits for the next login if a script fails in the middle of recovery", function()
    start { expect_errors = true }
    ann:autosaves(sim.build { bricks = 7 })
    world:reload { mods = { broken = "on.BuildRecovered(function() error 'oops' end)" } }
    ann:leaves_brick_mode()
    ann:autosaves(sim.pack "")
    assert.same({ 1, 7 }, { #world.errors, ann.autosave.bricks })

    world:reload { mods = { broken = false } }
    world:restart()
    assert.same({ 7 }, her_models())
  end)

  it("is recovered whatever other listeners to a login do", function()
    ann:autosaves(sim.build { bricks = 7 })
    world:reload { mods = { toll = "on.PlayerJoined(function(player) player:pay(5, 'toll') end)" } }
    world:restart()
    assert.same({ { 7 }, 0 }, { her_models(), #ann.bags.MODELS_IN_BBB.items })
  end)

  for _, ending in ipairs(endings) do
    it("whose recovery fails after " .. ending[1] .. " is not taken for part of the next build", function()
      start { expect_errors = true, mods = { broken = "on.BuildRecovered(function() error 'oops' end)" } }
      ann:autosaves(sim.build { bricks = 7 })
      ending[2]()

      assert.equal(0, ann:builds(sim.build { bricks = 1 }).reason)

      assert.same({ 1, 5 }, her_models())
      assert.same({ bricks = 7, origin = "shelved", id = world.blueprints[2].id }, world.blueprints[2])
      assert.truthy(ann:heard "It is kept in /lost")
    end)
  end

  it("is kept as a blueprint if its autosave comes just after the leaving", function()
    ann:leaves_brick_mode()
    ann:autosaves(sim.build { bricks = 7 })
    ann:autosaves(sim.build { bricks = 8 })
    assert.same({ { 5 }, 2, 7 }, { her_models(), #world.blueprints, world.blueprints[2].bricks })
  end)

  it("makes nothing of an autosave from outside brick mode #D3", function()
    ann:leaves_brick_mode()
    ann:autosaves(sim.build { bricks = 50 })
    ann:leaves_brick_mode()
    assert.same({ 5 }, her_models())
  end)

  it("makes nothing of one from a visitor #D3", function()
    local bob = world:join("Bob", { visiting = world:join "Cat" })
    bob:enters_brick_mode()
    bob:autosaves(sim.build { bricks = 50 })
    bob:leaves_brick_mode()
    assert.equal(0, bob.bags.MODELS:count(BRICK_MODEL))
  end)

  it("makes nothing of one that trails the save", function()
    ann:saves(sim.build { bricks = 7 })
    ann:autosaves(sim.build { bricks = 7 })
    ann:leaves_brick_mode()
    assert.same({ 7 }, her_models())
  end)

  for removed, models in pairs { [false] = { 5 }, [true] = {} } do
    it("leaves " .. #models .. " of a model that was emptied when remove_emptied_models is " .. tostring(removed), function()
      world:reload { rules = { bbb = { remove_emptied_models = removed } } }
      ann:sends(wire.BBBResetMetadataSourceItem {})
      ann:leaves_brick_mode()
      assert.same(models, her_models())
    end)
  end
end)
