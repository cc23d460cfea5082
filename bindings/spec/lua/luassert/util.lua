-- The helpers that custom assertions commonly take from luassert.
local values = require "internal.values"

local util = { pack = values.pack, unpack = unpack, callable = values.callable }

---@param left any
---@param right any
---@param ignore_eq? boolean
---@return boolean
function util.deepcompare(left, right, ignore_eq)
  return values.same(left, right, { eq = not ignore_eq })
end

---@generic T
---@param value T
---@return T
function util.deepcopy(value)
  return values.copy(value)
end

---table.insert for a list that keeps its length in `n`.
---@param list spec.List
---@param ... any a value, or a position and a value
function util.tinsert(list, ...)
  local length = list.n or #list
  local position, value = ...
  if select("#", ...) == 1 then position, value = length + 1, position end
  for i = length, position, -1 do list[i + 1] = list[i] end
  list[position] = value
  if list.n then list.n = math.max(length + 1, position) end
end

---table.remove for a list that keeps its length in `n`.
---@param list spec.List
---@param position? integer
---@return any
function util.tremove(list, position)
  local length = list.n or #list
  position = position or length
  if position < 1 or position > length then return nil end
  local removed = list[position]
  for i = position, length do list[i] = list[i + 1] end
  if list.n then list.n = length - 1 end
  return removed
end

return util
