local function fails(body) assert(not pcall(body), "it should have failed") end

describe("assert", function()
  it("is callable, and returns its arguments", function()
    assert.same({ 1, "two", 3 }, { assert(1, "two", 3) })
    fails(function() assert(false) end)
    fails(function() assert(nil, "why") end)
  end)

  it("chains modifiers by dot or underscore, in any case", function()
    assert.is.True(true)
    assert.Not.Nil(1)
    assert.are_not.equal(1, 2)
    assert.does.Not.match("x", "y")
    assert.is_not_not_true(true)
    assert.has_no.errors(function() end)
    assert.IS_TRUE(true)
    fails(function() assert.is_not_true(true) end)
  end)

  it("checks types", function()
    local samples = { boolean = false, number = 1, string = "", table = {}, ["function"] = print }
    for kind in pairs(samples) do
      for other, value in pairs(samples) do
        assert.equal(kind == other, (pcall(assert["is_" .. kind], value)))
        assert.equal(kind ~= other, (pcall(assert["is_not_" .. kind], value)))
      end
    end
    assert.is_not_userdata {}
    assert.is_not_thread {}
  end)

  it("tells true from truthy, and false from nil", function()
    assert.truthy(0)
    assert.falsy(nil)
    assert.falsy(false)
    assert.is_nil()
    fails(function() assert.is_true(1) end)
    fails(function() assert.is_false(nil) end)
    fails(function() assert.is_nil(false) end)
    fails(function() assert.falsy() end)
  end)

  it("compares by == for equal", function()
    local meta = { __eq = function() return true end }
    assert.equals(nil, nil)
    assert.equal(setmetatable({ 1 }, meta), setmetatable({ 2 }, meta))
    fails(function() assert.equal({}, {}) end)
    fails(function() assert.equal(1, "1") end)
    fails(function() assert.equal(nil) end)
  end)

  it("compares contents for same", function()
    local meta = { __eq = function() return true end }
    assert.same({ 1, a = { b = { false } } }, { 1, a = { b = { false } } })
    assert.same({ a = 1 }, setmetatable({}, { __index = { a = 1 } }))
    assert.not_same({ a = { 1 } }, { a = { 1, 2 } })
    assert.not_same({ a = false }, {})
    assert.not_same({}, { a = false })
    assert.not_same(setmetatable({ 1 }, meta), setmetatable({ 2 }, meta))
    assert.not_same(0 / 0, 0 / 0)
  end)

  it("compares tables with cycles", function()
    local function ring(value)
      local node = { value = value }
      node.next = node
      return node
    end
    assert.same(ring(1), ring(1))
    assert.not_same(ring(1), ring(2))
  end)

  it("allows a tolerance for near", function()
    assert.near(1, 1.5, 0.5)
    assert.near("1", 0.5, 0.5)
    assert.is_not.near(1, 1.6, 0.5)
    assert.is_not.near(1, 0.4, 0.5)
    fails(function() assert.near(1, {}, 1) end)
  end)

  it("matches patterns and returns the captures", function()
    assert.same({ "a", "12" }, { assert.matches("(%a)(%d+)", "a12") })
    assert.matches("^1", 12)
    assert.matches("a.", "a.", 1, true)
    assert.matches("x", setmetatable({}, { __tostring = function() return "x" end }))
    assert.not_matches("a.", "ab", 1, true)
    assert.not_matches("a", "ab", 2)
    assert.matches("a", "ab", "a message in place of init")
    fails(function() assert.matches("nil", nil) end)
  end)

  it("finds repeats", function()
    assert.unique { 1, 2, {}, {} }
    assert.not_unique { a = 1, b = 1 }
    assert.not_unique({ {}, {} }, true)
  end)

  it("counts returned values", function()
    assert.returned_arguments(0)
    assert.returned_arguments(2, nil, nil)
    assert.not_returned_arguments(1, 1, 2)
  end)

  it("finds holes", function()
    assert.equal(2, assert.array({ 1, nil, 3 }).has.holes())
    assert.equal(3, assert.array({ 1, 2 }).has.holes(3))
    assert.array({ 1, 2 }).has.no.holes()
  end)

  it("puts the spec's own message first", function()
    assert.matches(": mine\n", tostring(select(2, pcall(function() assert.equal(1, 2, "mine") end))))
    assert.matches(": mine\n", select(2, pcall(function() assert.message("mine").is_true(1) end)).message)
  end)
end)

