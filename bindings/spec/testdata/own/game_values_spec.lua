-- `typed(t)` and `id(text)` come from the Go test: userdata with __plain, and 64-bit ids.
-- luacheck: read globals typed id
-- luacheck: ignore 122
describe("a typed value", function()
  it("is the same as its snapshot, at any depth", function()
    local message = typed { reason = 0, models = typed { typed { lot = 14 } } }
    assert.same({ reason = 0, models = { { lot = 14 } } }, message)
    assert.same(typed { 1 }, typed { 1 })
    assert.not_same({ reason = 0, models = { { lot = 15 } } }, message)
    assert.not_equal(typed { 1 }, typed { 1 })
    assert.is_userdata(message)
  end)

  it("is recorded by a spy as it was at the call", function()
    local fields, watched = { count = 1 }, spy.new()
    local message = typed(fields)
    watched(message)
    fields.count = 2
    assert.spy(watched).was.called_with { count = 1 }
    assert.spy(watched).was.called_with(typed { count = 1 })
    assert.spy(watched).was.called_with(message)
    assert.spy(watched).was.called_with(match.all_of(match.is_userdata(), match.is_equal(message)))
    assert.spy(watched).was_not.called_with { count = 2 }
  end)
end)

it("compares ids exactly", function()
  assert.equal(id "1152921504606846977", id "1152921504606846977")
  assert.same({ [id "7"] = id "8" }, { [id "7"] = id "8" })
  assert.not_same({ id "1152921504606846977" }, { id "1152921504606846978" })
end)

it("applies matchers inside tables", function()
  local watched = spy.new()
  watched { name = "Ann", id = id "7" }
  assert.spy(watched).was.called_with { name = match.is_string(), id = match._ }
  assert.spy(watched).was_not.called_with { name = match.is_number(), id = match._ }
end)

it("sees through a plain assert in has_error", function()
  assert.has_error(function() assert(false, "no") end, "no")
  assert.has_error(function() assert(false, { code = 1 }) end, { code = 1 })
end)

it("lets a kept chain be used again", function()
  local watched = spy.new()
  local checked = assert.spy(watched)
  checked.was_not.called()
  watched()
  checked.was.called()
end)

it("works while standard functions are stubbed", function()
  local snapshot = assert:snapshot()
  finally(snapshot.revert)
  stub(table, "insert")
  stub(_G, "type")
  assert.same({ 1 }, { 1 })
  assert.stub(table.insert).was_not.called()
end)

describe("finally", function()
  local order = {}
  it("takes several functions", function()
    finally(function() order[#order + 1] = "first" end)
    finally(function() order[#order + 1] = "second" end)
  end)
  it("has run the newest first", function() assert.same({ "second", "first" }, order) end)
end)
