local match = require "luassert.match"
local _ = match._

describe("a spy", function()
  it("passes calls on and counts them", function()
    local double = spy.new(function(n) return n * 2, nil end)
    assert.spy(double).was_not.called()
    assert.equal(2, select("#", double(1)))
    assert.equal(4, double(2))
    assert.spy(double).was.called()
    assert.spy(double).was.called(2)
    assert.spy(double).was_not_called(1)
    assert.spy(double).was.called_at_least(2)
    assert.spy(double).was_not.called_at_least(3)
    assert.spy(double).was.called_at_most(2)
    assert.spy(double).was_not.called_at_most(1)
    assert.spy(double).was.called_more_than(1)
    assert.spy(double).was_not.called_more_than(2)
    assert.spy(double).was.called_less_than(3)
    assert.spy(double).was_not.called_less_than(2)
    assert.spy(double).returned_with(4, nil)
    assert.spy(double).was_not.returned_with(4)
    double:clear()
    assert.spy(double).was.called(0)
  end)

  it("keeps arguments as they were at the call", function()
    local watched, list = spy.new(function() end), { 1 }
    watched(list, nil)
    list[1] = 2
    assert.spy(watched).was_called_with({ 1 }, nil)
    assert.spy(watched).was_called_with(match.is_ref(list), _)
    assert.spy(watched).was_not_called_with({ 2 }, nil)
    assert.spy(watched).was_not_called_with { 1 }
    assert.spy(watched).was_not_called_with(match.is_ref { 1 }, nil)
    assert.equal(list, watched.calls[1].refs[1])
    assert.same({ 1 }, watched.calls[1].vals[1])
  end)

  it("sits on a table until it is reverted", function()
    local function greet(self, name) return self.word .. name end
    local owner = { word = "hi ", greet = greet }
    local watched = spy.on(owner, "greet")
    assert.equal("hi Ann", owner:greet "Ann")
    assert.spy(owner.greet).was.called_with(owner, "Ann")
    assert.is_true(spy.is_spy(owner.greet))
    assert.equal(greet, watched:revert())
    assert.equal(greet, owner.greet)
  end)

  it("records a call that raises", function()
    local watched = spy.new(function() error "boom" end)
    assert.has_error(watched, "boom")
    assert.spy(watched).was.called(1)
  end)
end)

describe("a stub", function()
  it("answers in place of the original", function()
    local owner = { f = error }
    stub(owner, "f", 1, 2)
    assert.same({ 1, 2 }, { owner.f "x" })
    assert.stub(owner.f).was.called_with "x"
    owner.f.invokes(function(n) return n + 1 end)
    assert.equal(5, owner.f(4))
    owner.f:revert()
    assert.equal(error, owner.f)
  end)

  it("answers by its arguments, the first case first", function()
    local answer = stub.new()
    answer.by_default.returns "default"
    answer.on_call_with(1).returns "one"
    answer.on_call_with(match.is_number()).invokes(tostring)
    answer.on_call_with({ a = 1 }).returns "table"
    assert.same({ "one", "2", "table", "default" }, { answer(1), answer(2), answer { a = 1 }, answer() })
  end)

  it("replaces only what can be called", function()
    assert.has_error(function() stub({ f = 1 }, "f") end)
  end)
end)

describe("a mock", function()
  it("spies on a table at every depth", function()
    local function one() return 1 end
    local object = { f = one, inner = { g = one }, value = 3 }
    assert.equal(object, mock(object))
    assert.equal(1, object.inner.g())
    assert.spy(object.inner.g).was.called(1)
    mock.clear(object)
    assert.spy(object.inner.g).was_not.called()
    mock.revert(object)
    assert.same({ f = one, inner = { g = one }, value = 3 }, object)
  end)

  it("stubs when asked to", function()
    local object = mock({ f = error }, true)
    assert.is_nil(object.f "x")
    assert.stub(object.f).was.called_with "x"
  end)
end)

describe("a matcher", function()
  local cases = {
    { "is_true", match.is_true(), true, 1 },
    { "is_falsy", match.is_falsy(), false, 0 },
    { "is_not_nil", match.is_not_nil(), false, nil },
    { "is_string", match.is.string(), "", 1 },
    { "is_equal", match.is_equal(1), 1, 2 },
    { "is_same", match.is_same { 1 }, { 1 }, { 2 } },
    { "is_near", match.is_near(1, 0.5), 1.5, 1.6 },
    { "matches", match.matches "^a", "ab", "ba" },
    { "is_unique", match.is_unique(), { 1, 2 }, { 1, 1 } },
    { "all_of", match.all_of(match.is_string(), match.matches "a"), "a", "b" },
    { "any_of", match.any_of(match.is_string(), match.is_number()), 1, {} },
    { "none_of", match.none_of(match.is_string(), match.is_number()), {}, 1 },
  }
  it("checks its own arguments", function()
    assert.has_error(function() match.is_ref(1) end)
    assert.has_error(function() match.matches("a", "b") end)
    assert.has_error(function() match.all_of(1) end)
  end)

  for _, case in ipairs(cases) do
    it(case[1], function()
      local watched = spy.new(function() end)
      watched(case[4])
      assert.spy(watched).was_not.called_with(case[2])
      watched(case[3])
      assert.spy(watched).was.called_with(case[2])
    end)
  end
end)
