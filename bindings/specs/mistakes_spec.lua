local helper = require "helper"

describe("a mistake in a save rule", function()
  local function save_with(mistake)
    local world, ann = helper.with_mod(
      "local calls, seen = 0, { n = 1 }\nafter.BBBSaveRequest(function(player)\n" .. mistake .. "\nend)",
      { expect_errors = true, rules = { bbb = { consume_bricks = true } } })
    local bob = world:join "Bob"
    ann:enters_brick_mode()
    ann:takes_bricks(31, 10)

    assert.equal(11, ann:saves(sim.build "tower").reason)

    assert.same({ 10, 0, 10 }, { ann:sees("BRICKS_IN_BBB", 31), ann.zone.property.model_count, ann:rescues()[1].bricks })
    assert.truthy(bob:places(12504))
    assert.equal(1, #world.errors)
    return world.errors[1], world, ann
  end

  it("is undone and answered, and logged with script, line, action, player and traceback", function()
    local _, world = save_with "return player.state.missing.field"
    local entry = table.concat(world.log, "\n"):match "level=ERROR[^\n]*"
    for _, part in ipairs { "action=BBBSaveRequest", "player=Ann", "script=mods/mod.lua:3", "traceback=", "field 'missing'" } do
      assert.matches(part, entry, 1, true)
    end
  end)

  for name, runaway in pairs {
    ["an endless loop"] = "while true do end",
    ["an endless loop in pcall"] = "while true do pcall(function() while true do end end) end",
    ["an endless loop in attempt, as the last call"] = "return attempt(function() while true do end end)",
    ["a doubling string"] = "local s = 'x' for _ = 1, 64 do s = s .. s end",
    ["a huge rep"] = "string.rep('x', 1e11)",
    ["deep recursion"] = "local function f() return 1 + f() end f()",
    ["a backtracking pattern"] = "(('a'):rep(5000)):find '.-.-.-.-b'",
    ["endless chat"] = "while true do player:tell(('x'):rep(1000)) end",
    ["endless gifts"] = "while true do player.bags.BRICKS:add(31, 1, 'x') end",
    ["endless look-ups"] = "while true do world:character 'Bob' end",
    ["endless logging"] = "while true do print 'x' end",
    ["a table that holds another many times over"] = "local t = {} for _ = 1, 30 do t = { t, t } end player.state.t = t",
  } do
    it("that is " .. name .. " ends that save alone", function()
      assert.matches("^BBBSaveRequest failed: ", (save_with(runaway)))
    end)
  end

  for what, write in pairs {
    ["global 'total'"] = "total = 1",
    ["local 'calls'"] = "calls = calls + 1",
    ["field 'n' of this table"] = "seen.n = 2",
    ["field 'may_build' of this table"] = "require('property.access').may_build = nil",
  } do
    it("that writes the " .. what .. " is pointed to zone.state", function()
      assert.matches("mods/mod.lua:3: cannot change " .. what .. " .*zone%.state", (save_with(write)))
    end)
  end

  it("that writes a rule is pointed to rules.lua", function()
    assert.matches("rules are changed in rules.lua", (save_with "require('rules').bbb.consume_bricks = false"))
  end)

  it("that keeps running out of budget fails at once until the next reload", function()
    local _, world, ann = save_with "while player.coins == 0 do end"
    ann:saves(sim.build "tower")
    ann:saves(sim.build "tower")
    ann:earn(1, "test")
    assert.equal(11, ann:saves(sim.build "tower").reason)
    assert.matches("mods/mod.lua:2: this function ran out of budget 3 times in a row", world.errors[4])
    world:reload()
    assert.equal(0, ann:saves(sim.build "tower").reason)
  end)
end)

describe("a runaway command", function()
  it("does not take the other commands with it", function()
    local world, ann = helper.with_mod("command('spin', function() while true do end end)", { expect_errors = true })
    for _ = 1, 4 do
      ann:types "/spin"
    end
    ann:types "/help home"
    assert.matches("^/home", ann:heard())
    assert.equal(4, #world.errors)
  end)
end)

describe("a function that runs away for some players", function()
  it("is stopped for everyone only when it has for five, and for nobody has it worked since #large", function()
    local world, ann = helper.with_mod([[
      command("go", { args = { "n:number" } }, function(player, args) for _ = 1, args.n do end player:tell "done" end)
    ]], { expect_errors = true })
    local function strike_out(name)
      for _ = 1, 3 do world:join(name):types "/go 1e18" end
    end
    local function works()
      ann:types "/go 1"
      return ann:heard() == "done"
    end

    strike_out "Bob"
    assert.is_true(works())
    for _, name in ipairs { "Cat", "Dan", "Eve", "Fay", "Gus" } do strike_out(name) end
    assert.is_false(works())
  end)
end)

describe("a post that always causes another", function()
  for name, again in pairs { once = "post(world, 'Ping')", twice = "post('world', 'Ping') post(world, 'Ping')" } do
    it("ends in an error, posting " .. name, function()
      local world, ann = helper.with_mod(
        "command('go', function() post(world, 'Ping') end) on.Ping(function() " .. again .. " end)", { expect_errors = true })
      ann:types "/go"
      assert.matches("posts keep causing more posts", world.errors[1])
    end)
  end
end)

describe("an iterator that was made as the scripts loaded", function()
  it("is state too", function()
    local _, ann = helper.with_mod "local word = ('a b'):gmatch '%a' command('go', function() word() end)"
    assert.error_matches(function() ann:types "/go" end, "gmatch iterator")
  end)
end)

describe("a spec's own mistake", function()
  it("is an error, where it would make the spec lie", function()
    local world = sim.world()
    local ann = world:join "Ann"
    assert.error_matches(function() ann.coins = 500 end, "cannot set coins")
    assert.error_matches(function() world.join "Bob" end, "with a colon")
    assert.error_matches(function() world:join("Bob", { GM = true }) end, 'no option "GM"')
    assert.error_matches(function() world:join("Ann", { gm = true }) end, "another GM level")
  end)
end)

describe("a save handler that would lose or double a build", function()
  local ANSWER = "player:send(wire.BlueprintSaveResponse { localID = msg.localID })"
  for body, expected in pairs {
    [""] = "no script sent one",
    [ANSWER] = "no script kept it",
    ["player:create(msg.build) " .. ANSWER] = "put nowhere",
    ["player:create(msg.build) player:create(msg.build)"] = "made into models already",
    ["local d = player:create(msg.build) player.zone.property:place_all(d) player.bags.MODELS:add_all(d, 'x')"] = "put somewhere already",
    ["local d pcall(function() d = player:create(msg.build) error() end) player.zone.property:place_all(d)"] = "was undone",
  } do
    it("fails: " .. expected, function()
      local world, ann = helper.with_mod("on.BBBSaveRequest(function(player, msg) " .. body .. " end)", { expect_errors = true })
      assert.equal(11, ann:saves(sim.build "tower").reason)
      assert.matches(expected, world.errors[1], 1, true)
      assert.same({ 0, 1 }, { #world.blueprints, #ann:rescues() })
    end)
  end
end)

describe("a script error in a simulated world", function()
  it("is raised in the spec", function()
    local _, ann = helper.with_mod "command('go', function() error 'oops' end)"
    assert.error_matches(function() ann:types "/go" end, "ParseChatMessage failed: mods/mod.lua:1: oops")
  end)
end)
