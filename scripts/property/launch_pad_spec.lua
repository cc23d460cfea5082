local FRIENDS, PUBLIC = 1, 2
local BY_FRIENDS, BY_RECENT = 5, 3

describe("the launch pad", function()
  local world, ann, pad

  before_each(function()
    world = sim.world()
    for _, name in ipairs { "Bob", "Cat", "Dan" } do
      world:advance(60)
      world:join(name):sends(wire.SetPropertyAccess { accessType = PUBLIC })
    end
    world:join "Eve"
    ann = world:join "Ann"
    pad = ann.zone:fixture "launch_pad"
  end)

  local function page(request)
    request.subject, request.lNumResults = pad.id, request.lNumResults or 12
    ann:sends(wire.PropertyEntranceSync(request))
    local owners = {}
    for i, entry in ipairs(ann:received("PropertySelectQuery").properties) do
      owners[i] = entry.ownerName
    end
    return owners
  end

  local function fly(choice)
    ann:sends(wire.EnterProperty1(choice))
    ann:sends(wire.FireEventServerSide { args = "ZonePlayer", param2 = 0, param3 = 1450 })
    return ann.zone.property.owner_name
  end

  it("opens the list of properties", function()
    ann:uses "launch_pad"
    assert.equal(pad.id, ann:received("PropertyEntranceBegin").subject)
    assert.same({ state = "property_menu" }, ann:received("UIMessageServerToSingleClient").args)
  end)

  it("lists the player's own first on every page, then public ones, newest first", function()
    assert.same({ "Ann", "Dan", "Cat" }, page { lSortMethod = BY_RECENT, lNumResults = 2 })
    assert.is_true(ann:received("PropertySelectQuery").bThereAreMore)
    assert.is_true(ann:received("PropertySelectQuery").properties[1].isOwned)
    assert.same({ "Ann", "Bob" }, page { lSortMethod = BY_RECENT, lNumResults = 2, lStartIndex = 2 })
    assert.is_false(ann:received("PropertySelectQuery").bThereAreMore)
  end)

  it("filters by text, and takes any numbers", function()
    assert.same({ "Ann", "Cat" }, page { lSortMethod = BY_RECENT, sfilterText = "cA" })
    assert.same({ "Ann" }, page { lSortMethod = BY_RECENT, sfilterText = "%" })
    assert.same({ "Ann" }, page { lSortMethod = -9, lNumResults = -5, lStartIndex = -5 })
  end)

  it("lists friends' properties", function()
    local eve = world:join "Eve"
    eve:types "/friend Ann"
    assert.same({ "Ann" }, page { lSortMethod = BY_FRIENDS })
    eve:sends(wire.SetPropertyAccess { accessType = FRIENDS })
    assert.same({ "Ann", "Eve" }, page { lSortMethod = BY_FRIENDS })
  end)

  it("leaves out a property that is being edited", function()
    world:join("Dan"):edits()
    assert.same({ "Ann", "Cat", "Bob" }, page { lSortMethod = BY_RECENT })
  end)

  it("flies to the line that was chosen, whatever map the client names #T4", function()
    local rocket = ann:assembles("rocket_area", { 4713, 4714, 4715 })
    local rocket_id = rocket.id
    ann:uses "launch_pad"
    assert.is_true(rocket.equipped)
    page { lSortMethod = BY_RECENT }

    assert.equal("Cat", fly { index = 1 })

    local launch = ann:received "FireEventClientSide"
    assert.same({ "RocketEquipped", rocket_id, world:join("Cat").clone }, { launch.args, launch.object, launch.param1 })
    assert.same({ 1150, 1150 }, { ann:received("TransferToZone").zoneID, ann.zone.map.id })
    assert.equal("Ann", fly { index = -1, returnToZone = true })
  end)

  it("does not follow a stale page into a property that is now private #T4", function()
    page { lSortMethod = BY_RECENT }
    world:join("Dan"):sends(wire.SetPropertyAccess { accessType = 3 })
    assert.equal("Ann", fly { index = 0 })
    assert.truthy(ann:heard "private")
    assert.is_nil(ann:received "FireEventClientSide")
    assert.equal("Ann", fly { index = 40 })
  end)

  it("takes a player home who asks for its own destination", function()
    ann:types "/home 1250"
    ann:sends(wire.FireEventServerSide { args = "ZonePlayer", param2 = 1 })
    assert.equal(1150, ann.zone.map.id)
  end)

  it("needs a rocket when the rule says so", function()
    world:reload { rules = { property = { launch_needs_rocket = true } } }
    ann:uses "launch_pad"
    assert.is_nil(ann:received "PropertyEntranceBegin")
  end)

  it("gives the news screen the latest properties", function()
    ann:sends(wire.GetHotPropertyData {})
    local hot = ann:received("NewsSendHotPropertiesInfoToClient").properties
    assert.same({ 3, "Dan" }, { #hot, hot[1].ownerName })
  end)
end)
