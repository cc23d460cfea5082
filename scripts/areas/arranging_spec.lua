local HAT = 6086

describe("build mode", function()
  local world, ann, plaque

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
    plaque = ann.zone.property.plaque
  end)

  it("answers the hat on the plaque as arranging property models", function()
    ann:edits()
    local start = ann:received "StartArrangingWithItem"
    assert.same({ true, plaque, HAT, 4 }, { start.bFirstTime, start.buildAreaID, start.sourceLOT, start.sourceTYPE })
    assert.same(ann.position, start.buildStartPOS)
  end)

  it("answers the hat in a build area as a modular build", function()
    local area = ann:enters_area "car_area"
    local start = ann:received "StartArrangingWithItem"
    assert.same({ area.id, 8 }, { start.buildAreaID, start.sourceTYPE })
  end)

  it("is confirmed going in and coming out", function()
    ann:edits()
    local going_in = ann:received "SetBuildModeConfirmed"
    ann:stops_editing()
    local coming_out = ann:received "SetBuildModeConfirmed"
    assert.same({ plaque, true, false }, { going_in.subject, going_in.bStart, going_in.bWarnVisitors })
    assert.same(ann.position, going_in.startPos)
    assert.same({ false, true }, { coming_out.bStart, coming_out.bWarnVisitors })
  end)

  it("changes only for the sender, whoever the message names #T3", function()
    local bob = world:join("Bob", { visiting = ann })
    bob:sends(wire.SetBuildMode { subject = plaque, bStart = true, playerID = ann.id })
    local answer = bob:received "SetBuildModeConfirmed"
    assert.same({ false, bob.id }, { answer.bStart, answer.playerID })
    assert.is_nil(ann:received "SetBuildModeConfirmed")
    assert.is_nil(ann.session.build_mode)
  end)

  it("passes on what the player picks next, and nothing when they are done", function()
    ann:enters_brick_mode()
    local start = ann:received "StartArrangingWithItem"
    assert.same({ false, 2, 2 }, { start.bFirstTime, start.sourceBAG, start.sourceTYPE })
    ann:forget()
    ann:stops_editing()
    assert.is_nil(ann:received "StartArrangingWithItem")
  end)

  it("starts by using the border, with the plaque as the build area", function()
    ann:uses "border"
    local start = ann:received "StartArrangingWithItem"
    assert.same({ plaque, ann.bags.ITEMS:find(HAT).id, 4 }, { start.buildAreaID, start.sourceID, start.sourceTYPE })
  end)

  it("starts by using a build area", function()
    local area = ann:uses "rocket_area"
    local start = ann:received "StartArrangingWithItem"
    assert.same({ area.id, 0, -1, 8 }, { start.buildAreaID, start.sourceID, start.sourceLOT, start.sourceTYPE })
  end)

  it("does not start without the hat", function()
    ann.bags.ITEMS:take(HAT, 1, "test")
    ann:uses "border"
    assert.is_nil(ann:received "StartArrangingWithItem")
    assert.equal("You need your thinking hat.", ann:heard())
  end)

  it("does not start, and nothing can be used, from far away #T6", function()
    ann:walks_to { 500, 432, 0 }
    ann:uses "plaque"
    ann:enters_area "rocket_area"
    assert.is_nil(ann:received "OpenPropertyManagement")
    assert.is_nil(ann:received "StartArrangingWithItem")
    assert.equal("That is too far away.", ann:heard())
  end)
end)
