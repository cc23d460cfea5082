local WALL, HOUSE, HAT = 12504, 16248, 6086

describe("a property's history", function()
  local world, ann

  local function start(options)
    world = sim.world(options)
    ann = world:join "Ann"
    ann:sends(wire.SetPropertyAccess { accessType = 2 })
  end

  local function at(x) return { x = x, y = 450, z = 0 } end

  ---What stands there, as "LOT@x" or "bricks@x", in order.
  local function standing(player)
    local list = {}
    for _, model in ipairs((player or ann).zone.property.models) do
      list[#list + 1] = ("%d@%d"):format(model.bricks > 0 and model.bricks or model.lot, model.position.x)
    end
    table.sort(list)
    return table.concat(list, " ")
  end

  local function built_at(x, bricks)
    ann:builds(sim.build { bricks = bricks })
    local models = ann.zone.property.models
    return ann:places(ann:picks_up(models[#models]), at(x))
  end

  before_each(function() start() end)

  it("lists each change with who made it, and outlives a restart", function()
    ann:types "/history"
    assert.equal("No version is kept from then.", ann:heard())
    ann:picks_up(ann:places(WALL, at(1)))
    world:restart()
    ann:places(HOUSE, at(2))
    ann:types "/history"
    assert.truthy(ann:heard "^1: %d+%-%d+%-%d+ %d+:%d+, Ann placed 1 and removed 0, leaving 1%.$")
    assert.truthy(ann:heard "^2: .* placed 0 and removed 1, leaving 0")
    assert.truthy(ann:heard "^3: .* placed 1 and removed 0, leaving 1")
  end)

  it("has no version for an action that was refused", function()
    ann:places(WALL, at(99999))
    assert.same({ 0, 0 }, { ann.zone.property.version, #ann.zone.property:versions() })
  end)

  it("is for the owner and operators alone", function()
    ann:places(WALL, at(1))
    local bob = world:join("Bob", { visiting = ann })
    for _, line in ipairs { "/history", "/rollback 0" } do
      bob:types(line)
      assert.matches("^Only the owner", bob:heard())
    end
    assert.equal("12504@1", standing())
  end)

  describe("rolled back", function()
    it("takes down, puts up and moves, and can be undone", function()
      local wall, tower = ann:places(WALL, at(1)), built_at(2, 7)
      local untouched, tower_id = ann:places(WALL, at(5)).id, tower.id
      local earlier = ann.zone.property.version
      ann:picks_up(wall)
      ann:places(ann:picks_up(tower), at(3))
      ann:places(HOUSE, at(4))

      ann:types("/rollback " .. earlier)
      assert.equal("12504@1 12504@5 7@2", standing())
      assert.same({ 1, 2, 3 }, { ann:sees("MODELS", WALL), ann:sees("MODELS", HOUSE), #ann:sees_models() })
      assert.truthy(ann.zone.property:model(untouched) and ann.zone.property:model(tower_id))
      assert.equal(3, #ann:received("GetModelsOnProperty").models)

      ann:types(ann:heard():match "2 taken down and 2 put up%. (/rollback %d+) undoes")
      world:restart()
      assert.equal("12504@5 16248@4 7@3", standing())
    end)

    it("goes to a time, long ago or by the calendar", function()
      ann:places(WALL, at(1))
      local first = os.date("%Y-%m-%d %H:%M", ann.zone.property:versions()[1].at)
      world:advance(3600)
      ann:places(WALL, at(2))
      world:advance(3600)
      ann:places(WALL, at(3))

      ann:forget()
      ann:types "/history 30m"
      assert.truthy(ann:heard "^2:")
      assert.is_nil(ann:heard "^3:")
      ann:types "/rollback 30m"
      assert.equal("12504@1 12504@2", standing())
      ann:types("/rollback " .. first)
      assert.equal("12504@1", standing())
      ann:types "/rollback 1W"
      assert.equal("", standing())
    end)

    it("refuses a time that is none, a version that is not kept, and brick mode", function()
      ann:places(WALL, at(1))
      for _, when in ipairs { "yesterday", "2026-02-30 10:00", "-1", ("9"):rep(30) } do
        ann:types("/rollback " .. when)
        assert.matches("^A time is", ann:heard())
      end
      ann:types "/rollback 2"
      assert.equal("That version is not kept.", ann:heard())
      ann:enters_brick_mode()
      ann:types "/rollback 0"
      assert.matches("leave brick mode", ann:heard())
      assert.equal("12504@1", standing())
    end)

    it("makes nothing that is gone, and says what is", function()
      local wall, tower = ann:places(WALL, at(1)), built_at(2, 7)
      local earlier, tower_id = ann.zone.property.version, tower.id
      ann:picks_up(wall)
      ann:picks_up(tower)
      ann.bags.MODELS:use_up "thrown away"

      ann:types("/rollback " .. earlier)
      assert.equal("", standing())
      assert.truthy(ann:heard "^Nothing was moved")
      assert.truthy(ann:heard "^Not put up: .*There is none in the backpack")
      ann:types(ann:heard("/recover"):match "/recover %d+")
      ann:types("/rollback " .. earlier)
      assert.same({ "7@2", tower_id }, { standing(), ann.zone.property.models[1].id })
    end)

    it("leaves standing what the backpack has no room for", function()
      ann:builds(sim.build { bricks = 12, models = 12 })
      ann.bags.MODELS:resize(#ann.bags.MODELS.items + 1)
      ann:types "/rollback 0"
      assert.equal(11, ann.zone.property.model_count)
      assert.truthy(ann:heard "^Not taken down")
      assert.equal("1 more were not taken down.", ann:heard())
    end)

    it("moves more models than the backpack has room for", function()
      local towers = { built_at(1, 3), built_at(2, 4), built_at(3, 5) }
      local earlier = ann.zone.property.version
      for i, tower in ipairs(towers) do
        ann:places(ann:picks_up(tower), at(10 + i))
      end
      ann.bags.MODELS:resize(#ann.bags.MODELS.items + 1)
      ann:types("/rollback " .. earlier)
      assert.equal("3@1 4@2 5@3", standing())
    end)

    it("leaves other builders' models alone", function()
      start { rules = { property = { friends_build = true } } }
      local bob = world:join("Bob", { visiting = ann })
      ann:types "/friend Bob"
      ann:edits()
      bob:picks_up(bob:places(WALL, at(1)))
      bob:places(HOUSE, at(2))
      ann:types "/rollback 1"
      assert.same({ "16248@2", 3 }, { standing(), ann.bags.MODELS:count(WALL) })
      assert.matches("Another builder placed it", ann:heard())
    end)

    it("moves only so many at once, and carries on", function()
      start { rules = { history = { max_moves = 2 } } }
      for x = 1, 3 do ann:places(WALL, at(x)) end
      ann:types "/rollback 0"
      assert.same({ 1, "That is as many as one rollback moves. /rollback 0 carries on." }, { ann.zone.property.model_count, ann:heard() })
      ann:types "/rollback 0"
      assert.equal("", standing())
    end)

    it("fits a script's budget at the most that the rules allow, on a full property #large", function()
      for _ = 1, 4 do ann:builds(sim.build { bricks = 2500, models = 2500 }) end
      ann.bags.MODELS:resize(2000)
      ann:types "/rollback 0"
      assert.equal(9000, ann.zone.property.model_count)
      ann:types "/rollback 4"
      assert.equal(10000, ann.zone.property.model_count)
    end)
  end)

  describe("rolled back by an operator", function()
    local gm

    before_each(function()
      ann:places(WALL, at(1))
      gm = world:join("Gem", { gm = true, visiting = ann })
    end)

    it("uses the owner's backpack, and tells them", function()
      gm:types "/rollback 0"
      assert.same({ "", 3, 3 }, { standing(), ann:sees("MODELS", WALL), gm:sees("MODELS", WALL) })
      assert.equal("Gem has rolled your property back to version 0.", ann:heard())
    end)

    it("fetches an owner who is not playing, unseen", function()
      ann:disconnect()
      gm:types "/rollback 7"
      assert.equal("That version is not kept.", gm:heard())
      gm:types "/rollback 0"
      assert.matches("^Rolled back to version 0: 1 taken down", gm:heard())
      assert.same({ "", 1, 0 }, { standing(gm), #gm.zone.players, #gm:sees_models() })
      gm:types "/rollback 0"
      ann:reconnect()
      assert.equal("Gem has rolled your property back to version 0.", ann:heard())
      assert.same({ 3, 1 }, { ann:sees("MODELS", WALL), ann:sees("ITEMS", HAT) })
    end)

    it("brings over an owner who is playing elsewhere", function()
      ann:types "/home 1250"
      gm:types "/rollback 0"
      assert.truthy(gm:heard "^Ann is on their way")
      assert.matches("^Rolled back to version 0: 1 taken down", gm:heard())
      assert.same({ "", 3, 1150 }, { standing(gm), ann:sees("MODELS", WALL), ann.zone.map.id })
      ann:types "/home 1250"
      gm:types "/rollback 1"
      assert.same({ "12504@1", 2 }, { standing(gm), ann:sees("MODELS", WALL) })
    end)

    it("leaves them there if it cannot be done", function()
      ann:types "/home 1250"
      gm:types "/rollback 7"
      assert.equal("That version is not kept.", gm:heard())
      ann:enters_brick_mode()
      gm:types "/rollback 0"
      assert.matches("^Ann is in brick mode on another property", gm:heard())
      assert.same({ "12504@1", 1250 }, { standing(gm), ann.zone.map.id })
    end)

    it("sends an owner over only once", function()
      start { mods = { astray = [[
        command("order", function(player)
          local order = { version = 0, by = player.id, by_name = "Gus" }
          post(player, "RollbackOrdered", { property = player.id, map = 1250, order = order, at = now(), fetched = true })
        end)
      ]] } }
      ann:types "/order"
      assert.same({ 1150, "The owner could not be fetched, so nothing was rolled back. Try again." }, { ann.zone.map.id, ann:heard() })
    end)

    it("drops an order that has gone stale", function()
      start { mods = { late = [[
        command("order", { args = { "age:integer", "from:integer?" } }, function(player, args)
          local order = { version = 0, by = player.id }
          post(player, "RollbackOrdered", {
            property = player.zone.property.id, order = order, at = now() - args.age, fetched = args.from and true, from = args.from,
          })
        end)
      ]] } }
      ann:places(WALL, at(1))
      ann:types "/order 60"
      assert.same({ "12504@1", "The owner could not be fetched, so nothing was rolled back. Try again." }, { standing(), ann:heard() })
      ann:types "/order 0"
      assert.equal("", standing())

      ann:places(WALL, at(1))
      ann:types "/order 60 2" -- the owner's client was slow to load, and something has been placed meanwhile
      ann:types "/order 700 3"
      assert.equal("12504@1", standing())
      ann:types "/order 60 3"
      assert.equal("", standing())
    end)
  end)
end)
