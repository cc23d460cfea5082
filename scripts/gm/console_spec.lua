local BRICK, BRICK_MODEL, WALL, COINS = 31, 6662, 12504, 0

describe("an order from the console", function()
  local world, ann, olga

  local function start(options)
    world = sim.world(options)
    ann, olga = world:join "Ann", world:join("Olga", { gm = true })
  end

  local function refusal(by, ...) return (select(2, by:orders(...))) end

  local function latest_entry()
    local entry = world.ledger[#world.ledger]
    return { entry.action, entry.actor, entry.to, entry.count, entry.reason }
  end

  local function at(x) return { x = x, y = 450, z = 0 } end

  ---Builds a model, throws it away, and gives its id.
  local function lose(bricks)
    ann:builds(sim.build { bricks = bricks })
    local item = ann:picks_up(ann.zone.property.models[1])
    local id = item.subkey
    item:use_up "thrown away"
    return id
  end

  before_each(function() start() end)

  it("can be refused by a mod", function()
    start { mods = { mean = [[on.ConsoleGive(function(_, order) refuse("No, " .. order.by.name) end)]] } }
    assert.equal("No, Olga", refusal(olga, "ConsoleGive", ann, { lot = COINS }))
    assert.same({ 0 }, { ann.coins, ann:heard "given" })
  end)

  it("is refused in the console, and not in the player's chat", function()
    ann:forget()
    assert.equal("No item has LOT 999999.", refusal(olga, "ConsoleGive", ann, { lot = 999999 }))
    assert.same({}, ann:inbox())
  end)

  describe("to roll back", function()
    it("is the owner's to give, and reads without chat commands", function()
      ann:places(WALL, at(1))
      ann:places(WALL, at(2))
      local lines = ann:orders("ConsoleRollback", ann, { version = 1 })
      assert.same({ "Rolled back to version 1: 1 taken down and 0 put up." }, lines)
      assert.equal(1, #ann:sees_models())
    end)

    it("is an operator's too, in their name, while the owner is away", function()
      ann:places(WALL, at(1))
      ann:disconnect()
      world:advance(60)
      olga:orders("ConsoleRollback", ann, { version = 0 })
      assert.same({ "ConsoleRollback", olga.id, ann.id, 1, "rolled back" }, latest_entry())
      ann:reconnect()
      local version = ann.zone.property:versions()[1]
      assert.same({ "Olga", "ConsoleRollback", 0 }, { version.actor_name, version.action, version.model_count })
      assert.truthy(ann:heard "^Olga has rolled your property back to version 0")
    end)

    it("brings over an owner who is playing elsewhere", function()
      ann:places(WALL, at(1))
      for version, walls in ipairs { 3, 2 } do
        ann:types "/home 1250"
        assert.matches("^Rolled back", olga:orders("ConsoleRollback", ann, { version = version - 1, map = 1150 })[1])
        assert.same({ 1150, walls, 3 - walls }, { ann.zone.map.id, ann:sees("MODELS", WALL), #ann:sees_models() })
        assert.same({ "ConsoleRollback", olga.id }, { unpack(latest_entry(), 1, 2) })
      end
      assert.truthy(ann:heard "^Olga has rolled your property back to version 1")
    end)

    it("leaves them there for a stranger, and in brick mode", function()
      local order = { version = 0, map = 1150 }
      ann:types "/home 1250"
      assert.matches("^Only the owner", refusal(world:join("Bob", { gm = 7 }), "ConsoleRollback", ann, order))
      ann:enters_brick_mode()
      assert.matches("^Ann is in brick mode on another property", refusal(olga, "ConsoleRollback", ann, order))
      assert.equal(1250, ann.zone.map.id)
    end)

    it("is nobody else's", function()
      ann:places(WALL, at(1))
      assert.matches("^Only the owner", refusal(world:join("Bob", { gm = 7 }), "ConsoleRollback", ann, { version = 0 }))
      assert.equal(1, ann.zone.property.model_count)
    end)

    it("needs a version that there is", function()
      for _, version in ipairs { -1, 1, 2 ^ 53 } do
        assert.equal("That version is not kept.", refusal(ann, "ConsoleRollback", ann, { version = version }))
      end
    end)

    it("says what is missing, and when there is more to do", function()
      start { rules = { history = { max_moves = 1 } } }
      lose(3)
      assert.matches("recover it from the owner's lost work", ann:orders("ConsoleRollback", ann, { version = 1 })[2])
      ann:places(WALL, at(1))
      ann:places(WALL, at(2))
      assert.matches("Roll back to version 0 again", ann:orders("ConsoleRollback", ann, { version = 0 })[2])
    end)
  end)

  describe("to recover", function()
    it("costs a player what /recover costs, and an operator's grant nothing", function()
      start { rules = { bbb = { consume_bricks = true } } }
      local first, second = lose(5), lose(3)
      local bricks = ann.bags.BRICKS:count(BRICK)
      assert.same({ "It is in your backpack." }, ann:orders("ConsoleRecover", ann, { id = first }))
      assert.same({ "It is in Ann's backpack." }, olga:orders("ConsoleRecover", ann, { id = second }))
      assert.same({ bricks - 5, 2 }, { ann.bags.BRICKS:count(BRICK), ann.bags.MODELS:count(BRICK_MODEL) })
      assert.equal("No lost work has that id.", refusal(olga, "ConsoleRecover", ann, { id = first }))
    end)

    it("is not for another player's work", function()
      local id, bob = lose(2), world:join "Bob"
      assert.equal("That takes GM level 8.", refusal(bob, "ConsoleRecover", ann, { id = id }))
      assert.equal("No lost work has that id.", refusal(bob, "ConsoleRecover", bob, { id = id }))
    end)
  end)

  describe("to give", function()
    it("gives items and coins, here or away", function()
      local bricks = ann.bags.BRICKS:count(BRICK)
      assert.matches("^Ann has been given 7 of ", olga:orders("ConsoleGive", ann, { lot = BRICK, count = 7 })[1])
      assert.equal(bricks + 7, ann:sees("BRICKS", BRICK))
      ann:disconnect()
      olga:orders("ConsoleGive", ann, { lot = COINS, count = 50 })
      assert.same({ "ConsoleGive", olga.id, ann.id, 50, "GM gift from Olga" }, latest_entry())
      ann:reconnect()
      assert.same({ 50, "Olga has given you 50 coins." }, { ann.coins, ann:heard "coins" })
    end)

    it("takes a GM, and a gift that can be given", function()
      assert.equal("That takes GM level 8.", refusal(ann, "ConsoleGive", ann, { lot = COINS }))
      assert.matches("has to be built", refusal(olga, "ConsoleGive", ann, { lot = BRICK_MODEL }))
      assert.matches("^No item has", refusal(olga, "ConsoleGive", ann, { lot = -4 }))
      for _, lot in ipairs { COINS, BRICK } do
        for _, count in ipairs { 0, -5, 2 ^ 53 } do
          assert.matches("^The count is from 1", refusal(olga, "ConsoleGive", ann, { lot = lot, count = count }))
        end
      end
    end)
  end)

  describe("to kick or ban", function()
    it("kicks somebody who is playing, and says so on the ledger", function()
      assert.same({ "Ann is kicked." }, olga:orders("ConsoleKick", ann))
      assert.same({ false, false }, { ann.connected, ann:is_banned() })
      assert.same({ "ConsoleKick", olga.id, ann.id, 0, "kicked" }, latest_entry())
      assert.equal("Ann is not playing.", refusal(olga, "ConsoleKick", ann))
    end)

    it("bans, and lifts the ban", function()
      olga:orders("ConsoleBan", ann)
      assert.same({ false, true }, { ann.connected, ann:is_banned() })
      assert.same({ "ConsoleBan", olga.id, ann.id, 0, "banned" }, latest_entry())
      olga:orders("ConsoleLiftBan", ann)
      assert.is_false(ann:is_banned())
      assert.same({ "ConsoleLiftBan", olga.id, ann.id, 0, "ban lifted" }, latest_entry())
      olga:orders("ConsoleBan", ann)
      assert.is_true(ann:is_banned())
    end)

    it("takes the level of the command, and acts only on those below", function()
      local otto, helper = world:join("Otto", { gm = true }), world:join("Hal", { gm = 1 })
      otto:types "/gmlevel 0"
      for name, level in pairs { ConsoleKick = 2, ConsoleBan = 4, ConsoleLiftBan = 4 } do
        assert.equal(("That takes GM level %d."):format(level), refusal(helper, name, ann))
        assert.equal("Otto's GM level is not below yours.", refusal(olga, name, otto))
        assert.equal("Olga's GM level is not below yours.", refusal(olga, name, olga))
      end
    end)
  end)

  describe("to upload", function()
    local function file(bricks, name) return { build = sim.build { bricks = bricks }, name = name } end

    it("makes a named model, for somebody who is away too", function()
      ann:disconnect()
      assert.same({ "Tower is in your backpack." }, ann:orders("ConsoleUpload", ann, file(4, "Tower")))
      ann:reconnect()
      assert.equal("Tower", ann.bags.MODELS:find(BRICK_MODEL).name)
    end)

    for _, rule in ipairs { "consume_bricks", "exact_accounting" } do
      it("is paid for under " .. rule, function()
        start { rules = { bbb = { [rule] = true } } }
        local bricks = ann.bags.BRICKS:count(BRICK)
        ann:orders("ConsoleUpload", ann, file(bricks - 1))
        assert.is_string(refusal(ann, "ConsoleUpload", ann, file(2)))
        assert.same({ 1, 1 }, { ann.bags.BRICKS:count(BRICK), #world.blueprints })
      end)
    end

    it("is held to the rules on builds and names, and needs a free slot", function()
      start { rules = { bbb = { max_bricks = 5 }, property = { max_name = 8 } } }
      assert.equal("A build holds 5 bricks at most.", refusal(ann, "ConsoleUpload", ann, file(6)))
      assert.matches("^A name can be 8", refusal(ann, "ConsoleUpload", ann, file(1, "A long name")))
      ann.bags.MODELS:resize(0)
      assert.is_string(refusal(ann, "ConsoleUpload", ann, file(1)))
      assert.same({}, world.blueprints)
    end)

    it("is into one's own backpack, where the rules allow it", function()
      assert.matches("your own backpack", refusal(olga, "ConsoleUpload", ann, file(1)))
      world:reload { rules = { upload = { allowed = false } } }
      assert.equal("This server takes no uploads.", refusal(ann, "ConsoleUpload", ann, file(1)))
      ann:is_given_file(sim.build {})
      assert.equal(1, ann.bags.MODELS:count(BRICK_MODEL))
    end)

    it("comes only so often in a day", function()
      start { rules = { upload = { max_per_day = 2 } } }
      assert.is_table(ann:orders("ConsoleUpload", ann, file(1)))
      assert.is_table(ann:orders("ConsoleUpload", ann, file(1)))
      assert.matches("today's uploads", refusal(ann, "ConsoleUpload", ann, file(1)))
      ann:disconnect()
      olga:disconnect()
      world:advance(24 * 3600)
      assert.is_table(ann:orders("ConsoleUpload", ann, file(1)))
    end)
  end)
end)