describe("has_error", function()
  local function raising(value) return function() error(value) end end

  it("returns the error without its place", function()
    assert.equal("boom", assert.has_error(raising "boom"))
    assert.errors(raising(nil))
    fails(function() assert.has_error(function() end) end)
    fails(function() assert.has_no_error(raising "boom") end)
  end)

  it("compares the error", function()
    assert.has_error(raising "boom", "boom")
    assert.has_error(raising { code = 1 }, { code = 1 })
    assert.has_error(raising(1 / 3), 1 / 3)
    assert.has_error(raising(setmetatable({}, { __tostring = function() return "x" end })), "x")
    assert.has_no_error(raising "boom", "bang")
    fails(function() assert.has_error(raising "boom", "boo") end)
    fails(function() assert.has_error(raising { code = 1 }, { code = 2 }) end)
  end)

  it("matches the error", function()
    assert.equal("oo", assert.error_matches(raising "boom", "^b(o+)"))
    assert.matches_error(raising "a.c", "a.c", 1, true)
    assert.no_error_matches(raising "abc", "a.c", 1, true)
    fails(function() assert.error_matches(function() end, "") end)
  end)
end)

describe("a registered word", function()
  local say = require "say"
  local util = require "luassert.util"

  it("is an assertion with messages for both senses", function()
    say:set("assertion.multiple_of.positive", "%s divides no %s")
    say:set("assertion.multiple_of.negative", "%s does divide %s")
    assert:register("assertion", "multiple_of", function(_, args) return args[2] % args[1] == 0 end,
      "assertion.multiple_of.positive", "assertion.multiple_of.negative")
    assert.is_multiple_of(3, 9)
    assert.is_not.multiple_of(3, 10)
    assert.error_matches(function() assert.multiple_of(3, 10) end, "3 divides no .*10")
    assert.error_matches(function() assert.not_multiple_of(3, 9) end, "3 does divide .*9")
    assert:unregister("assertion", "multiple_of")
    fails(function() assert.multiple_of(3, 9) end)
  end)

  it("is a modifier that carries a value", function()
    assert:register("modifier", "bag", function(state, args)
      if args.n > 0 then rawset(state, "bag", args[1]) end
      return state
    end)
    assert:register("assertion", "empty", function(state) return next(rawget(state, "bag")) == nil end)
    assert.bag({}).is.empty()
    assert.bag({ 1 }).is_not.empty()
  end)

  it("is a matcher", function()
    assert:register("matcher", "even", function() return function(value) return value % 2 == 0 end end)
    assert.is_true(match.is_even()(2))
    assert.is_false(match.is_not_even()(2))
  end)

  it("can use luassert.util", function()
    local args = util.pack(1, nil, 3)
    util.tinsert(args, 1, util.tremove(args, 3))
    util.tinsert(args, nil)
    assert.same({ 3, 1, n = 4 }, args)
    assert.is_true(util.deepcompare(args, util.deepcopy(args)))
  end)
end)

describe("a snapshot", function()
  it("reverts parameters, formatters and stubs", function()
    local owner = { f = print }
    local snapshot = assert:snapshot()
    assert:set_parameter("TableFormatLevel", 9)
    assert:add_formatter(function(value) return value == 7 and "seven" or nil end)
    stub(owner, "f")
    assert.error_matches(function() assert.equal(7, 8) end, "seven")
    snapshot:revert()
    assert.equal(3, assert:get_parameter "TableFormatLevel")
    assert.equal(print, owner.f)
    assert.no_error_matches(function() assert.equal(7, 8) end, "seven")
  end)
end)
