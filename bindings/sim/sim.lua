-- The simulated game that specs play: the real server, with no network and a clock of its own.
local native = ...

local PUBLIC = 2

---Errors from inside these helpers are raised again at the spec's own line.
local function passing(ok, ...)
  if not ok then
    error((tostring((...)):gsub("^sim:%d+: ", "")), 3)
  end
  return ...
end

local function blaming_caller(fn)
  return function(...)
    local result = { passing(pcall(fn, ...)) }
    return result[1], result[2]
  end
end

---@class sim
local sim = {}

---A simulated player. It also has every field and method of a `Player`, each of which runs as an action
---of its own, so `ann.bags.BRICKS:add(31, 5, "test")` and `ann.state.rank = 2` set the scene.
---@class SimPlayer: Player
---@field player Player The handle that a script would get, for passing to methods.
---@field connected boolean Whether their client is in a zone.
---@field package _native table
local SimPlayer = {}

---A simulated server.
---@class SimWorld
---@field now number Its time, in Unix seconds.
---@field state table A copy of `world.state`.
---@field rules table A copy of its merged rules.
---@field errors string[] The script errors so far. They fail the spec unless it has `expect_errors`.
---@field log string[] The server's log.
---@field ledger SimLedgerEntry[] Every move of items and coins. Coins are LOT 0.
---@field blueprints { id: Id, bricks: integer, origin: string }[] Every blueprint that is stored.
---@field package _native table
---@field package _players SimPlayer[]
local SimWorld = {}

---One move of items or coins. It has no `from` if they were made, and no `to` if they were used up.
---@alias SimLedgerEntry {action: string, reason: string, lot: integer, count: integer, from?: Id, to?: Id, actor?: Id}

---@class SimWorldOptions
---@field rules? table Changes to the rules, laid over `rules.lua`.
---@field mods? table<string, string|false> Further mods, as source by name. `false` leaves one of the folder's out.
---@field seed? integer Of `math.random`.
---@field time? integer When it begins, in Unix seconds. By default noon UTC on Monday 7 January 2030.
---@field expect_errors? boolean Keeps script errors in `world.errors`, and does not fail the spec for them.

---@class SimBuildOptions
---@field bricks? integer How many; 1 by default.
---@field models? integer In how many separate towers; 1 by default.
---@field lot? integer The brick that it is made of; 31, the 2x2, by default.
---@field design? integer Or that brick's design id, which need not be a known one.
---@field at? Vec3Like Where it stands; the spawn point by default.
---@field grouped? boolean Holds each tower together by a group.
---@field seed? integer Picks the colours.

local WORLD_FIELDS = {
  now = true, state = true, rules = true, errors = true, log = true, ledger = true, blueprints = true,
}

---@param owner table
---@param name string
---@param fn function
local function method(owner, name, fn)
  return blaming_caller(function(self, ...)
    if self ~= owner then
      error(("%s is a method: call it with a colon, as in x:%s()"):format(name, name), 0)
    end
    return fn(self, ...)
  end)
end

-- A value kept on the wrapper would read back as if the server had it.
local function refuse_writes(_, key)
  error(("cannot set %s: a simulated world or player is changed through its methods"):format(tostring(key)), 2)
end

local world_metatable = {
  __index = function(world, key)
    if WORLD_FIELDS[key] then
      return world._native[key]()
    end
    return method(world, key, SimWorld[key] or error(("a simulated world has no field %q"):format(tostring(key)), 2))
  end,
  __newindex = refuse_writes,
}

local player_metatable = {
  __index = function(player, key)
    if SimPlayer[key] then
      return method(player, key, SimPlayer[key])
    elseif key == "connected" then
      return player._native.connected()
    end
    local handle = passing(pcall(player._native.handle))
    local value = key == "player" and handle or passing(pcall(function() return handle[key] end))
    if type(value) == "function" then
      return method(player, key, function(_, ...) return value(handle, ...) end)
    end
    return value
  end,
  __newindex = refuse_writes,
  __tostring = function(player) return player.name end,
}

---Starts a server with nobody on it. When the test ends it is audited: each model must be in one place, bags
---must equal the ledger, and each client's view must equal the server's.
---@param options? SimWorldOptions
---@return SimWorld
function sim.world(options)
  local world = { _native = passing(pcall(native.world, options or {})), _players = {} }
  return setmetatable(world, world_metatable)
end

---Makes a build, as the bytes that a client would send. With a name in place of options, it is a tower of 10 bricks.
---@param options? SimBuildOptions|string
---@return string
function sim.build(options)
  return (passing(pcall(native.build, type(options) == "string" and { bricks = 10 } or options or {})))
end

---Packs LXFML of your own as a client would. `sim.pack ""` is the empty autosave.
---@param lxfml string
---@return string
function sim.pack(lxfml)
  return native.pack(lxfml)
end

