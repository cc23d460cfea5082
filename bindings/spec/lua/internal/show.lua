-- Values as text for failure messages, written as Lua would read them.
local host = require "internal.host"
local settings = require "internal.settings"
local values = require "internal.values"

local MAX_STRING, MAX_ITEMS, LINE_WIDTH = 400, 40, 72
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

local show = {}

---@param text string
---@return string
local function quote(text)
  local head = string.sub(text, 1, MAX_STRING)
  local special = host.is_utf8(text) and '[%c"\\]' or '[%c"\\\128-\255]'
  local escaped = string.gsub(head, special, function(char)
    return ESCAPES[char] or string.format("\\%03d", string.byte(char))
  end)
  return '"' .. escaped .. '"' .. (#text > #head and "... (" .. #text .. " bytes)" or "")
end

---Enough digits that two different numbers never look alike.
---@param number number
---@return string
local function digits(number)
  local short = tostring(number)
  if tonumber(short) == number or number ~= number or number * 0 ~= 0 then return short end
  return string.format("%.17g", number)
end

---@param key any
---@return boolean
local function is_name(key)
  return type(key) == "string" and string.find(key, "^[%a_][%w_]*$") ~= nil
end

---The keys outside the list part: numbers and strings in order, then the rest.
---@param source table
---@param length integer
---@return any[]
local function other_keys(source, length)
  local numbers, strings, rest = {}, {}, {}
  for key in next, source do
    if type(key) == "string" then
      strings[#strings + 1] = key
    elseif type(key) ~= "number" then
      rest[#rest + 1] = key
    elseif key < 1 or key > length or key % 1 ~= 0 then
      numbers[#numbers + 1] = key
    end
  end
  table.sort(numbers)
  table.sort(strings)
  for _, key in ipairs(strings) do numbers[#numbers + 1] = key end
  for _, key in ipairs(rest) do numbers[#numbers + 1] = key end
  return numbers
end

local render

---@param source table
---@param depth number levels still to open
---@param open table<any, boolean> the tables being written
---@return string
local function render_table(source, depth, open)
  if next(source) == nil then return "{}" end
  if depth == 0 then return "{ ... }" end
  local length = 0
  while rawget(source, length + 1) ~= nil do length = length + 1 end
  local keys, parts = other_keys(source, length), {}
  local count = length + #keys
  for i = 1, math.min(count, MAX_ITEMS) do
    local key, label = i, ""
    if i > length then
      key = keys[i - length]
      label = (is_name(key) and key or "[" .. render(key, 0, open) .. "]") .. " = "
    end
    parts[i] = label .. render(rawget(source, key), depth - 1, open)
  end
  if count > MAX_ITEMS then parts[#parts + 1] = "... " .. count - MAX_ITEMS .. " more" end
  local line = table.concat(parts, ", ")
  if #line <= LINE_WIDTH and not string.find(line, "\n", 1, true) then return "{ " .. line .. " }" end
  return "{\n  " .. show.indent(table.concat(parts, ",\n"), 2) .. ",\n}"
end

---@param value any
---@param depth number
---@param open table<any, boolean>
---@return string
function render(value, depth, open)
  local custom = settings.format(value)
  if custom then return custom end
  if type(value) == "string" then return quote(value) end
  if type(value) == "number" then return digits(value) end
  if open[value] then return "<cycle>" end
  local readable, source = pcall(values.plain, value)
  if not readable or type(source) ~= "table" or host.metafield(source, "__tostring") then
    local printable, text = pcall(tostring, value)
    return printable and tostring(text) or "<" .. type(value) .. ">"
  end
  open[value] = true
  local text = render_table(source, depth, open)
  open[value] = nil
  return text
end

---Indents every line but the first.
---@param text string
---@param columns integer
---@return string
function show.indent(text, columns)
  return (string.gsub(text, "\n", "\n" .. string.rep(" ", columns)))
end

---@param value any
---@return string
function show.value(value)
  return render(value, tonumber(settings.get "TableFormatLevel") or 3, {})
end

---Two values, with their types where nothing else tells them apart, as with the id 7 and the number 7.
---@param expected any
---@param actual any
---@return string, string
function show.pair(expected, actual)
  local left, right = show.value(expected), show.value(actual)
  if left ~= right or type(expected) == type(actual) then return left, right end
  local function kind(value) return host.is_id(value) and "id" or type(value) end
  return left .. " (" .. kind(expected) .. ")", right .. " (" .. kind(actual) .. ")"
end

---@param list spec.List
---@return string
function show.arguments(list)
  local parts = {}
  for i = 1, list.n do parts[i] = show.value(list[i]) end
  return "(" .. table.concat(parts, ", ") .. ")"
end

---@param keys any[]
---@return string
function show.path(keys)
  local parts = {}
  for i, key in ipairs(keys) do
    parts[i] = is_name(key) and "." .. key or "[" .. render(key, 0, {}) .. "]"
  end
  return table.concat(parts)
end

return show
