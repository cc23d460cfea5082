-- What a GM may do, whether they type a command or use the console.
local authority = {}

---The GM level that each of these takes.
authority.levels = { kick = 2, ban = 4, give = 8, grant = 8 }

---A command checks its own level. An order has this.
---@param by Author
---@param level integer
function authority.require_level(by, level)
  if by.gm_level < level then
    refuse(("That takes GM level %d."):format(level))
  end
end

---A GM acts only on those below them.
---@param gm Player|Author
---@param character Character
function authority.require_over(gm, character)
  if character.gm_level >= gm.gm_level then
    refuse(("%s's GM level is not below yours."):format(character.name))
  end
end

return authority