---Logs a player in, making their character the first time. `gm` is `true` for an operator, or a level.
---`visiting` puts them on the property where that player is, whatever its privacy.
---@param name string
---@param options? { gm?: boolean|integer, visiting?: SimPlayer }
---@return SimPlayer
function SimWorld:join(name, options)
  options = options or {}
  for key in pairs(options) do
    if key ~= "gm" and key ~= "visiting" then
      error(("join has no option %q; it has gm, visiting"):format(tostring(key)), 0)
    end
  end
  local player
  for _, known in ipairs(self._players) do
    player = known.name == name and known or player
  end
  local level = options.gm == true and 9 or options.gm or 0
  if not player then
    local natives = self._native.add(name, level)
    player = setmetatable({ _native = natives, id = natives.id, clone = natives.clone, name = name }, player_metatable)
    table.insert(self._players, player)
  end
  if not player.connected then
    player:reconnect()
  end
  if options.gm ~= nil and player.account_gm_level ~= level then
    error(name .. " has joined before, with another GM level", 0)
  end

  if options.visiting then
    local property = options.visiting.zone.property
    local privacy = property.privacy
    property:set_privacy(PUBLIC)
    player:reconnect(property.map, property.clone)
    property:set_privacy(privacy)
  end
  return player
end

---Lets time pass. Timers run, and zones that are empty unload.
---@param seconds number
function SimWorld:advance(seconds)
  self._native.advance(seconds)
end

---Kills the server and starts it again on what was stored. Those who were connected log in again, at home.
function SimWorld:restart()
  local connected = {}
  for _, player in ipairs(self._players) do
    connected[player] = player.connected
  end
  self._native.crash()
  for _, player in ipairs(self._players) do
    if connected[player] then
      player:reconnect()
    end
  end
end

---Reloads the scripts with further changes, as saving a file would.
---@param changes? { rules?: table, mods?: table<string, string|false> }
function SimWorld:reload(changes)
  self._native.reload(changes or {})
end

---Sends one message, and lets the server do all that follows from it.
---@param message Message
function SimPlayer:sends(message)
  self._native.send(message)
end

---The latest message of that name that they were sent, or nil.
---@param name string
---@return any
function SimPlayer:received(name)
  local all = self._native.received(name)
  return all[#all]
end

---All messages of that name that they were sent, oldest first.
---@param name string
---@return any[]
function SimPlayer:received_all(name)
  return self._native.received(name)
end

---The names of all messages that they were sent, in order.
---@return string[]
function SimPlayer:inbox()
  return self._native.names()
end

---Empties the inbox.
function SimPlayer:forget()
  self._native.forget()
end

---The latest line of chat that they saw, or with a pattern the latest that matches it; else nil.
---@param pattern? string
---@return string?
function SimPlayer:heard(pattern)
  local lines = self._native.received "ChatMessage"
  for i = #lines, 1, -1 do
    if lines[i].text:find(pattern or "") then
      return lines[i].text
    end
  end
  return nil
end

---Types a line into the chat box: a command, or something to say.
---@param line string
function SimPlayer:types(line)
  if line:sub(1, 1) == "/" then
    self:sends(wire.ParseChatMessage { wsString = line })
  else
    self:sends(wire.GeneralChat { channel = 4, text = line })
  end
end

---Hands them a model file, as `brickyard model import` does.
---@param build string From `sim.build`, or the text of an LXFML file.
---@param name? string
function SimPlayer:is_given_file(build, name)
  self._native.upload(build, name or "A model")
end

---Sends a plan request as a browser would, whether or not their client is connected.
---Gives the answer, and the lines that came with it. A refusal gives nil and the `PlanRefused`.
---@param request Message
---@return any answer
---@return any lines_or_refusal
function SimPlayer:asks(request)
  local reply = self._native.ask(request)
  return reply.answer, reply.refusal or reply.lines
end

---Gives an order as the console would, whether or not either client is connected. `name` is its event, such as
---`"ConsoleGive"`, and `fields` that event's own. A rollback is of the player's home, or of their property on `map`.
---Gives the lines that were reported. A refusal gives nil and its text.
---@param name string
---@param about SimPlayer
---@param fields? table
---@return string[]? lines
---@return string? refusal
function SimPlayer:orders(name, about, fields)
  local outcome = self._native.order(name, about.name, fields or {})
  return outcome.lines, outcome.refusal
end

---Drops the connection.
function SimPlayer:disconnect()
  self._native.disconnect()
end

---Logs in again at home, or asks to enter that property.
---@param map? integer
---@param clone? integer
function SimPlayer:reconnect(map, clone)
  self._native.connect(map, clone)
end

---How many of a LOT their client believes are in a bag.
---@param bag string
---@param lot integer
---@return integer
function SimPlayer:sees(bag, lot)
  return self._native.count_seen(self.bags[bag].number, lot)
end

---The models that their client shows.
---@return { id: Id, object: Id, lot: integer, paused: boolean, blueprint: Id?, has_bricks: boolean }[]
function SimPlayer:sees_models()
  return self._native.models_seen()
end

---Whether their client was given a reward code.
---@param code integer
---@return boolean
function SimPlayer:has_reward_code(code)
  return self._native.has_reward_code(code)
end

---Whether their account is banned. A real server's packet side would then disconnect them.
---@return boolean
function SimPlayer:is_banned()
  return self._native.banned()
end

---The copies that the server keeps of their saves and autosaves that failed, newest first.
---@return { bricks: integer, origin: string, why: string }[]
function SimPlayer:rescues()
  return self._native.rescues()
end

return sim, SimPlayer
