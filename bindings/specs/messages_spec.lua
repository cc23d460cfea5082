local helper = require "helper"

describe("a message", function()
  it("has its defaults, and nested records and lists", function()
    local message = wire.GetModelsOnProperty { models = { { objectID = 1, ugID = 2 } } }
    assert.same({ 1, 2 }, { #message.models, message.models[1].ugID })
    assert.same({ w = 1, x = 0, y = 0, z = 0 }, wire.PlaceModelResponse({}).rotation)
    assert.same({ a = { "b", true }, n = 2 }, wire.ControlBehaviors({ args = { a = { "b", true }, n = 2 } }).args)
  end)

  it("names itself, the field and the line for each mistake", function()
    for body, expected in pairs {
      ["wire.BlueprintSaveResponse { localId = 1 }"] = 'BlueprintSaveResponse has no field "localId"; did you mean "localID"?',
      ["print(wire.SetFlag({}).iFlagId)"] = 'SetFlag has no field "iFlagId"; did you mean "iFlagID"?',
      ["wire.SetFlag { bFlag = 1 }"] = "SetFlag.bFlag must be true or false, not 1",
      ["wire.SetFlag({}).iFlagID = '7'"] = 'SetFlag.iFlagID must be a whole number, not the string "7"',
      ["wire.SetFlag { iFlagID = 1.5 }"] = "SetFlag.iFlagID must be a whole number, not 1.5",
      ["wire.SetFlag { iFlagID = 2^31 }"] = "SetFlag.iFlagID must be from -2147483648 to 2147483647, not 2147483648",
      ["wire.SetPropertyAccess { accessType = -1 }"] = "SetPropertyAccess.accessType must be from 0 to 255, not -1",
      ["wire.Teleport { pos = { x = 1, y = 2 } }"] = "Teleport.pos.z must be a number, not nil",
      ["wire.Teleport { w = 1e60 }"] = "Teleport.w is out of range: 1e+60",
      ["wire.GetModelsOnProperty { models = { { ugID = player } } }"] = "GetModelsOnProperty.models[1].ugID must be an id, not a Player",
      ["wire.PlayerLoaded { playerID = 1152921504606846977 }"] = "PlayerLoaded.playerID must be an id, and 1",
      ["wire.PlayerRedy {}"] = 'no message is named "PlayerRedy"; did you mean "PlayerReady"?',
      ["player:send(wire.PlayerLoaded {})"] = "PlayerLoaded is sent by clients, not to them",
      ["player:send {}"] = "send: message must be a message, such as wire.PlayerReady {}, not a table",
      ["refuse('', { reasn = 8 })"] = 'refuse: no failure answer has a field "reasn"; did you mean "reason"?',
      ["refuse('', { reason = 'x' })"] = "BlueprintSaveResponse.reason must be a whole number",
    } do
      assert.matches("mods/mod.lua:1: " .. expected, helper.outcome(body), 1, true)
    end
  end)

  it("that was made as the scripts loaded can be sent, but not changed", function()
    local world, ann = helper.with_mod([[
      local hello = wire.SlashCommandTextFeedback { text = "Hello" }
      command("send", function(player) player:send(hello) end)
      command("change", function() hello.text = "Bye" end)
    ]], { expect_errors = true })
    ann:types "/change"
    ann:types "/send"
    assert.matches("mods/mod.lua:3: this SlashCommandTextFeedback cannot be changed", world.errors[1])
    assert.same({ subject = ann.id, text = "Hello" }, ann:received "SlashCommandTextFeedback")
  end)
end)

describe("an id", function()
  it("stays exact when it is compared, used as a key, printed, stored and sent back", function()
    local world, ann = helper.with_mod [[
      on.ZonePropertyModelEquipped(function(player, msg)
        assert(msg.playerID ~= msg.propertyID and msg.playerID < msg.propertyID)
        player.state.by_id = { [msg.playerID] = msg.propertyID, [msg.propertyID] = "second" }
      end)
      command("back", function(player)
        local second = player.state.by_id[id "1152921504606846977"]
        player:tell(second .. " " .. player.state.by_id[second])
        player:send(wire.NotifyClientUGCModelReady { blueprintID = second })
      end)
    ]]
    ann:sends(wire.ZonePropertyModelEquipped { playerID = id "1152921504606846977", propertyID = id "1152921504606846978" })
    world:restart()
    ann:types "/back"
    assert.equal("1152921504606846978 second", ann:heard())
    assert.equal(id "1152921504606846978", ann:received("NotifyClientUGCModelReady").blueprintID)
  end)

  it("that is small is a plain number, so that 0 means none", function()
    assert.is_true(wire.PlayerLoaded({}).playerID == 0 and id "7" == 7)
    assert.has_error(function() return id "1152921504606846977" + 1 end)
    assert.has_error(function() return id "seven" end)
  end)
end)

describe("a handle", function()
  it("says what is wrong with its use", function()
    for body, expected in pairs {
      ["print(player.nmae)"] = 'Player has no field "nmae"; did you mean "name"?',
      ["print(player.bags.BRICK)"] = 'player.bags has no field "BRICK"; did you mean "BRICKS"?',
      ["zone.property.privacy = 2"] = "cannot set Property.privacy: a handle's fields are read-only, and its methods change things; "
        .. 'did you mean "set_privacy"?',
      ["player.tell 'hi'"] = "tell is a method of Player: call it with a colon",
      ["player.bags.BRICKS:add(31, -1, 'x')"] = "add: count must be from 0 to 4294967295, not -1",
      ["player.bags.BRICKS:add(7, 1, 'x')"] = "no item has LOT 7",
      ["player.bags.MODELS:add(6662, 1, 'x')"] = "is made by building and cannot be given",
      ["player.bags.BRICKS:move_all(player)"] = "move_all: to must be a Bag, not a Player",
      ["local hat = player.bags.ITEMS:find(6086) hat:use_up 'x' hat:use_up('x', 1)"] = "no longer in the player's bags",
      ["player:pay(-5, 'x')"] = "pay: coins must be 0 or more, not -5",
    } do
      assert.matches(expected, helper.outcome(body), 1, true)
    end
  end)

  it("is the same value each time, so it works as a key", function()
    assert.equal("true", (helper.outcome "player:tell(tostring(({ [player] = true })[zone.players[1]]))"))
  end)

  it("lists thousands of models", function()
    local _, ann = helper.with_mod [[
      command("count", function(player)
        local bricks = 0
        for _, model in ipairs(player.zone.property.models) do bricks = bricks + model.bricks end
        player:tell(bricks .. " in " .. #player.zone.property.models)
      end)
    ]]
    ann:builds(sim.build { bricks = 2500, models = 2500 })
    ann:types "/count"
    assert.equal("2500 in 2500", ann:heard())
  end)
end)
