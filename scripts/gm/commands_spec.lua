describe("the GM command", function()
  local world, ann, gm

  before_each(function()
    world = sim.world()
    ann, gm = world:join "Ann", world:join("Gem", { gm = true })
  end)

  local function answer(line, player)
    player = player or gm
    player:forget()
    player:types(line)
    return player:heard()
  end

  it("names of DarkflameServer exist, each at its level", function()
    local levels = {
      [0] = "help h gmlevel setgmlevel makegm who info instanceinfo leave-zone",
      [1] = "testmap tm", [2] = "kick", [3] = "mailitem", [4] = "ban", [6] = "mute", [9] = "shutdownuniverse",
      [8] = [[gmadditem give lookup setinventorysize setinvsize deleteinven freemoney givemoney setcurrency
        setrewardcode spawn despawn inspect pos rot teleport setflag reloadconfig reload-config forcesave force-save
        setanntitle setannmsg announce metrics uptime shutdown]],
    }
    for level, names in pairs(levels) do
      for name in names:gmatch "%S+" do
        local needed = (answer("/" .. name, ann) or ""):match "needs GM level (%d)" or "0"
        assert.equal(level, tonumber(needed), name)
        assert.is_nil(ann:heard "no command", name)
      end
    end
  end)

  describe("/give", function()
    it("gives items, on the ledger", function()
      gm:types "/give 31 25"
      gm:types "/gmadditem 12504"
      assert.same({ 125, 4 }, { gm:sees("BRICKS", 31), gm:sees("MODELS", 12504) })
      local entry = world.ledger[#world.ledger]
      assert.same({ "GM gift", gm.id, gm.id }, { entry.reason, entry.actor, entry.to })
    end)

    it("gives a player nothing", function()
      assert.equal("/give needs GM level 8.", answer("/give 31 25", ann))
      assert.equal(100, ann.bags.BRICKS:count(31))
    end)
  end)

  it("says what is wrong with a line", function()
    for line, expected in pairs {
      ["/give"] = "LOT is missing. Usage: /give LOT [COUNT]",
      ["/give brick"] = "LOT must be a whole number. Usage: /give LOT [COUNT]",
      ["/give 99999999999"] = "No item has LOT 99999999999.",
      ["/give 6662"] = "Brick-built model has to be built.",
      ["/give 31 -1"] = "The count is from 1 to 1000000.",
      ["/deleteinven pockets"] = "There is no such bag. Try ITEMS, BRICKS or MODELS.",
      ["/freemoney -1"] = "That costs 1 coins, and you have 0.",
      ["/setrewardcode 64"] = "Reward codes run from 0 to 63.",
      ["/gmlevel 10"] = "Your account allows levels 0 to 9.",
      ["/ban Gem"] = "Gem's GM level is not below yours.",
      ["/tm 1150 -1"] = "A clone is the number of a character's properties, from 1.",
      ["/tp 1e300 0"] = "That is off the map.",
      ["/setflag 99999999999"] = "There is no such flag.",
      ["/spawn 31"] = "That is not a premade model.",
      ["/despawn 5"] = "That model is not here.",
      ["/inspect"] = "No model stands here.",
      ["/announce"] = "Say what to announce.",
    } do
      assert.equal(expected, answer(line))
    end
  end)

  it("/mailitem reaches a player who is offline", function()
    ann:disconnect()
    gm:types "/mailitem Ann 16248"
    ann:reconnect()
    assert.same({ 3, "Gem has sent you a gift." }, { ann:sees("MODELS", 16248), ann:heard() })
  end)

  it("/lookup finds LOTs", function()
    assert.equal("1 found.", answer "/lookup garden W")
    assert.truthy(gm:heard "^12504: Garden wall")
  end)

  it("for bags resizes and empties them", function()
    assert.equal("ITEMS has 50 slots.", answer "/setinvsize 50")
    gm:types "/deleteinven 2"
    assert.same({ 0, 50 }, { #gm.bags.BRICKS.items, gm.bags.ITEMS.size })
  end)

  it("for coins adds and sets them", function()
    gm:types "/freemoney 70"
    assert.equal("You have 30 coins.", answer "/setcurrency 30")
  end)

  it("/setrewardcode lasts", function()
    gm:types "/setrewardcode 4"
    world:restart()
    assert.is_true(gm:has_reward_code(4))
  end)

  it("/gmlevel goes down, and back up no further than the account's", function()
    gm:types "/gmlevel 0"
    assert.matches("needs GM level", answer "/pos")
    gm:types "/gmlevel 9"
    assert.equal("-13.82, 432.85, -43.00", answer "/pos")
    assert.equal("Your account allows levels 0 to 0.", answer("/makegm 9", ann))
  end)

  it("/who and /metrics cover the whole server", function()
    world:join("Bob", { visiting = ann })
    world:join("Cat"):disconnect()
    assert.equal("3 playing: Ann, Bob, Gem", answer "/who")
    assert.equal("3 playing, on 2 properties.", answer "/metrics")
  end)

  it("/kick disconnects a player elsewhere, and not again at their next login", function()
    gm:types "/kick Ann"
    assert.is_false(ann.connected)
    assert.equal("Ann is not playing.", answer "/kick Ann")
    ann:reconnect()
    assert.is_true(ann.connected)
  end)

  it("/ban bars the account", function()
    gm:types "/ban Ann"
    assert.same({ true, false }, { ann:is_banned(), gm:is_banned() })
  end)

  it("/mute silences a player for that long, or until it is lifted", function()
    gm:types "/mute Ann 0 2"
    assert.equal("You are muted.", answer("Hello", ann))
    world:advance(2 * 3600)
    assert.equal("Hello", answer("Hello", ann))
    gm:types "/mute Ann"
    assert.equal("You are muted.", answer("Hello", ann))
    gm:types "/mute Ann 0"
    assert.equal("Hello", answer("Hello", ann))
  end)

  it("/testmap enters a private property, once", function()
    gm:types("/tm 1150 " .. ann.clone)
    assert.equal("Block Yard (map 1150), clone 1: 2 playing, 0 models.", answer "/instanceinfo")
    gm:types "/leave-zone"
    gm:reconnect(1150, ann.clone)
    assert.equal(gm.id, gm.zone.property.owner)
  end)

  it("for moving tells the client", function()
    gm:types "/teleport 5 6"
    assert.same({ x = 5, y = gm.position.y, z = 6 }, gm:received("Teleport").pos)
    gm:types "/setflag 71"
    assert.same({ true, 71 }, { gm:flag(71), gm:received("NotifyClientFlagChange").iFlagID })
    assert.equal("1.000, 0.000, 0.000, 0.000", answer "/rot")
  end)

  it("for models spawns, inspects and removes them, and loses none", function()
    gm:types "/spawn 12504"
    assert.same({ 3, 1 }, { gm:sees("MODELS", 12504), #gm:sees_models() })

    ann:builds(sim.build { bricks = 4 })
    world:join("Gem", { visiting = ann })
    gm:types("/despawn " .. answer("/inspect"):match "^Model (%d+): LOT 6662, 4 bricks in blueprint %d+,")
    assert.same({ 0, 1 }, { ann.zone.property.model_count, ann:sees("MODELS", 6662) })
  end)

  it("/rules says what is live", function()
    world:reload { rules = { bbb = { consume_bricks = true } } }
    assert.equal("bbb.consume_bricks: false -> true", answer("/rules", ann))
    assert.truthy(ann:heard "^Scripts version %x+%. 1 rule")
    assert.equal("This server does not reload its scripts.", answer "/reload")
  end)

  it("/uptime and /forcesave answer", function()
    world:advance(26 * 3600 + 300)
    assert.equal("Up for 1 d 2 h 5 min.", answer "/uptime")
    assert.matches("^You are saved", answer "/forcesave")
  end)

  it("/announce reaches every property", function()
    gm:types "/setanntitle News"
    gm:types "/setannmsg Contest at six"
    gm:types "/announce"
    assert.equal("[News] Contest at six", ann:heard())
  end)

  it("/shutdown empties this property alone", function()
    gm:types "/shutdown"
    assert.same({ false, true }, { gm.connected, ann.connected })
  end)

  it("/shutdownuniverse warns everyone, and stops the server ten minutes later", function()
    gm:types "/shutdownuniverse"
    world:advance(599)
    assert.matches("ten minutes", ann:heard())
    world:advance(1)
    assert.same({ false, false }, { ann.connected, gm.connected })
  end)
end)
