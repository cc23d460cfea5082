local helper = require "helper"

describe("the rules", function()
  it("name the nearest valid key, and a wrong type", function()
    for expected, rules in pairs {
      ["there is no rule bbb.consume_brick; the nearest is bbb.consume_bricks"] = { bbb = { consume_brick = true } },
      ["there is no rule consume_bricks; the nearest is bbb.consume_bricks"] = { consume_bricks = true },
      ["there is no rule proprety; the nearest is property"] = { proprety = {} },
      ['bbb.consume_bricks must be true or false, not the string "true"'] = { bbb = { consume_bricks = "true" } },
      ["bbb must be a table, not true"] = { bbb = true },
      ["bags.kept[2] must be a number"] = { bags = { kept = { 1, "hat" } } },
      ["bags.kept must be a list"] = { bags = { kept = { hat = 1 } } },
      ["the keys of character.items must each be a number"] = { character = { items = { hat = 1 } } },
      ["modular.recipes.boat.build_type is missing"] = { modular = { recipes = { boat = { area = "car_area" } } } },
      ["character.home_map must be one of the maps"] = { character = { home_map = 1000 } },
      ["character.items has LOT 7, which is no item that can be given"] = { character = { items = { [7] = 1 } } },
      ["character.bricks must be a whole number from 0"] = { character = { bricks = -1 } },
      ["bags.slots.MODELS must be a whole number from 0"] = { bags = { slots = { MODELS = 2.5 } } },
    } do
      assert.matches(expected, helper.load_error({}, rules), 1, true)
    end
  end)

  it("can be read by a spec", function()
    assert.equal(50000, require("rules").bbb.max_bricks)
    assert.equal(5, sim.world({ rules = { bbb = { max_bricks = 5 } } }).rules.bbb.max_bricks)
  end)

  it("catch a misspelt key where it is read", function()
    assert.matches('rules.bbb has no key "max_brick"; did you mean "max_bricks"', (helper.outcome "print(require('rules').bbb.max_brick)"))
  end)

  describe("of a mod", function()
    local MOD = [[
      local rent = declare_rules("rent", { price = 10, free = { 1150 }, ranks = entries { guest = 1 }, notes = {} })
      command("rent", function(player) player:tell(json.encode(require("rules").rent) .. tostring(rent.price)) end)
    ]]

    it("are merged like the built-in ones", function()
      local rent = { price = 25, free = {}, ranks = { guest = false, member = 2 }, notes = { any = "thing" } }
      local _, ann = helper.with_mod(MOD, { rules = { rent = rent } })
      ann:types "/rent"
      assert.equal('{"free":{},"notes":{"any":"thing"},"price":25,"ranks":{"member":2}}25', ann:heard())
    end)

    it("are checked like them", function()
      assert.matches("no rule rent.prize; the nearest is rent.price", helper.load_error({ a = MOD }, { rent = { prize = 1 } }))
      assert.matches('have a section "bbb" already', helper.load_error { a = "declare_rules('bbb', {})" })
    end)
  end)
end)
