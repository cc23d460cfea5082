-- Looking into values: snapshots, copies and deep comparison.
local host = require "internal.host"

local values = {}

---@class spec.List
---@field n integer the length, counting nils
---@field [integer|string] any the items, and notes that an assertion keeps for its message

---@return spec.List
function values.pack(...)
  return { n = select("#", ...), ... }
end

---@param list spec.List|any[]
---@param first? integer
---@return any ...
function values.unpack(list, first)
  return unpack(list, first or 1, list.n or #list)
end

---@param value any
---@return boolean
function values.callable(value)
  return type(value) == "function" or host.metafield(value, "__call") ~= nil
end

---The text of a value that has one of its own.
---@param value any
---@return string?
function values.text(value)
  if type(value) == "string" or type(value) == "number" or host.metafield(value, "__tostring") or host.is_id(value) then
    return tostring(value)
  end
end

---A typed message or list as a plain table; anything else as it is.
---@param value any
---@return any
function values.plain(value)
  local snapshot = host.metafield(value, "__plain")
  if snapshot then return snapshot(value) end
  return value
end

---What a value is to the library, when it is a matcher or a spy.
---@param value any
---@return "matcher"|"spy"|nil
function values.role(value)
  return host.metafield(value, "__role")
end

---A deep copy that keeps metatables, cycles and the identity of spies and matchers.
---@param value any
---@param copies? table<any, table>
---@return any
function values.copy(value, copies)
  copies = copies or {}
  if copies[value] then return copies[value] end
  local readable, source = true, value
  -- A handle whose transaction is over cannot be read, and is kept as it is.
  if host.metafield(value, "__plain") then readable, source = pcall(values.plain, value) end
  if not readable or type(source) ~= "table" or values.role(source) then return value end
  local copy = {}
  copies[value] = copy
  for key, item in next, source do copy[key] = values.copy(item, copies) end
  return host.share_metatable(copy, source)
end

---@class spec.Difference
---@field path any[] the keys that lead to it
---@field expected any
---@field actual any

---@class spec.Comparison
---@field limit? integer stop after this many differences; 1 by default
---@field eq? boolean let __eq decide where a table has it
---@field matchers? boolean apply the matchers found in the expected value

---@param expected any
---@param actual any
---@param how? spec.Comparison
---@return spec.Difference[]
function values.differences(expected, actual, how)
  how = how or {}
  local limit, found, path, met = how.limit or 1, {}, {}, {}

  local function differ(want, got)
    found[#found + 1] = { path = { unpack(path) }, expected = want, actual = got }
  end

  local walk

  local function descend(key, want, got)
    if #found >= limit then return end
    path[#path + 1] = key
    walk(want, got)
    path[#path] = nil
  end

  function walk(want, got)
    if rawequal(want, got) then return end
    if how.matchers and values.role(want) == "matcher" then
      if not want(got) then differ(want, got) end
      return
    end
    if (type(want) ~= "table" or how.eq) and want == got then return end
    local left, right = values.plain(want), values.plain(got)
    if type(left) ~= "table" or type(right) ~= "table" or (how.eq and host.metafield(left, "__eq")) then
      if left ~= right then differ(want, got) end
      return
    end
    -- A pair met again is part of a cycle, or has been compared already.
    met[want] = met[want] or {}
    if met[want][got] then return end
    met[want][got] = true
    for key, item in next, left do descend(key, item, right[key]) end
    for key, item in next, right do
      if left[key] == nil then descend(key, nil, item) end
    end
  end

  walk(expected, actual)
  return found
end

---@param expected any
---@param actual any
---@param how? spec.Comparison
---@return boolean
function values.same(expected, actual, how)
  return #values.differences(expected, actual, how) == 0
end

---Two keys of a table that hold equal values, if there are any.
---@param list table
---@param deep? boolean
---@return any first, any second
function values.duplicate(list, deep)
  local keys = {}
  for key, item in next, list do
    for _, earlier in ipairs(keys) do
      if list[earlier] == item or (deep and values.same(list[earlier], item)) then return earlier, key end
    end
    keys[#keys + 1] = key
  end
end

---@class spec.Call
---@field vals spec.List copies made at the time
---@field refs spec.List the values themselves

---@param list spec.List
---@return spec.Call
function values.record(list)
  local copies = { n = list.n }
  for i = 1, list.n do copies[i] = values.copy(list[i]) end
  return { vals = copies, refs = list }
end

---@param wanted spec.List values and matchers
---@param call spec.Call
---@return boolean
function values.fits(wanted, call)
  if (wanted.n or #wanted) ~= call.vals.n then return false end
  for i = 1, call.vals.n do
    local want, copy, original = wanted[i], call.vals[i], call.refs[i]
    if values.role(want) == "matcher" then
      if not want(copy, original) then return false end
    elseif not (type(want) == "userdata" and want == original)
      and not values.same(want, copy, { eq = true, matchers = true }) then
      return false
    end
  end
  return true
end

return values
