-- Says where two values differ.
local show = require "internal.show"
local values = require "internal.values"

local MAX_DIFFERENCES, MAX_LINES, CONTEXT_LINES, SHORT_STRING = 10, 20, 2, 60

local diff = {}

---@param text string
---@return string[]
local function split(text)
  local lines = {}
  for line in string.gmatch(text .. "\n", "([^\n]*)\n") do lines[#lines + 1] = line end
  return lines
end

---The lines between what both texts start and end with.
---@param expected string
---@param actual string
---@return string
local function by_line(expected, actual)
  local left, right = split(expected), split(actual)
  local first, left_last, right_last = 1, #left, #right
  while left[first] == right[first] do first = first + 1 end
  while left_last >= first and right_last >= first and left[left_last] == right[right_last] do
    left_last, right_last = left_last - 1, right_last - 1
  end
  local out = { "line " .. first .. " differs (- expected, + actual):" }
  local function add(mark, lines, from, to)
    for i = from, math.min(to, from + MAX_LINES - 1) do
      out[#out + 1] = string.format("%s %3d %s", mark, i, show.value(lines[i]))
    end
    if to - from >= MAX_LINES then out[#out + 1] = mark .. " ... " .. to - from + 1 - MAX_LINES .. " more lines" end
  end
  add(" ", right, math.max(1, first - CONTEXT_LINES), first - 1)
  add("-", left, first, left_last)
  add("+", right, first, right_last)
  add(" ", right, right_last + 1, math.min(#right, right_last + CONTEXT_LINES))
  return table.concat(out, "\n")
end

---@param expected string
---@param actual string
---@return string
local function by_byte(expected, actual)
  local at = 1
  while string.byte(expected, at) == string.byte(actual, at) do at = at + 1 end
  local function excerpt(text) return show.value(string.sub(text, at, at + 20)) end
  return "from byte " .. at .. ": expected " .. excerpt(expected) .. ", got " .. excerpt(actual)
end

---Where two strings part, unless a glance shows it.
---@param expected any
---@param actual any
---@return string?
local function strings(expected, actual)
  if type(expected) ~= "string" or type(actual) ~= "string" or expected == actual then return nil end
  if string.find(expected, "\n", 1, true) or string.find(actual, "\n", 1, true) then
    return by_line(expected, actual)
  end
  if math.max(#expected, #actual) > SHORT_STRING then return by_byte(expected, actual) end
end

---A line for each path at which two tables differ, or the place where two strings do.
---@param expected any
---@param actual any
---@param how? spec.Comparison
---@return string text empty, or lines that each start with a line break
function diff.places(expected, actual, how)
  local found = values.differences(expected, actual, {
    limit = MAX_DIFFERENCES + 1, eq = how and how.eq, matchers = how and how.matchers,
  })
  local out = {}
  for i, difference in ipairs(found) do
    local detail = strings(difference.expected, difference.actual)
    if i > MAX_DIFFERENCES then
      out[#out + 1] = "\nand in more places"
    elseif #difference.path > 0 then
      detail = detail or string.format("expected %s, got %s", show.pair(difference.expected, difference.actual))
      out[#out + 1] = "\nat " .. show.path(difference.path) .. ": " .. show.indent(detail, 2)
    elseif detail then
      out[#out + 1] = "\n" .. detail
    end
  end
  return table.concat(out)
end

---Both values, and where they differ.
---@param expected any
---@param actual any
---@return string text lines that each start with a line break
function diff.report(expected, actual)
  local left, right = show.pair(expected, actual)
  return "\nexpected: " .. show.indent(left, 10) .. "\n  actual: " .. show.indent(right, 10)
    .. diff.places(expected, actual)
end

return diff
