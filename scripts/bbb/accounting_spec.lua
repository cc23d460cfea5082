local BRICK, BRICK_MODEL = 31, 6662

describe("exact accounting", function()
  local world, ann, property

  local function set_exact(exact) world:reload { rules = { bbb = { exact_accounting = exact } } } end

  ---Ann's bricks in the backpack, in use, in carried models and in standing ones.
  local function bricks()
    local carried = 0
    for _, item in ipairs(ann.bags.MODELS.items) do
      carried = carried + item.bricks
    end
    return { ann.bags.BRICKS:count(BRICK), ann.bags.BRICKS_IN_BBB:count(BRICK), carried, ann.zone.property.bricks }
  end

  before_each(function()
    world = sim.world { rules = { bbb = { exact_accounting = true } } }
    ann = world:join "Ann"
    property = ann.zone.property
    ann:builds(sim.build { bricks = 5 })
    ann:enters_brick_mode()
  end)

  it("takes exactly the bricks that a save has, and returns the rest", function()
    ann:takes_bricks(BRICK, 10)
    ann:saves(sim.build { bricks = 3 })
    assert.same({ 92, 0, 0, 8 }, bricks())
  end)

  it("refuses a save that the bricks in use do not cover #D5", function()
    ann:takes_bricks(BRICK, 2)
    assert.equal(8, ann:saves(sim.build { bricks = 3 }).reason)
    assert.equal(8, ann:saves(sim.build { bricks = 2, lot = 29 }).reason)
    assert.equal(8, ann:saves(sim.build { bricks = 1, design = 99999 }).reason)
    assert.same({ 93, 2, 0, 5 }, bricks())
  end)

  it("gives an opened model's bricks, which can go to the backpack", function()
    ann:opens(property.models[1])
    assert.same({ 95, 5, 0, 0 }, bricks())
    ann:returns_bricks(BRICK, 2)
    ann:saves(sim.build { bricks = 3 })
    assert.same({ 97, 0, 0, 3 }, bricks())
  end)

  it("gives a premade model's bricks too", function()
    ann:opens(ann.bags.MODELS:find(12504))
    assert.same({ 6, 2 }, { ann:sees("BRICKS_IN_BBB", 29), ann:sees("BRICKS_IN_BBB", 31) })
  end)

  it("holds for a build that began by taking bricks under it", function()
    ann:takes_bricks(BRICK, 3)
    set_exact(false)
    ann:saves(sim.build { bricks = 3 })
    assert.same({ 92, 0, 0, 8 }, bricks())
  end)

  it("lets a model keep the bricks that no item stands for", function()
    set_exact(false)
    ann:builds(sim.build { bricks = 2, design = 99999 })
    set_exact(true)
    ann:opens(property.models[2])
    assert.equal(8, ann:saves(sim.build { bricks = 3, design = 99999 }).reason)
    assert.equal(0, ann:saves(sim.build { bricks = 2, design = 99999 }).reason)
  end)

  it("does not take a model for emptied when only its known bricks are off", function()
    local function brick(design, x)
      return ([[<Brick refID="%d" designID="%d"><Part refID="%d" designID="%d">
        <Bone refID="%d" transformation="1,0,0,0,1,0,0,0,1,%d,0,0"/></Part></Brick>]]):format(x, design, x, design, x, x)
    end
    set_exact(false)
    ann:builds(sim.pack("<LXFML versionMajor='5'><Bricks>" .. brick(3003, 0) .. brick(99999, 1) .. "</Bricks>"
      .. "<RigidSystems><RigidSystem><Rigid boneRefs='0,1'/></RigidSystem></RigidSystems></LXFML>"))
    set_exact(true)
    ann:opens(property.models[2])
    ann:returns_bricks(BRICK, 1)
    world:restart()
    assert.same({ 95, 0, 2, 5 }, bricks())
  end)

  it("takes an opened model's bricks back when it is closed unchanged, from the backpack if need be", function()
    ann:opens(property.models[1])
    ann:returns_bricks(BRICK, 2)
    world:restart()
    assert.same({ 95, 0, 5, 0 }, bricks())
  end)

  it("removes a model that was emptied", function()
    ann:opens(property.models[1])
    ann:returns_bricks(BRICK, 5)
    ann:leaves_brick_mode()
    assert.same({ 100, 0, 0, 0 }, bricks())
  end)

  it("removes one whose bricks have been spent, and does not undo its opening", function()
    local opened = ann:opens(property.models[1])
    ann:returns_bricks(BRICK, 4)
    ann.bags.BRICKS:take(BRICK, 99, "test")
    ann:sends(wire.UnUseBBBModel { modelID = opened.id })
    ann:leaves_brick_mode()
    assert.same({ 1, 0, 0, 0 }, bricks())
  end)

  it("has a recovery use up what it rebuilds, and return the rest", function()
    ann:opens(property.models[1])
    ann:takes_bricks(BRICK, 2)
    ann:autosaves(sim.build { bricks = 7 })
    ann:takes_bricks(BRICK, 4)
    world:restart()
    assert.same({ 93, 0, 7, 0 }, bricks())
  end)

  it("rebuilds an autosave whose bricks have since been put back", function()
    ann:takes_bricks(BRICK, 4)
    ann:autosaves(sim.build { bricks = 4 })
    ann:returns_bricks(BRICK, 3)
    world:restart()
    assert.same({ 91, 0, 4, 5 }, bricks())
  end)

  it("shelves an autosave that was never covered #D3 #D5", function()
    ann:autosaves(sim.build { bricks = 40 })
    ann:leaves_brick_mode()
    assert.same({ 95, 0, 0, 5 }, bricks())
    assert.equal(40, world.blueprints[#world.blueprints].bricks)
  end)

  it("does not rebuild a second copy of a model whose opening was undone #D4", function()
    local opened = ann:opens(property.models[1])
    ann:autosaves(sim.build { bricks = 5 })
    ann:sends(wire.UnUseBBBModel { modelID = opened.id })
    ann:leaves_brick_mode()
    assert.same({ 95, 0, 5, 0 }, bricks())
    assert.equal(1, ann.bags.MODELS:count(BRICK_MODEL))
  end)

  describe("changed in the middle of a build neither gives nor takes bricks", function()
    local endings = {
      save = function() ann:saves(sim.build { bricks = 5 }) end,
      leave = function() ann:leaves_brick_mode() end,
      crash = function() world:restart() end,
      recovery = function() ann:autosaves(sim.build { bricks = 5 }) world:restart() end,
      undo = function()
        ann:sends(wire.UnUseBBBModel { modelID = ann.bags.MODELS_IN_BBB.items[1].id })
        ann:leaves_brick_mode()
      end,
    }
    for name, finish in pairs(endings) do
      for _, began_exact in ipairs { true, false } do
        it(("from %s, ending in a %s"):format(tostring(began_exact), name), function()
          set_exact(began_exact)
          ann:opens(property.models[1])
          set_exact(not began_exact)
          finish()
          local backpack, in_use, carried, standing = unpack(bricks())
          assert.same({ 95, 0, 5 }, { backpack, in_use, carried + standing })
        end)
      end
    end
  end)
end)

describe("the client's own free bricks", function()
  it("are switched on by the rule, from the next login", function()
    local world = sim.world()
    local ann = world:join "Ann"
    world:reload { rules = { bbb = { client_free_bricks = true } } }
    assert.is_false(ann:has_reward_code(30))
    ann:reconnect()
    assert.is_true(ann:has_reward_code(30))
  end)
end)
