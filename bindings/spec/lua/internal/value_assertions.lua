-- Assertions about values.
local diff = require "internal.diff"
local expect = require "internal.expect"
local host = require "internal.host"
local show = require "internal.show"
local values = require "internal.values"
local words = require "internal.words"

for _, kind in ipairs(expect.kinds) do
  words.define("assertion", kind.name, function(state, args)
    if kind.name == "truthy" or kind.name == "falsy" then expect.count(kind.name, args, 1) end
    expect.message(state, args[2])
    return kind.holds(args[1])
  end, function(args, state)
    return expect.sentence(state, "the value", kind.claim) .. expect.line("actual", args[1])
  end)
end

words.define("assertion", "equal equals", function(state, args)
  expect.count("equal", args, 2)
  expect.message(state, args[3])
  return args[1] == args[2]
end, function(args, state)
  local sentence = expect.sentence(state, "the values", "be equal")
  if not state.mod then return sentence .. expect.line("both", args[2]) end
  local hint = values.same(args[1], args[2]) and "\nThey are two objects with the same contents: use assert.same." or ""
  return sentence .. diff.report(args[1], args[2]) .. hint
end)

words.define("assertion", "same", function(state, args)
  expect.count("same", args, 2)
  expect.message(state, args[3])
  return values.same(args[1], args[2])
end, function(args, state)
  return expect.sentence(state, "the values", "be the same")
    .. (state.mod and diff.report(args[1], args[2]) or expect.line("both", args[2]))
end)

words.define("assertion", "near", function(state, args)
  local expected, actual = expect.number("near", args, 1), expect.number("near", args, 2)
  local tolerance = expect.number("near", args, 3)
  expect.message(state, args[4])
  return actual >= expected - tolerance and actual <= expected + tolerance
end, function(args, state)
  return expect.sentence(state, "the values", "be within " .. args[3] .. " of each other")
    .. expect.line("expected", args[1]) .. expect.line("actual", args[2])
end)

words.define("assertion", "match matches", function(state, args)
  local text = values.text(args[2])
  expect.argument(type(args[1]) == "string", "matches", args, 1, "a pattern")
  expect.argument(text, "matches", args, 2, "a string")
  local captures = expect.search(text --[[@as string]], args[1], expect.search_options(state, args))
  return #captures > 0, captures
end, function(args, state)
  return expect.sentence(state, "the string", "match")
    .. expect.line("pattern", args[1]) .. expect.line("actual", args[2])
end)

words.define("assertion", "unique", function(state, args)
  local list = values.plain(args[1])
  expect.argument(type(list) == "table", "unique", args, 1, "a table")
  for i = 2, 3 do
    if type(args[i]) ~= "boolean" then expect.message(state, args[i]) end
  end
  return values.duplicate(list, args[2] == true or args[3] == true) == nil
end, function(args, state)
  local text = expect.sentence(state, "the items", "be unique") .. expect.line("actual", args[1])
  if not state.mod then return text end
  local first, second = values.duplicate(values.plain(args[1]), args[2] == true or args[3] == true)
  return text .. "\n" .. show.path { second } .. " repeats " .. show.path { first }
end)

words.define("assertion", "returned_arguments", function(_, args)
  return args[1] == args.n - 1
end, function(args, state)
  return expect.sentence(state, "the call", "return " .. tostring(args[1]) .. " value(s)")
    .. "\n  actual: " .. show.arguments(values.pack(values.unpack(args, 2)))
end)

words.define("modifier", "array", function(state, args)
  if args.n > 0 then state.payload = values.plain(args[1]) end
  return state
end)

---@param state spec.State
---@param length? integer the highest index in the table by default
---@return integer?
local function first_hole(state, length)
  local list = rawget(state, "payload")
  if type(list) ~= "table" then host.fail "holes needs a table: write assert.array(list).has.holes()" end
  if not length then
    length = 0
    for key in next, list do
      if type(key) == "number" and key % 1 == 0 and key > length then length = key end
    end
  end
  for i = 1, length do
    if list[i] == nil then return i end
  end
end

words.define("assertion", "holes", function(state, args)
  local hole = first_hole(state, args[1])
  return hole ~= nil, { hole }
end, function(args, state)
  local hole = first_hole(state, args[1])
  return expect.sentence(state, "the array", "have holes") .. expect.line("actual", state.payload)
    .. (hole and "\n[" .. hole .. "] is nil" or "")
end)
