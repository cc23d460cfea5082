-- Stubs: spies that answer in place of the original.
local host = require "internal.host"
local replace = require "internal.replace"
local spy = require "luassert.spy"
local values = require "internal.values"

---@return function
local function returning(...)
  local results = values.pack(...)
  return function() return values.unpack(results) end
end

---The two ways to say what a stub answers.
---@param self spec.Spy
---@param use fun(answer: function)
---@return { returns: function, invokes: function }
local function answers(self, use)
  local function invokes(answer)
    use(answer)
    return self
  end
  return { invokes = invokes, returns = function(...) return invokes(returning(...)) end }
end

local stub = {}

---Replaces owner[key] with a stub; with no arguments, makes a stub on its own.
---@param owner? table
---@param key? any
---@param ... any what it returns, or one function that it invokes
---@return spec.Spy
function stub.new(owner, key, ...)
  if owner == nil and key == nil then owner, key = {}, "stub" end
  if type(owner) ~= "table" or key == nil then host.fail "stub needs a table and a key, or no arguments" end
  ---@cast owner table
  if owner[key] ~= nil and not values.callable(owner[key]) then
    host.fail("cannot stub " .. tostring(key) .. ": it is a " .. type(owner[key]) .. ", not a function")
  end
  local default = select("#", ...) == 1 and values.callable((...)) and (...) or returning(...)
  local cases = {}

  ---@type table
  local self = spy.new(function(...)
    local args = values.pack(...)
    for _, case in ipairs(cases) do
      if values.fits(case.wanted, { vals = args, refs = args }) then return case.answer(...) end
    end
    return default(...)
  end)

  self.by_default = answers(self, function(answer) default = answer end)
  self.returns, self.invokes = self.by_default.returns, self.by_default.invokes

  function self.on_call_with(...)
    local wanted = values.record(values.pack(...)).vals
    return answers(self, function(answer) table.insert(cases, { wanted = wanted, answer = answer }) end)
  end

  return replace(owner, key, self)
end

stub.is_stub = spy.is_spy

return setmetatable(stub, { __call = function(_, ...) return stub.new(...) end })
