-- How large one build may be.
local codes = require "codes"
local rules = require "rules"

local limits = {}

---@param build Build
function limits.require_within(build)
  local too_large = { reason = codes.save.NO_MODEL }
  if build.bricks > rules.bbb.max_bricks then
    refuse(("A build holds %d bricks at most."):format(rules.bbb.max_bricks), too_large)
  end
  if build.model_count > rules.bbb.max_models then
    refuse(("A build can be in %d separate pieces at most."):format(rules.bbb.max_models), too_large)
  end
end

-- Listening to the event makes them hold for a recovered build too. Lost work is checked
-- where it is brought back, so that a GM can grant what is over them. A house has the limits of its plan.
on.BuildCreated(function(_, event)
  if event.build.origin ~= "restore" and event.build.origin ~= "raise" then
    limits.require_within(event.build)
  end
end)

return limits
