-- The global `assert`: Lua's own when called, and the start of every assertion when indexed.
local host = require "internal.host"
local say = require "say"
local settings = require "internal.settings"
local show = require "internal.show"
local values = require "internal.values"
local words = require "internal.words"

require "internal.value_assertions"
require "internal.error_assertions"
require "internal.spy_assertions"

words.define("modifier", "message", function(state, args)
  if args.n > 0 then state.failure_message = args[1] end
  return state
end)

---@param message any
---@return string
local function as_text(message)
  return values.text(message) or show.value(message)
end

local chain = words.chains("assertion", function(state, assertion, args)
  local given = values.pack(values.unpack(args)) -- a registered assertion may rearrange args for its message
  local holds, results = assertion.callback(state, args, 2)
  if (not holds) == state.mod then
    local message, own = assertion.explain(args, state), rawget(state, "failure_message")
    host.fail(own == nil and message or as_text(own) .. "\n" .. message)
  end
  return values.unpack(results or given)
end)

local luassert = {}

---Turns arguments into text in place, but for those marked in `args.nofmt`.
---@param args table
---@return table
function luassert.format(_, args)
  for i = 1, args.n or #args do
    if not (args.nofmt and args.nofmt[i]) then args[i] = show.value(args[i]) end
  end
  return args
end

---@param kind "assertion"|"matcher"|"modifier"
---@param name string
---@param callback function
---@param positive? string the `say` key of the message when the assertion fails
---@param negative? string the same when it is negated
function luassert.register(_, kind, name, callback, positive, negative)
  words.define(kind, name, callback, function(args, state)
    local key = negative
    if state.mod then key = positive end
    return key and say(key, luassert:format(args)) or "assertion failed!"
  end)
end

---@param kind string
---@param name string
function luassert.unregister(_, kind, name) words.remove(kind, name) end

---@param name string
---@param value any
function luassert.set_parameter(_, name, value) settings.set(name, value) end

---@param name string
---@return any
function luassert.get_parameter(_, name) return settings.get(name) end

---@param formatter fun(value: any): string?
function luassert.add_formatter(_, formatter) settings.add_formatter(formatter) end

---@param formatter fun(value: any): string?
function luassert.remove_formatter(_, formatter) settings.remove_formatter(formatter) end

---Wraps a stack level, for code that passes one to assert. Failures name the innermost line whatever it is.
---@param level integer
---@return { stack_level: integer }
function luassert.level(_, level) return { stack_level = level } end

---@param value any
---@return integer?
function luassert.get_level(_, value) return type(value) == "table" and rawget(value, "stack_level") or nil end

luassert.snapshot = settings.snapshot

return setmetatable(luassert, {
  __index = function(_, key) return chain(key) end,
  __call = function(_, ...)
    local holds, message = ...
    if not holds then host.fail(message == nil and "assertion failed!" or as_text(message), message) end
    return ...
  end,
})
