-- Message templates by key, for the assertions that a spec registers.

---@type table<string, table<string, string>>
local templates = { en = {} }
local current, fallback = "en", "en"

local say = {}

---@param name string
function say.set_namespace(_, name)
  templates[name] = templates[name] or {}
  current = name
end

---@param name string
function say.set_fallback(_, name)
  templates[name] = templates[name] or {}
  fallback = name
end

---@param key string
---@param template string with a %s for each value
function say.set(_, key, template)
  templates[current][key] = template
end

return setmetatable(say, {
  __call = function(_, key, values)
    local template = templates[current][key] or templates[fallback][key]
    if not template then return nil end
    local used = 0
    return (string.gsub(tostring(template), "%%([%%sd])", function(directive)
      if directive == "%" then return "%" end
      used = used + 1
      return tostring(values and values[used])
    end))
  end,
})
