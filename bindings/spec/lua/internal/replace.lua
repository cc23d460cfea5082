---Puts a spy at owner[key] until the spy is reverted.
---@param owner table
---@param key any
---@param spy table
---@return spec.Spy
return function(owner, key, spy)
  local original, reverted = owner[key], false
  owner[key] = spy
  function spy.revert()
    if not reverted then owner[key], reverted = original, true end
    return original
  end
  return spy
end
