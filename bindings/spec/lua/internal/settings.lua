-- What assert:snapshot() saves and reverts: parameters, formatters and the spies made since.

---@class spec.Layer
---@field parameters table<string, { value: any }>
---@field formatters (fun(value: any): string?)[]
---@field spies table[]

---@type spec.Layer[]
local layers = { { parameters = { TableFormatLevel = { value = 3 } }, formatters = {}, spies = {} } }

local settings = {}

---@param name string
---@param value any
function settings.set(name, value)
  layers[#layers].parameters[name] = { value = value }
end

---@param name string
---@return any
function settings.get(name)
  for i = #layers, 1, -1 do
    local parameter = layers[i].parameters[name]
    if parameter then return parameter.value end
  end
end

---@param formatter fun(value: any): string?
function settings.add_formatter(formatter)
  table.insert(layers[#layers].formatters, 1, formatter)
end

---@param formatter fun(value: any): string?
function settings.remove_formatter(formatter)
  for _, layer in ipairs(layers) do
    for i = #layer.formatters, 1, -1 do
      if layer.formatters[i] == formatter then table.remove(layer.formatters, i) end
    end
  end
end

---The text from the newest formatter that takes the value.
---@param value any
---@return string?
function settings.format(value)
  for i = #layers, 1, -1 do
    for _, formatter in ipairs(layers[i].formatters) do
      local text = formatter(value)
      if text ~= nil then return tostring(text) end
    end
  end
end

---@param spy table
function settings.add_spy(spy)
  -- The first layer is never reverted, so it need not keep spies and their calls alive.
  if #layers > 1 then table.insert(layers[#layers].spies, spy) end
end

---@return { revert: fun() }
function settings.snapshot()
  local layer, depth = { parameters = {}, formatters = {}, spies = {} }, #layers + 1
  layers[depth] = layer
  return {
    revert = function()
      while layers[depth] == layer do
        local spies = table.remove(layers).spies
        for i = #spies, 1, -1 do spies[i]:revert() end
      end
    end,
  }
end

return settings
