-- luacheck: ignore 111 112 113 121 122
describe("a global", function()
  in_block = 1
  setup(function() in_setup = 1 end)
  before_each(function() in_hook = 1 end)

  it("is seen by the tests of the block that assigned it", function()
    in_test, _G.real = 1, 1
    assert.same({ 1, 1, 1, 1 }, { in_block, in_setup, in_hook, in_test })
    assert.is_nil(_G.in_block)
  end)

  it("ends with the test that assigned it, unless it went through _G", function()
    assert.is_nil(in_test)
    assert.equal(1, real)
  end)
end)

it("ends with its block", function()
  assert.same({}, { in_block, in_setup, in_hook })
end)

describe("insulate", function()
  insulate("inside", function()
    _G.real, _G.added, package.loaded.extra = 2, 1, "module"
    it("has its changes", function() assert.equal("module", require "extra") end)
  end)

  it("undoes them", function()
    assert.equal(1, real)
    assert.same({}, { added, package.loaded.extra })
  end)
end)

describe("expose", function()
  insulate("in an insulated block", function()
    expose("inside", function() exposed, _G.exposed_real = 1, 1 end)
    it("reaches its parent", function() assert.same({ 1, 1 }, { exposed, exposed_real }) end)
  end)

  it("reaches the block around that", function() assert.same({ 1, 1 }, { exposed, exposed_real }) end)
end)

it("is exposed no further", function() assert.is_nil(exposed) end)

describe("require", function()
  it("has the library's modules", function()
    assert.equal(assert, require "luassert")
    assert.equal(spy, require "luassert.spy")
    assert.equal(stub, require "luassert.stub")
    assert.equal(mock, require "luassert.mock")
    assert.is_not_nil(require("busted").describe)
  end)

  it("runs a preloaded module once", function()
    local runs = 0
    package.preload.counted = function() runs = runs + 1 end
    assert.is_true(require "counted")
    assert.is_true(require "counted")
    assert.equal(1, runs)
  end)

  it("names a missing module", function()
    assert.error_matches(function() require "absent" end, "module 'absent' not found")
  end)
end)
