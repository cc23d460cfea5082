-- The vocabulary of assertions, matchers and modifiers, and how a chain such as `is_not.same` is read.
local host = require "internal.host"
local values = require "internal.values"

---@class spec.Word
---@field name string
---@field kind "assertion"|"matcher"|"modifier"
---@field callback function
---@field explain? fun(args: spec.List, state: spec.State): string why an assertion failed

local words = {}

---@type table<string, table<string, spec.Word>>
local known = { assertion = {}, matcher = {}, modifier = {} }

---@param kind string
---@param names string one name, or several with spaces between
---@param callback function
---@param explain? fun(args: spec.List, state: spec.State): string
function words.define(kind, names, callback, explain)
  known[kind] = known[kind] or {}
  for name in string.gmatch(string.lower(names), "%S+") do
    known[kind][name] = { name = name, kind = kind, callback = callback, explain = explain }
  end
end

---@param kind string
---@param name string
function words.remove(kind, name)
  if known[kind] then known[kind][string.lower(name)] = nil end
end

---Reads a chain from its end, taking the longest known word each time, since a word may hold underscores itself.
---@param chain string lower case, with an underscore before each part
---@param kind "assertion"|"matcher"
---@return spec.Word[] modifiers
---@return spec.Word? last the assertion or matcher
local function read(chain, kind)
  local modifiers, last, rest = {}, nil, chain
  while rest ~= "" do
    local word
    local at = 1 ---@type integer?
    while at and not word do
      local name = string.sub(rest, at + 1)
      word = known[kind][name] or known.modifier[name]
      if word then rest = string.sub(rest, 1, at - 1) end
      at = string.find(rest, "_", at + 1, true)
    end
    if not word then
      local name, names = string.match(rest, "[^_]*$"), {}
      for candidate in pairs(known[kind]) do names[#names + 1] = candidate end
      for candidate in pairs(known.modifier) do names[#names + 1] = candidate end
      host.raise("unknown " .. kind .. ' or modifier "' .. name .. '"' .. host.hint(name, names))
    elseif word.kind == "modifier" then
      table.insert(modifiers, 1, word)
    else
      last = last or word
    end
  end
  return modifiers, last
end

---@class spec.State
---@field mod boolean false once negated
---@field failure_message? any
---@field payload? any what spy() or array() was given

---Makes the start of chains. Each step is a new state, so a chain that is kept in a local can be used again.
---@param kind "assertion"|"matcher"
---@param finish fun(state: spec.State, word: spec.Word, args: spec.List): ... runs a chain that ends in such a word
---@return fun(key: string): table
function words.chains(kind, finish)
  local CHAIN = {}
  local meta = {}

  local function extend(state, chain)
    local longer = {}
    for key, value in next, state do longer[key] = value end
    longer[CHAIN] = chain
    return setmetatable(longer, meta)
  end

  function meta.__index(state, key)
    return extend(state, state[CHAIN] .. "_" .. string.lower(tostring(key)))
  end

  function meta.__call(state, ...)
    local modifiers, last = read(state[CHAIN], kind)
    local args = values.pack(...)
    state = extend(state, "")
    for _, modifier in ipairs(modifiers) do
      modifier.callback(state, last and { n = 0 } or args, 2)
    end
    if not last then return state end
    return finish(state, last, args)
  end

  local start = extend({ mod = true }, "")
  return function(key) return meta.__index(start, key) end
end

words.define("modifier", "is are was has does a an", function(state) return state end)

words.define("modifier", "not no", function(state)
  state.mod = not state.mod
  return state
end)

return words
