-- Matchers: tests that stand for an argument in called_with, returned_with and on_call_with.
-- A test is given the spy's copy of the argument, then the argument itself.
local expect = require "internal.expect"
local show = require "internal.show"
local values = require "internal.values"
local words = require "internal.words"

local REFERENCES = { table = true, ["function"] = true, userdata = true, thread = true }

local meta = { __role = "matcher" }

function meta.__call(self, value, original)
  if original == nil then original = value end
  return (not self.test(value, original)) ~= self.mod
end

function meta.__tostring(self)
  return "match." .. self.name .. (self.args and show.arguments(self.args) or "")
end

for _, kind in ipairs(expect.kinds) do
  words.define("matcher", kind.name, function()
    return function(_, original) return kind.holds(original) end
  end)
end

words.define("matcher", "equal equals", function(_, args)
  expect.count("match.equal", args, 1)
  return function(value, original) return args[1] == (type(original) == "userdata" and original or value) end
end)

words.define("matcher", "same", function(_, args)
  expect.count("match.same", args, 1)
  return function(value) return values.same(args[1], value) end
end)

words.define("matcher", "ref", function(_, args)
  expect.argument(REFERENCES[type(args[1])], "match.ref", args, 1, "a table, function, userdata or thread")
  return function(_, original) return rawequal(args[1], original) end
end)

words.define("matcher", "near", function(_, args)
  local expected, tolerance = expect.number("match.near", args, 1), expect.number("match.near", args, 2)
  return function(value)
    local actual = tonumber(value)
    return actual and actual >= expected - tolerance and actual <= expected + tolerance
  end
end)

words.define("matcher", "match matches", function(_, args)
  expect.argument(type(args[1]) == "string", "match.matches", args, 1, "a pattern")
  local init = args[2] and expect.number("match.matches", args, 2)
  return function(value)
    local text = values.text(value)
    return text and #expect.search(text, args[1], init, args[3]) > 0
  end
end)

words.define("matcher", "unique", function(_, args)
  return function(value) return type(value) == "table" and values.duplicate(value, args[1]) == nil end
end)

---@param name string
---@param enough fun(matched: integer, total: integer): boolean
local function define_group(name, enough)
  words.define("matcher", name, function(_, args)
    expect.count("match." .. name, args, 1)
    for i = 1, args.n do expect.argument(values.role(args[i]) == "matcher", "match." .. name, args, i, "a matcher") end
    return function(value, original)
      local matched = 0
      for i = 1, args.n do
        if args[i](value, original) then matched = matched + 1 end
        -- Later matchers may rely on earlier ones, as when a type is checked first.
        if enough(matched, args.n) == enough(matched + args.n - i, args.n) then break end
      end
      return enough(matched, args.n)
    end
  end)
end

define_group("all_of", function(matched, total) return matched == total end)
define_group("any_of", function(matched) return matched > 0 end)
define_group("none_of", function(matched) return matched == 0 end)

local chain = words.chains("matcher", function(state, matcher, args)
  local test = matcher.callback(state, args, 2)
  local name = (state.mod and "" or "not_") .. matcher.name
  return setmetatable({ name = name, args = args, mod = state.mod, test = test }, meta)
end)

local match = {
  _ = setmetatable({ name = "_", mod = true, test = function() return true end }, meta),
}

---@param value any
---@return boolean
function match.is_matcher(value)
  return values.role(value) == "matcher"
end

return setmetatable(match, { __index = function(_, key) return chain(key) end })
