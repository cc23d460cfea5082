local t = require "plan.support_spec"

describe("a draft", function()
  local world, ann, bob
  before_each(function()
    world = t.world { max_co_builders = 1 }
    ann, bob = world:join "Ann", world:join "Bob"
  end)

  it("is free, changes nothing that stands, and outlasts a restart", function()
    local saved = t.saves(ann, t.hut())
    ann:disconnect()
    world:restart()
    local draft = t.gets(ann, wire.GetDraft {})
    assert.same({ saved.plan, 1, 0 }, { draft.plan, draft.revision, #draft.report.problems })
    ann:reconnect()
    assert.same({ 100000, 0 }, { ann.coins, ann.zone.property.model_count })
  end)

  it("is drawn within the limits, and in the style, that the house tells", function()
    world:reload { rules = { plan = { max_storeys = 2, max_pieces = 900, max_furniture = 7, style = "town" } } }
    local house = t.gets(ann, wire.GetHouse {})
    assert.same({ "town", 1150, ann.zone.property.id }, { house.style, house.map, house.property })
    local limits = house.limits
    assert.same({ 2, 900, 7, 1 }, { limits.storeys, limits.pieces, limits.furniture, limits.cantilever })
  end)

  it("is priced by its shell, and by the catalog as it is now", function()
    local function bill(options)
      return t.by_lot(t.gets(ann, wire.CheckPlan { plan = t.hut(options) }).report.materials, "bill")
    end
    local first = bill()
    assert.same(first, bill { furniture = { "stool" } })
    assert.not_same(first, bill { no_door = true })
    world:reload { rules = { plan_catalog = { floors = { plank = { cost = { { lot = t.BRICK, count = 50 } } } } } } }
    assert.is_true(bill()[t.BRICK] >= 12 * 50)
  end)

  it("begins as what stands", function()
    assert.is_nil(json.decode(t.gets(ann, wire.GetDraft {}).plan).foundation)
    ann:types "/house build cottage"
    assert.equal(t.supplies(ann).built, t.gets(ann, wire.GetDraft {}).plan)
  end)

  it("is private to the owner and the co-builders, even on a public property", function()
    t.saves(ann, t.hut())
    t.opens_up(ann)
    for _, request in ipairs {
      wire.GetDraft { owner = "Ann" }, wire.SaveDraft { owner = "Ann", plan = t.hut(), revision = 1 },
      wire.CheckPlan { owner = "Ann", plan = t.hut() }, wire.GetTemplate { owner = "Ann", kind = "cottage" },
      wire.ListTemplates { owner = "Ann" },
    } do
      assert.matches("^Only the owner and their co%-builders", (t.is_refused(bob, request)))
    end
  end)

  it("can be drawn by a co-builder, who cannot commit it, until they are taken off", function()
    assert.equal("Bob", t.gets(ann, wire.SetCoBuilder { name = "bob" }).coBuilders[1])
    assert.equal(1, t.gets(bob, wire.SaveDraft { owner = "Ann", plan = t.hut() }).revision)
    assert.matches("^Only the owner", (t.is_refused(bob, wire.CommitPlan { owner = "Ann", revision = 1 })))
    assert.matches("^Only the owner", (t.is_refused(bob, wire.SetCoBuilder { owner = "Ann", name = "Bob" })))
    t.gets(ann, wire.SetCoBuilder { name = "Bob", allowed = false })
    assert.equal("That property is private.", (t.is_refused(bob, wire.GetDraft { owner = "Ann" })))
  end)

  it("has a limited number of co-builders, who must be somebody else", function()
    world:join "Cat"
    t.gets(ann, wire.SetCoBuilder { name = "Bob" })
    assert.equal(1, #t.gets(ann, wire.SetCoBuilder { name = "Bob" }).coBuilders)
    for name, why in pairs { Cat = "1 co%-builders at most", Ann = "You own", Nobody = "Nobody has" } do
      assert.matches(why, (t.is_refused(ann, wire.SetCoBuilder { name = name })))
    end
    assert.matches("^No co%-builder", (t.is_refused(ann, wire.SetCoBuilder { name = "Cat", allowed = false })))
  end)

  it("is neither overwritten nor committed by somebody who has not seen it", function()
    t.gets(ann, wire.SetCoBuilder { name = "Bob" })
    assert.matches("^No draft", (t.is_refused(ann, wire.CommitPlan {})))
    t.saves(ann, t.hut())
    local bobs = t.gets(bob, wire.SaveDraft { owner = "Ann", plan = t.hut { walls = "log" }, revision = 1 })
    assert.equal("revision", select(2, t.is_refused(ann, wire.SaveDraft { plan = t.hut(), revision = 1 })))
    assert.equal("revision", select(2, t.is_refused(ann, wire.CommitPlan { revision = 1 })))
    assert.equal(bobs.plan, t.gets(ann, wire.CommitPlan { revision = 2 }).project)
  end)

  it("may have problems, but is then not committed", function()
    assert.is_true(#t.saves(ann, t.hut { no_door = true }).report.problems > 0)
    assert.matches("^The plan has .*Storey 0", (t.is_refused(ann, wire.CommitPlan { revision = 1 })))
  end)

  it("is held to the rules' limits", function()
    t.saves(ann, t.hut())
    world:reload { rules = { plan = { max_pieces = 10 } } }
    assert.matches("^The plan has a problem", (t.is_refused(ann, wire.CommitPlan { revision = 1 })))
  end)

  it("stays when a bad one is sent, which is refused with the field and the reason", function()
    local kept = t.saves(ann, t.hut()).plan
    for plan, field in pairs {
      [t.hut { walls = "cheese" }] = "^storeys%[0%].edges%[%d+%].set$",
      [t.hut { furniture = { "throne" } }] = "^furniture%[0%].item$",
      [t.hut { chest = { 40, 2 } }] = "^chest",
      [t.hut { w = 65 }] = "^w$",
      [t.hut():gsub('"door"', '"portal"')] = "kind$",
      ['{"version":1,"w":16,"h":12,"moat":true}'] = "",
      ["[1]"] = "",
      [""] = "",
      ['{"version":1,"footing":"' .. ("x"):rep(3000000) .. '"}'] = "",
    } do
      local text, at = t.is_refused(ann, wire.SaveDraft { plan = plan, revision = 1 })
      assert.matches("^That plan cannot be used: .", text)
      assert.matches(field, at)
    end
    local draft = t.gets(ann, wire.GetDraft {})
    assert.same({ kept, 1 }, { draft.plan, draft.revision })
  end)

  it("is refused in one plain sentence", function()
    assert.matches('did you mean "stone"%?$', (t.is_refused(ann, wire.CheckPlan { plan = t.hut { walls = "stome" } })))
    assert.matches('^There is no %a[%a ]* "cotage".*"cottage"%?$', (t.is_refused(ann, wire.GetTemplate { kind = "cotage" })))
    assert.matches('^There is no style "gothic".*%a%.$', (t.is_refused(ann, wire.ListTemplates { style = "gothic" })))
  end)

  it("has no bill worked out while it is over a limit", function()
    for _, limits in ipairs { { max_pieces = 10 }, { max_furniture = 1 } } do
      local cat = t.world(limits):join "Cat"
      local report = t.gets(cat, wire.CheckPlan { plan = t.hut { furniture = { "stool", "stool" } } }).report
      assert.same({ 1, 0 }, { #report.problems, #report.materials })
    end
  end)

  it("is checked without being stored", function()
    local report = t.gets(ann, wire.CheckPlan { plan = t.hut() }).report
    assert.equal(0, t.gets(ann, wire.GetDraft {}).revision)
    assert.same(t.by_lot(report.materials, "due"), t.by_lot(t.commits(ann).materials, "due"))
  end)

  it("can be drawn and committed by an owner who is playing elsewhere, who cannot pay from there", function()
    world:join("Ann", { visiting = bob })
    assert.is_true(t.total(t.commits(ann).materials, "due") > 0)
    assert.matches("^You are playing on another property", (t.is_refused(ann, wire.BuyMissing {})))
  end)

  it("follows the lot when that changes size", function()
    t.saves(ann, t.hut())
    world:reload { rules = { plan = { lot = { w = 20 } } } }
    assert.equal(20, json.decode(t.gets(ann, wire.GetDraft {}).plan).w)
    assert.equal(20, json.decode(t.gets(ann, wire.CommitPlan { revision = 1 }).project).w)
  end)

  it("needs a property that has been claimed", function()
    assert.matches("claimed first", (t.is_refused(ann, wire.GetDraft { map = 1250 })))
  end)
end)

describe("a private property", function()
  it("gives a stranger the same answer to every request", function()
    local world = t.world()
    local ann, bob = world:join "Ann", world:join "Bob"
    t.commits(ann)
    bob:disconnect()
    for name in ([[GetDraft SaveDraft CheckPlan ListTemplates GetTemplate GetHouse CommitPlan CancelProject Deliver BuyMissing
      Demolish ReleaseHouse BuyHouse SetCoBuilder ChestPut ChestTake CrateTake GetStore BuyItems SellFurniture
      CraftFurniture BuyPermit BuyWaitingFurniture]]):gmatch "%a+" do
      assert.equal("That property is private.", (t.is_refused(bob, wire[name] { owner = "Ann" })))
    end
  end)
end)

describe("templates", function()
  it("are listed with their cost, as far as they fit the lot and the rules", function()
    local world = t.world { max_storeys = 1 }
    local ann = world:join "Ann"
    local list = t.gets(ann, wire.ListTemplates { style = "woodland", seed = 3 })
    assert.same({ "woodland", 4 }, { list.style, #list.styles })
    assert.equal(#list.templates, t.total(list.templates, "storeys"))
    local template = t.gets(ann, wire.GetTemplate { kind = list.templates[1].kind, style = "woodland", seed = 3 })
    assert.equal(list.templates[1].bricks, t.total(template.report.materials, "bill"))

    world:reload { rules = { plan = { lot = { w = 2, h = 2 } } } }
    assert.equal("No manor fits this lot.", (t.is_refused(ann, wire.GetTemplate { kind = "manor" })))
    assert.matches("cottage", (t.is_refused(ann, wire.GetTemplate { kind = "cotage" })))
  end)
end)
