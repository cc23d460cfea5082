-- The names and descriptions that players give to properties and models.
local labels = {}

---@param text string
---@param what string
---@param limit integer
---@return string
function labels.tidied(text, what, limit)
  text = text:sub(1, 4 * limit + 4):gsub("%c", " ")
  local _, characters = text:gsub("[^\128-\191]", "")
  if characters > limit then
    refuse(("A %s can be %d characters long at most."):format(what, limit))
  end
  return text
end

return labels
