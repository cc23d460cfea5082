-- Assertions about how a spy or stub was called.
local diff = require "internal.diff"
local expect = require "internal.expect"
local host = require "internal.host"
local show = require "internal.show"
local values = require "internal.values"
local words = require "internal.words"

local CALLS_SHOWN = 5

words.define("modifier", "spy stub", function(state, args)
  if args.n > 0 then state.payload = args[1] end
  expect.message(state, args[2])
  return state
end)

---@param state spec.State
---@return spec.Spy
local function subject(state)
  local spy = rawget(state, "payload")
  if values.role(spy) ~= "spy" then
    host.raise("assert.spy needs a spy or stub, got " .. show.value(spy))
  end
  return spy
end

---@param count integer
---@return string
local function times(count)
  return count == 1 and "1 time" or count .. " times"
end

---@param name string
---@param bound string
---@param holds fun(calls: integer, limit: number): boolean
local function define_count(name, bound, holds)
  words.define("assertion", name, function(state, args)
    local calls = #subject(state).calls
    if name == "called" and args[1] == nil then return calls > 0 end
    return holds(calls, expect.number(name, args, 1))
  end, function(args, state)
    local claim = args[1] == nil and "be called" or "be called " .. bound .. times(args[1])
    return expect.sentence(state, "the spy", claim) .. "\n  actual: " .. times(#subject(state).calls)
  end)
end

define_count("called", "", function(calls, limit) return calls == limit end)
define_count("called_at_least", "at least ", function(calls, limit) return calls >= limit end)
define_count("called_at_most", "at most ", function(calls, limit) return calls <= limit end)
define_count("called_more_than", "more than ", function(calls, limit) return calls > limit end)
define_count("called_less_than", "less than ", function(calls, limit) return calls < limit end)

---The latest calls, each with where it differs from what was wanted.
---@param wanted spec.List
---@param calls spec.Call[]
---@return string
local function history(wanted, calls)
  if #calls == 0 then return "\n  actual: no calls" end
  local out = {}
  for i = math.max(1, #calls - CALLS_SHOWN + 1), #calls do
    local got = calls[i].vals
    local places = got.n == wanted.n and diff.places(wanted, got, { eq = true, matchers = true }) or ""
    out[#out + 1] = string.format("\n%8s: %s", "call " .. i, show.indent(show.arguments(got) .. places, 10))
  end
  return table.concat(out)
end

---@param name "called_with"|"returned_with"
---@param records "calls"|"returnvals"
---@param claim string
local function define_values(name, records, claim)
  words.define("assertion", name, function(state, args)
    local spy = subject(state)
    return (spy[name](spy, args))
  end, function(args, state)
    local text = expect.sentence(state, "the spy", claim) .. "\n  values: " .. show.indent(show.arguments(args), 10)
    return state.mod and text .. history(args, subject(state)[records]) or text
  end)
end

define_values("called_with", "calls", "be called with these values")
define_values("returned_with", "returnvals", "return these values")
