-- Spies: callable tables that record each call and pass it on.
local host = require "internal.host"
local replace = require "internal.replace"
local settings = require "internal.settings"
local values = require "internal.values"

---@class spec.Spy
---@field callback function
---@field calls spec.Call[]
---@field returnvals spec.Call[]
---@field revert fun(self: spec.Spy): function puts the original back, and returns it
local methods = {}

---@return spec.Spy
function methods:clear()
  self.calls, self.returnvals = {}, {}
  return self
end

---@param count? integer
---@return boolean, integer calls
function methods:called(count)
  return count == #self.calls or (count == nil and #self.calls > 0), #self.calls
end

---@param records spec.Call[]
---@param wanted spec.List
---@return boolean, spec.List?
local function find(records, wanted)
  for _, record in ipairs(records) do
    if values.fits(wanted, record) then return true, record.vals end
  end
  return false
end

---@param wanted spec.List
---@return boolean, spec.List?
function methods:called_with(wanted) return find(self.calls, wanted) end

---@param wanted spec.List
---@return boolean, spec.List?
function methods:returned_with(wanted) return find(self.returnvals, wanted) end

local meta = { __role = "spy", __index = methods }

function meta.__tostring() return "<spy>" end

---@param self spec.Spy
function meta.__call(self, ...)
  table.insert(self.calls, values.record(values.pack(...)))
  local results = values.pack(self.callback(...))
  table.insert(self.returnvals, values.record(results))
  return values.unpack(results)
end

local spy = {}

---@param callback? function
---@return spec.Spy
function spy.new(callback)
  callback = callback or function() end
  if not values.callable(callback) then host.raise("cannot spy on a " .. type(callback) .. ", only on a function") end
  local self = setmetatable({ callback = callback, revert = function() return callback end }, meta):clear()
  settings.add_spy(self)
  return self
end

---@param value any
---@return boolean
function spy.is_spy(value)
  return values.role(value) == "spy"
end

---Replaces owner[key] with a spy on it.
---@param owner table
---@param key any
---@return spec.Spy
function spy.on(owner, key)
  return replace(owner, key, spy.new(owner[key]))
end

return setmetatable(spy, { __call = function(_, callback) return spy.new(callback) end })
