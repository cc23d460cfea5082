-- Mocks: tables whose functions, at any depth, are all spies or stubs.
local spy = require "luassert.spy"
local stub = require "luassert.stub"

---Visits every function and spy in a table and in the tables inside it.
---@param owner any
---@param visit fun(owner: table, key: any, value: any)
---@param seen table<table, boolean>
local function walk(owner, visit, seen)
  if type(owner) ~= "table" or seen[owner] then return end
  seen[owner] = true
  for key, value in pairs(owner) do
    if type(value) == "function" or spy.is_spy(value) then
      visit(owner, key, value)
    else
      walk(value, visit, seen)
    end
  end
end

local mock = {}

---@generic T
---@param object T
---@param stubs? boolean make stubs rather than spies
---@param answer? function what the stubs invoke
---@return T
function mock.new(object, stubs, answer)
  if type(object) == "function" then return stubs and stub.new(nil, nil, answer) or spy.new(object) end
  walk(object, function(owner, key, value)
    if spy.is_spy(value) then return end
    if stubs then stub.new(owner, key, answer) else spy.on(owner, key) end
  end, {})
  return object
end

---@param method "clear"|"revert"
---@return fun(object: table): table
local function on_each_spy(method)
  return function(object)
    if spy.is_spy(object) then return object[method](object) end
    walk(object, function(_, _, value)
      if spy.is_spy(value) then value[method](value) end
    end, {})
    return object
  end
end

mock.clear = on_each_spy "clear"
mock.revert = on_each_spy "revert"

return setmetatable(mock, { __call = function(_, ...) return mock.new(...) end })
