local helper = require "helper"

describe("state", function()
  it("is stored, kept across reloads, and rolled back", function()
    local world, ann = helper.with_mod [[
      command("count", function(player, args)
        for _, state in ipairs { player.state, player.zone.state, player.session } do
          state.counts = state.counts or {}
          table.insert(state.counts, #state.counts + 1)
        end
        if args[1] then refuse "No." end
      end)
    ]]
    ann:types "/count"
    ann:types "/count no"
    world:reload()
    world:restart()
    ann:types "/count"
    assert.same({ { 1, 2 }, { 1, 2 }, { 1 } }, { ann.state.counts, ann.zone.state.counts, ann.session.counts })
  end)

  it("gives back what it was given", function()
    local world = sim.world()
    local ann = world:join "Ann"
    local function sample()
      local long = {}
      for i = 1500, 1, -1 do long[i] = i end
      return {
        long = long, big = 1e15, small = 1e-9, text = 'é\0"<', ["$pairs"] = false, empty = {},
        mixed = { 1, 2, [4] = 4, [-1.5] = true, [true] = "yes", [ann.id] = ann.id },
      }
    end
    ann.state.sample = sample()
    world:restart()
    assert.same(sample(), ann.state.sample)
  end)

  it("says what it cannot hold, and where", function()
    for body, expected in pairs {
      ["player.state.a = { b = { print } }"] = "player.state.a.b[1] is a function; only numbers",
      ["zone.state.who = player"] = "zone.state.who is a Player; only numbers, strings, booleans, ids and tables of them "
        .. "can be kept (this action first used zone.state at mods/mod.lua:1)",
      ["zone.state.n = 0/0"] = "zone.state.n is NaN",
      ["zone.state.s = '\\255'"] = "zone.state.s is not UTF-8",
      ["zone.state.me = zone.state"] = "holds itself",
      ["zone.state.s = ('x'):rep(300000)"] = "zone.state holds 256 KiB at most",
      ["world.state.n = 1"] = "only a listener to a post to world",
    } do
      assert.matches(expected, helper.outcome(body), 1, true)
    end
  end)
end)

describe("pcall", function()
  it("undoes what ran inside it, and nothing else", function()
    local told, ann = helper.outcome [[
      player.state.kept = { n = 1 }
      local kept = player.state.kept
      player:earn(5, "before")
      local ok, problem = pcall(function()
        kept.n, kept.extra, zone.state.new = 2, true, true
        player:earn(100, "inside")
        player:send(wire.ModularBuildEnd {})
        error "oops"
      end)
      kept.after = true
      player:tell(problem)
    ]]
    assert.equal("mods/mod.lua:8: oops", told)
    assert.same({ 5, { n = 1, after = true }, {} }, { ann.coins, ann.state.kept, ann.zone.state })
    assert.is_nil(ann:received "ModularBuildEnd")
  end)

  it("leaves a part of the state that was first read inside it alive", function()
    local _, ann = helper.with_mod [[
      command("go", function(player)
        local part
        pcall(function() part = player.state.part part.n = 2 error() end)
        part.n = part.n + 10
      end)
    ]]
    ann.state.part = { n = 1 }
    ann:types "/go"
    assert.equal(11, ann.state.part.n)
  end)

  it("catches a refusal, which can be raised again as one", function()
    local told = helper.outcome [[
      local _, refusal = pcall(player.pay, player, 5, "x")
      assert(refusal.text)
      error(refusal)
    ]]
    assert.equal("That costs 5 coins, and you have 0.", told)
  end)
end)

describe("attempt", function()
  it("catches refusals, passes results on, and lets errors through", function()
    assert.equal("No.", (helper.outcome "player:tell(select(2, attempt(refuse, 'No.')).text)"))
    assert.equal("7", (helper.outcome "player:tell(select(2, attempt(math.max, 3, 7)))"))
    assert.equal("mods/mod.lua:1: oops", (helper.outcome "attempt(function() error 'oops' end)"))
  end)
end)

describe("a post", function()
  local MOD = [[
    command("gift", { args = { "to:character" } }, function(player, args)
      player:pay(5, "gift")
      post(args.to, "Gift", { coins = 5, from = player.id })
      post(world, "Tally")
      for _, property in ipairs(world:properties { owner = args.to.id }) do post(property, "Sign", "hello") end
    end)
    on.Gift(function(player, gift) player:earn(gift.coins, "gift") player.state.from = gift.from end)
    on.Sign(function(zone, text) zone.state.sign = text end)
    on.Tally(function(world) world.state.gifts = (world.state.gifts or 0) + 1 end)
    command("gifts", function(player) player:tell(world.state.gifts) end)
  ]]

  it("reaches a character, a property and the world once, wherever and whenever they load", function()
    local world, ann = helper.with_mod(MOD, { rules = { character = { coins = 10 } } })
    local bob = world:join "Bob"
    ann:types "/gift Bob"
    assert.equal(15, bob.coins)
    bob:disconnect()
    world:advance(60)
    ann:types "/gift Bob"
    ann:types "/gift Bob" -- which she cannot pay for
    world:restart()
    bob:reconnect()
    world:restart()

    bob:types "/gifts"
    assert.same({ 20, ann.id, "hello", "2" }, { bob.coins, bob.state.from, bob.zone.state.sign, bob:heard() })
  end)

  it("can have a dot in its name", function()
    local _, ann = helper.with_mod [[
      command("go", function(player) post(player, "mod.PlayerJoined") end)
      on["mod.PlayerJoined"](function(player) player:tell "posted" end)
    ]]
    ann:types "/go"
    assert.equal("posted", ann:heard())
    assert.matches('add on["mod.Due"](', helper.outcome "post(player, 'mod.Due')", 1, true)
  end)

  it("needs a listener and a name of its own", function()
    assert.matches('nothing listens to "Nothing"', (helper.outcome "post(player, 'Nothing')"))
    assert.matches("choose a name of your own", (helper.outcome "post(player, 'PlayerJoined')"))
  end)
end)

describe("a timer", function()
  local MOD = "every('tick', 60, function(zone) zone.state.ticks = (zone.state.ticks or 0) + 1 end)"

  it("keeps its beat across reloads and restarts, and runs once for all that it missed", function()
    local world, ann = helper.with_mod(MOD)
    for _ = 1, 50 do
      world:advance(3)
      world:reload()
    end
    world:restart()
    world:advance(30)
    assert.equal(3, ann.zone.state.ticks)

    ann:disconnect()
    world:advance(3600)
    ann:reconnect()
    assert.equal(4, ann.zone.state.ticks)
  end)

  it("of the server runs once for the world, with nobody playing and across restarts", function()
    local world, ann = helper.with_mod(MOD .. " server.every('all', 60, function(it) it.state.runs = (it.state.runs or 0) + 1 end)")
    world:advance(90)
    assert.same({ { ticks = 1 }, { runs = 1 } }, { ann.zone.state, world.state })
    ann:disconnect()
    world:restart()
    world:advance(90)
    assert.same({ runs = 3 }, world.state)
  end)

  it("stops with its script", function()
    local world, ann = helper.with_mod(MOD)
    world:reload { mods = { mod = false } }
    world:advance(600)
    assert.is_nil(ann.zone.state.ticks)
  end)
end)

describe("the library", function()
  it("has JSON", function()
    assert.equal('{"1152921504606846977":[1,"a"],"b":true}', json.encode { b = true, [id "1152921504606846977"] = { 1, "a" } })
    assert.same({ a = { 1.5, id "1152921504606846977" } }, json.decode ' {"a": [1.5, 1152921504606846977], "b": null} ')
    assert.same({ 1, nil, 3 }, json.decode "[1, null, 3]")
    assert.equal("{}", json.encode(json.decode "[]"))
    assert.error_matches(function() json.decode "{} x" end, "not JSON")
  end)

  it("has the simulated clock", function()
    assert.equal("2030-01-07 12:00 true", (helper.outcome "player:tell(os.date '%Y-%m-%d %H:%M ' .. tostring(now() == os.time()))"))
  end)

  it("has a random source that a seed repeats", function()
    local function roll(seed)
      local _, ann = helper.with_mod("command('roll', function(player) player:tell(math.random(1e9)) end)", { seed = seed })
      ann:types "/roll"
      return ann:heard()
    end
    assert.equal(roll(5), roll(5))
    assert.are_not.equal(roll(5), roll(6))
  end)

  it("logs with the script's line, and keeps a player's text on one line", function()
    local _, _, world = helper.outcome "log.warn('rent\\ndue', { coins = 5 })"
    assert.equal('level=WARN msg="rent\\ndue" zone=1150/1 coins=5 player=Ann script=mods/mod.lua:1', world.log[#world.log])
  end)

  it("has no files, processes or network", function()
    assert.equal("[]", (helper.outcome [[
      player:tell("[" .. table.concat { io or os.execute or os.getenv or dofile or loadstring or package or debug } .. "]")
    ]]))
  end)
end)
