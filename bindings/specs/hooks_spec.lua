local helper = require "helper"

describe("hooks", function()
  it("run before, in place of and after the built-in handler, mods in name order", function()
    local world = sim.world { mods = {
      b = [[ before.GeneralChat(function(player, msg) msg.text = msg.text .. " b" end)
             after.GeneralChat(function(player) player:tell "after" end) ]],
      a = [[ before.GeneralChat(function(player, msg) msg.text = msg.text .. " a" end)
             on.GeneralChat(function(player, msg) player:tell(msg.text) end) ]],
    } }
    local ann = world:join "Ann"
    ann:types "said"
    local lines = ann:received_all "ChatMessage"
    assert.same({ 2, "said a b", "after" }, { #lines, lines[1].text, lines[2].text })
  end)

  it("are one transaction: a refusal after the handler undoes it", function()
    local _, ann = helper.with_mod [[ after.BBBSaveRequest(function() refuse("No.", { reason = 8 }) end) ]]
    assert.equal(8, ann:builds(sim.build "tower").reason)
    assert.same({ 0, 1 }, { ann.zone.property.model_count, #ann:received_all "BlueprintSaveResponse" })
  end)

  it("on an event have no way around them", function()
    local world, ann = helper.with_mod [[
      on.BuildCreated(function(player, event)
        if event.build.bricks > 500 and not player.is_gm then
          refuse("Builds here hold 500 bricks at most.")
        end
      end)
    ]]
    assert.equal(11, ann:builds(sim.build { bricks = 501 }).reason)
    ann:enters_brick_mode()
    ann:autosaves(sim.build { bricks = 501 })
    ann:leaves_brick_mode()
    assert.is_nil(ann.bags.MODELS:find(6662))
    assert.equal(0, world:join("Gem", { gm = true }):builds(sim.build { bricks = 501 }).reason)
  end)

  it("hear of each thing that happens", function()
    local world, ann = helper.with_mod [[
      for _, name in ipairs { "CharacterCreated", "PropertyClaimed", "PlayerArriving", "PlayerJoined", "PlayerLeft",
        "BuildCreated", "BuildRecovered", "ModelPlaced", "ModelRemoved", "ModularFinished" } do
        on[name](function(player) player.state.seen = (player.state.seen or "") .. " " .. name end)
      end
    ]]
    ann:picks_up(ann:places(12504))
    ann:assembles("rocket_area", { 4713, 4714, 4715 })
    ann:enters_brick_mode()
    ann:autosaves(sim.build "tower")
    ann:disconnect()
    assert.equal(" PropertyClaimed CharacterCreated PlayerArriving PlayerJoined ModelPlaced ModelRemoved ModularFinished"
      .. " PlayerLeft PlayerArriving BuildCreated BuildRecovered PlayerJoined", world:join("Ann").state.seen)
  end)

  it("on an event are told of a field that it lacks", function()
    local _, ann = helper.with_mod "on.BuildCreated(function(_, event) return event.biuld end)"
    assert.error_matches(function() ann:builds(sim.build "tower") end, 'mod.lua:1: BuildCreated has no field "biuld"; did you mean "build"')
  end)

  it("on a message that needs a GM level run only for a GM, and nobody is told off", function()
    local world, ann = helper.with_mod "on.PropertyModerationAction(function(player) player:tell 'heeded' end)"
    local gm = world:join("Gem", { gm = 5 })
    ann:sends(wire.PropertyModerationAction {})
    gm:sends(wire.PropertyModerationAction {})
    assert.is_nil(ann:heard())
    assert.equal("heeded", gm:heard())
  end)

  it("are checked as they load", function()
    for expected, mods in pairs {
      ['mods/a.lua:1: no message or event is named "BBBSaveReqest", and no script posts one; did you mean "BBBSaveRequest"?']
        = { a = "on.BBBSaveReqest(function() end)" },
      ["mods/b.lua:1: on.SetFlag is defined at mods/a.lua:1 already; a message has one handler"]
        = { a = "on.SetFlag(print)", b = "on.SetFlag(print)" },
      ['named "BuildCreate", and'] = { a = "on.BuildCreate(function(player) post(player, player.name) print 'BuildCreate' end)" },
      ["PlayerReady never reaches scripts"] = { a = "on.PlayerReady(print)" },
      ["ModelPlaced is an event, not a message"] = { a = "before.ModelPlaced(print)" },
      ["on.SetFlag: its argument must be a function, not nil"] = { a = "on.SetFlag(missing)" },
      ["on.SetFlag is called, not assigned"] = { a = "function on.SetFlag() end" },
      ["only be used while an action runs"] = { a = "refuse 'no'" },
      ['there is no module "property.acess" (property/acess.lua); did you mean "property.access"?']
        = { a = "require 'property.acess'" },
      ["mods/a.lua -> mods/b.lua -> mods/a.lua"] = { a = "require 'mods.b'", b = "require 'mods.a'" },
      ["the timer t is defined at mods/a.lua:1 already"] = { a = "every('t', 1, print) every('t', 2, print)" },
      ["every: seconds must be a number of seconds from 0.1"] = { a = "every('t', 0, print)" },
    } do
      assert.matches(expected, helper.load_error(mods), 1, true)
    end
    assert.matches("not inside a handler", (helper.outcome "on.SetFlag(print)"))
  end)
end)

describe("a command", function()
  local world, ann

  before_each(function()
    world, ann = helper.with_mod [[
      local kinds = { "n:integer", "x:number", "on:boolean", "who:player", "far:character", "id:id?", "rest:text?" }
      command("all", { args = kinds }, function(player, args)
        player:tell(json.encode { args.n, args.x, args.on, args.who.name, args.far.name, args.id, args.rest })
      end)
      command("words", function(player, args) player:tell(table.concat(args, "|")) end)
      command("give", { gm = true }, function(player) player:tell "replaced" end)
    ]]
    world:join("Bob"):disconnect()
  end)

  it("gets typed arguments", function()
    ann:types "/all -3  2.5 off ann BOB 1152921504606846977 the  rest "
    assert.equal('[-3,2.5,false,"Ann","Bob",1152921504606846977,"the  rest"]', ann:heard())
  end)

  it("is not run with wrong ones", function()
    for line, problem in pairs {
      ["/all 1.5"] = "N must be a whole number.",
      ["/all 1 nan"] = "X must be a number.",
      ["/all 1 1 maybe"] = "ON must be on or off.",
      ["/all 1 1 on Bob"] = "WHO must be somebody who is here.",
      ["/all 1 1 on Ann Nobody"] = "FAR must be the name of a character.",
      ["/all 1 1 on Ann"] = "FAR is missing.",
      ["/all " .. ("1"):rep(5000)] = "That is too long.",
    } do
      ann:types(line)
      assert.equal(problem .. " Usage: /all N X ON WHO FAR [ID] [REST]", ann:heard())
    end
  end)

  it("gets nil for an argument that is left out, and an error for one that it does not declare", function()
    world:reload { mods = { mod = [[
      command("pay", { args = { "coins:integer?" } }, function(player, args)
        player:tell(tostring(args.coins) .. " " .. tostring(args[1]))
        return args.coins and args.cions
      end)
    ]] } }
    ann:types "/pay"
    assert.equal("nil nil", ann:heard())
    assert.error_matches(function() ann:types "/pay 1" end, 'args of /pay has no field "cions"; did you mean "coins"')
  end)

  it("that declares none gets the words", function()
    ann:types "/words a  b"
    assert.equal("a|b", ann:heard())
  end)

  it("of a mod replaces a built-in one, aliases and all", function()
    local gm = world:join("Gem", { gm = 1 })
    gm:types "/give"
    assert.equal("replaced", gm:heard())
    gm:types "/gmadditem 31"
    assert.matches("no command", gm:heard())
  end)

  it("is checked as it loads", function()
    assert.matches('did you mean "integer"', helper.load_error { a = "command('x', { args = { 'n:intger' } }, print)" })
    assert.matches("cannot follow", helper.load_error { a = "command('x', { args = { 'a?', 'b' } }, print)" })
    assert.matches('has no option "hlep"; did you mean "help"', helper.load_error { a = "command('x', { hlep = '' }, print)" })
  end)
end)
