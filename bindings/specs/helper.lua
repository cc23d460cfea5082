local sim = rawget(_G, "sim")

local helper = {}

---A world with one mod, in which Ann has joined.
function helper.with_mod(source, options)
  options = options or {}
  options.mods = { mod = source }
  local world = sim.world(options)
  return world, world:join "Ann"
end

---Runs Lua as the body of a chat command, and gives the first error, or else the last line that Ann was told.
function helper.outcome(body)
  local source = "command('go', {}, function(player) local zone = player.zone " .. body .. " end)"
  local world, ann = helper.with_mod(source, { expect_errors = true })
  ann:types "/go"
  return world.errors[1] and world.errors[1]:gsub("^%w+ failed: ", "") or ann:heard(), ann, world
end

---The error that some mods give as they load.
function helper.load_error(mods, rules)
  local ok, problem = pcall(sim.world, { mods = mods, rules = rules })
  return not ok and problem:match "do not load: (.*)" or "it loads"
end

return helper
