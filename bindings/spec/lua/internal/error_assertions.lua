-- Assertions about what a function raises.
local diff = require "internal.diff"
local expect = require "internal.expect"
local host = require "internal.host"
local values = require "internal.values"
local words = require "internal.words"

---Calls the first argument, and notes in `args` whether it raised and what, without the "file:line: " in front.
---@param name string
---@param args table
local function attempt(name, args)
  expect.argument(values.callable(args[1]), name, args, 1, "a function")
  local ok, result = pcall(args[1])
  if not ok then
    result = host.cause(result)
    args.located = result
    if type(result) == "string" then result = string.gsub(result, "^.-:%d+: ", "", 1) end
  end
  args.raised, args.result = not ok, result
end

---@param expected any
---@param actual any
---@return boolean
local function same_error(expected, actual)
  if type(expected) == "string" then return expected == values.text(actual) end
  if type(expected) == "number" and type(actual) == "string" then return tostring(expected) == actual end
  return values.same(expected, actual)
end

words.define("assertion", "error errors", function(state, args)
  expect.message(state, args[3])
  attempt("has_error", args)
  local expected, actual = args[2], args.result
  if expected == nil then return args.raised, { actual, n = 1 } end
  if type(expected) == "string" then actual = values.text(actual) or actual end
  return args.raised and same_error(expected, actual), { actual, expected, n = 2 }
end, function(args, state)
  if not state.mod then
    return (args[2] == nil and "Expected no error." or "Expected any error but this one.")
      .. expect.line("raised", args.located)
  end
  if args.raised then return "Expected a different error." .. diff.report(args[2], args.result) end
  return "Expected an error, but none was raised." .. (args[2] == nil and "" or expect.line("expected", args[2]))
end)

words.define("assertion", "error_matches error_match matches_error match_error", function(state, args)
  expect.count("error_matches", args, 2)
  expect.argument(args[2] == nil or type(args[2]) == "string", "error_matches", args, 2, "a pattern")
  local init, plain = expect.search_options(state, args)
  attempt("error_matches", args)
  if args[2] == nil then return args.raised and args.result == nil, {} end
  local text = args.raised and values.text(args.result)
  local captures = text and expect.search(text, args[2], init, plain) or {}
  return #captures > 0, #captures > 0 and captures or { args.result, args[2], n = 2 }
end, function(args, state)
  if not args.raised then return "Expected an error, but none was raised." .. expect.line("pattern", args[2]) end
  return expect.sentence(state, "the error", "match")
    .. expect.line("pattern", args[2]) .. expect.line("raised", args.result)
end)
