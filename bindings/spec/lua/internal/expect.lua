-- What the built-in assertions and matchers share: argument checks and wording.
local host = require "internal.host"
local show = require "internal.show"
local values = require "internal.values"

local expect = {}

---@param name string
---@param args spec.List
---@param least integer
function expect.count(name, args, least)
  if args.n < least then
    host.fail(name .. " needs " .. least .. (least == 1 and " argument" or " arguments") .. ", got " .. args.n)
  end
end

---@param holds any
---@param name string
---@param args spec.List
---@param position integer
---@param wanted string
function expect.argument(holds, name, args, position, wanted)
  if not holds then
    host.fail("argument " .. position .. " of " .. name .. " must be " .. wanted .. ", got "
      .. show.value(args[position]))
  end
end

---@param name string
---@param args spec.List
---@param position integer
---@return number
function expect.number(name, args, position)
  local number = tonumber(args[position])
  expect.argument(number, name, args, position, "a number")
  return number --[[@as number]]
end

---Takes the message that a spec passed after an assertion's own arguments.
---@param state spec.State
---@param message any
function expect.message(state, message)
  if message ~= nil then state.failure_message = message end
end

---Takes the message from the arguments of matches and error_matches, where `init` may be left out before it.
---@param state spec.State
---@param args spec.List
---@return number? init, boolean? plain
function expect.search_options(state, args)
  local rest = { values.unpack(args, 3) }
  for i = 1, 3 do
    if rest[i] and rest[i] ~= true and not tonumber(rest[i]) then
      expect.message(state, table.remove(rest, i))
      break
    end
  end
  if rest[1] and not tonumber(rest[1]) then host.fail("init must be a number, got " .. show.value(rest[1])) end
  return tonumber(rest[1]), rest[2]
end

---@param text string
---@param pattern string
---@param init? number
---@param plain? boolean
---@return string[] captures empty when the pattern is not found
function expect.search(text, pattern, init, plain)
  if plain then return { string.find(text, pattern, init or 1, true) and pattern or nil } end
  return { string.match(text, pattern, init or 1) }
end

---"Expected SUBJECT to CLAIM.", or "not to" when negated.
---@param state spec.State
---@param subject string
---@param claim string
---@return string
function expect.sentence(state, subject, claim)
  return "Expected " .. subject .. (state.mod and " to " or " not to ") .. claim .. "."
end

---@param label string
---@param value any
---@return string
function expect.line(label, value)
  return string.format("\n%8s: %s", label, show.indent(show.value(value), 10))
end

---The tests of one value that are both assertions and matchers, with the claim that each makes.
---@type { name: string, claim: string, holds: fun(value: any): boolean }[]
expect.kinds = {
  { name = "true", claim = "be true", holds = function(value) return value == true end },
  { name = "false", claim = "be false", holds = function(value) return value == false end },
  { name = "nil", claim = "be nil", holds = function(value) return value == nil end },
  { name = "truthy", claim = "be truthy", holds = function(value) return not not value end },
  { name = "falsy", claim = "be falsy", holds = function(value) return not value end },
}
for _, name in ipairs { "boolean", "number", "string", "table", "function", "userdata", "thread" } do
  table.insert(expect.kinds, {
    name = name, claim = "be a " .. name, holds = function(value) return type(value) == name end,
  })
end

return expect
