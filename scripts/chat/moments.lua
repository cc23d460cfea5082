-- Times as players type and read them, by the server's clock.
local moments = {}

local SECONDS = { s = 1, m = 60, h = 3600, d = 86400, w = 7 * 86400 }

---@param seconds integer
---@return string
function moments.show(seconds)
  return os.date("%Y-%m-%d %H:%M", seconds) --[[@as string]]
end

---Reads "90m" as so long ago, and "2026-03-01 18:30" as the end of that minute. Refuses anything else.
---@param typed string
---@return number seconds
function moments.read(typed)
  local count, unit = typed:lower():match "^(%d+) ?([smhdw])$"
  if count then
    return now() - tonumber(count) * SECONDS[unit]
  end
  local year, month, day, hour, min = typed:match "^(%d%d%d%d)%-(%d%d)%-(%d%d) (%d%d):(%d%d)$"
  local seconds = year and os.time { year = year, month = month, day = day, hour = hour, min = min }
  if not seconds or moments.show(seconds) ~= typed then
    return refuse "A time is how long ago, as in 90m, 2h or 3d, or a date and time, as in 2026-03-01 18:30."
  end
  return seconds + 59.999
end

return moments
