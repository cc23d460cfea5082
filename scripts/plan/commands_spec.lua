local t = require "plan.support_spec"

describe("/house", function()
  local world, ann
  before_each(function()
    world = t.world()
    ann = world:join("Ann", { gm = true })
  end)

  local function says(player, typed, wanted)
    player:forget()
    player:types(typed:sub(1, 1) == "/" and typed or "/house " .. typed)
    return player:heard(wanted) or error(("%s was answered with %q"):format(typed, tostring(player:heard())), 2)
  end

  it("takes a player from the list of templates to a house, and leaves the draft alone", function()
    local draft = t.saves(ann, t.hut()).plan
    says(ann, "", "^The lot is 16 by 12 tiles.*No house stands")
    says(ann, "templates", "cottage %(%d+ bricks%)")
    says(ann, "BUILD cottage seaside 4", "^%d+ bricks are due. /house buy missing")
    says(ann, "due", "^Due: %d+ .*%(you carry 0%)")
    says(ann, "buy missing", "^That cost %d+ coins")
    says(ann, "", "You carry them all")
    says(ann, "deliver", "^The house stands")
    assert.truthy(ann:heard "^Waiting for furniture: ")
    assert.equal(draft, t.gets(ann, wire.GetDraft {}).plan)
    says(ann, "demolish", "^No materials come back")
    says(ann, "demolish yes", "^The house is gone")
  end)

  it("commits the draft that was seen, delivers a part, cancels, and empties the crate", function()
    t.saves(ann, t.hut { no_door = true })
    says(ann, "draft", "^Storey 0, tile")
    local lot = t.largest(t.saves(ann, t.hut()).report.materials).lot
    says(ann, "draft", " 0 problems.*/house commit 2 ")
    says(ann, "commit 1", "^The draft is at revision 2")
    says(ann, "commit 2", "bricks are due")
    says(ann, "buy " .. lot .. " 5", "^That cost 5 coins")
    says(ann, "deliver " .. lot .. " 3", "^You have delivered 3 ")
    says(ann, "cancel", "^The crate holds something")
    says(ann, "crate", "^In the crate: 3 .*LOT " .. lot)
    says(ann, "crate take", "^In the crate: nothing")
    assert.equal(5, ann:sees("BRICKS", lot))
  end)

  it("reaches the store, crafting, the chest and the co-builders", function()
    t.builds(ann)
    world:join "Bob"
    says(ann, "buy 31 8", "cost 8 ")
    says(ann, "craft", "^box: 6 Brick 2x2")
    says(ann, "craft box", "^You have crafted 1 ")
    says(ann, "store", "^In your stock: 1 ")
    says(ann, "sell box", "^That fetched 3 coins")
    says(ann, "chest put 31 2", "^In the chest: 2 Brick 2x2")
    says(ann, "chest take 31", "^In the chest: 1 Brick 2x2")
    says(ann, "builders add Bob", "^Co%-builders: Bob")
    says(ann, "builders remove Bob", "^Co%-builders: none")
  end)

  it("releases a house and buys one, each only once it is confirmed", function()
    t.builds(ann)
    local bob = world:join("Bob", { visiting = ann })
    says(bob, "build cottage", "^Only the owner")
    says(bob, "templates", "^Only the owner")
    says(ann, "release", "you get nothing for it")
    says(ann, "release yes", "^The house is for sale")
    says(ann, "movein", "yours again")
    says(ann, "release yes", "^The house is for sale")
    says(bob, "movein", "^/house movein %d+ pays")
    says(bob, says(bob, "", "for sale"):match "movein %d+", "has moved to your own lot")
  end)

  it("does not take the house down for an empty draft", function()
    t.builds(ann)
    local revision = t.saves(ann, '{"version": 1, "w": 16, "h": 12}').revision
    says(ann, "commit " .. revision, "^The draft is empty")
    assert.truthy(ann.zone.property.house.built)
  end)

  it("loses nothing when a mod catches an error after a raise", function()
    t.builds(ann, { furniture = { "stool" } })
    t.gets(ann, wire.BuyItems { items = { { lot = t.STOOL, count = 1 }, { lot = t.CHAIR, count = 1 } } })
    t.commits(ann, { walls = "log", furniture = { "chair" } })
    local before, models = t.gets(ann, wire.BuyMissing {}), #ann:sees_models()
    world:reload { mods = { fickle = [[
      local project = require "plan.project"
      command("fickle", {}, function(player)
        player:tell(select(2, pcall(function() error(project.deliver(player, {}) and "raised", 0) end)))
      end)
    ]] } }
    says(ann, "/fickle", "^raised$")
    local after = t.gets(ann, wire.GetHouse {})
    assert.same({ before.built, t.by_lot(before.materials, "carried"), models, 1 },
      { after.built, t.by_lot(after.materials, "carried"), #ann:sees_models(), ann.stock:count(t.CHAIR) })
    says(ann, "deliver", "^The house stands")
    assert.same({ 1, 0, 1 }, { ann.stock:count(t.STOOL), ann.stock:count(t.CHAIR), t.standing(ann) })
  end)

  it("has a player wait who types too many, even if they are refused", function()
    for _ = 1, 60 do
      says(ann, "due", "^Nothing is being built")
    end
    says(ann, "due", "^Wait a moment")
    world:advance(1)
    says(ann, "templates", "cottage")
    world:advance(2)
    says(ann, "templates", "^Wait a moment")
  end)

  it("says what is wrong with what was typed", function()
    for typed, wanted in pairs {
      help = "^/house deliver %[LOT%] %[COUNT%] %- ", dance = "^/house help lists", build = "^Usage: /house build KIND",
      ["due now"] = "^Usage", ["commit 1e3"] = "not a whole number", ["buy 31 99999999999"] = "not a whole number",
      ["buy throne"] = "^Name a LOT", ["buy 31 0"] = "^A count is from 1", ["crate put 31"] = "^Usage",
      ["builders add"] = "^Usage", ["templates gothic"] = "^There is no style", due = "^Nothing is being built",
      ["/househits all"] = "^No house stands",
    } do
      says(ann, typed, wanted)
    end
    t.builds(ann)
    says(ann, "/househits all", "^There are %d+ more")
    says(ann, "/househits 0/nor 5", "no such piece")
    says(ann, "/househits all 101", "from 0 to 100")
  end)
end)

describe("the lot", function()
  it("lies north of the spawn point and the fixtures, unless the rules place it", function()
    local world = t.world { lots = { [1250] = { w = 22, origin = { x = 1, y = 2, z = 3 } } } }
    local ann = world:join "Ann"
    ann:types "/house build cottage"
    t.supplies(ann)
    for _, model in ipairs(ann.zone.property.models) do
      assert.is_true(model.position.z + model.blueprint.max.z < ann.zone.map.spawn.z - 5)
    end
    local house = t.gets(ann, wire.GetHouse { map = 1250 })
    assert.same({ 22, 12, 1, 2, 3 }, { house.w, house.h, house.origin.x, house.origin.y, house.origin.z })
  end)
end)

describe("the rules for houses", function()
  it("do not load if they cannot work, or would make something from nothing", function()
    for rule, changes in pairs {
      salvage = { salvage = 1.5 }, sell_share = { sell_share = 2 }, max_storeys = { max_storeys = 5 }, ["lot.w"] = { lot = { w = 0 } },
      ["furniture_prices.bed"] = { furniture_prices = { bed = -1 } }, ["material_prices[31]"] = { material_prices = { [31] = 0.5 } },
      ["recipes.bed[1].count"] = { recipes = { bed = t.one(31, 0) } }, ["recipes.bed[1].lot"] = { recipes = { bed = t.one(t.BED) } },
      ["lots[1150]"] = { lots = { [1150] = { width = 3 } } }, ["lots[1150].origin"] = { lots = { [1150] = { origin = { 1, 2, 3 } } } },
    } do
      local loaded, why = pcall(t.world, changes)
      assert.is_false(loaded)
      assert.truthy(why:find("plan." .. rule .. " must be", 1, true))
    end
  end)
end)
