-- The game as a program: sandboxed Lua states, and orders that land on a later frame.
local S = ...

S.delay = 2 -- frames before an order lands; a frame passes with each command
S.silent = false -- drop every order without a word
S.sent = 0 -- how many orders the game has been given
S.on_frame, S.on_wipe = {}, {}
S.screens = {} -- by state name: a function that fills that state's globals

local queue, frame = {}, 0

-- The call that is being made, as text, with whatever else decides what it does.
local function last_call()
  local words = {}
  for _, value in pairs(S.call or {}) do
    words[#words + 1] = tostring(type(value) == "table" and value.id or value)
  end
  local unit = (words[1] or ""):find("SelectionList") and S.world.selected_unit
  return table.concat(words, " ") .. " " .. (unit and unit.id or (S.world.talk or {}).text or "")
end

function S.later(order)
  S.sent = S.sent + 1
  if not S.silent then
    table.insert(queue, { due = frame + S.delay, order = order, call = S.on_landing and last_call() })
  end
end

local function land()
  local first = table.remove(queue, 1)
  if first.call then
    S.on_landing(first.call)
  end
  first.order()
end

function S.frame()
  frame = frame + 1
  while queue[1] and queue[1].due <= frame and not (S.world.paused or S.world.loading) do
    land()
  end
  for _, step in ipairs(S.on_frame) do
    step()
  end
end

function S.flush()
  while queue[1] do
    land()
  end
end

-- The game's ipairs also yields index 0.
local function ipairs_from_zero(list)
  local index = list[0] == nil and 0 or -1
  return function()
    index = index + 1
    if list[index] ~= nil then
      return index, list[index]
    end
  end
end

local printed, states, last_id = {}, {}, 0

function S.printer(name)
  return function(text)
    table.insert(printed, name .. ": " .. tostring(text))
  end
end

local function new_state(name, with_api)
  local globals = {
    assert = assert, error = error, ipairs = ipairs_from_zero, math = math, next = next,
    pairs = pairs, pcall = pcall, select = select, setmetatable = setmetatable, string = string,
    table = table, tonumber = tonumber, tostring = tostring, type = type, unpack = unpack,
  }
  globals.print = S.printer(name)
  function globals.loadstring(text, title)
    local chunk, problem = loadstring(text, title)
    return chunk and setfenv(chunk, globals), problem
  end
  last_id = last_id + 1
  states[last_id] = { name = name, globals = setmetatable(globals, { __index = with_api and S.globals }) }
  return globals
end

-- As when a save is loaded: new ids, empty globals and no listeners.
function S.wipe(at_menu)
  states, queue = {}, {}
  S.new_events()
  for _, step in ipairs(S.on_wipe) do
    step()
  end
  new_state("Main State")
  if not at_menu then
    new_state("InGame", true)
    for name, fill in pairs(S.screens) do
      fill(new_state(name, true))
    end
  end
end

function S.state(name)
  for _, state in pairs(states) do
    if state.name == name then
      return state.globals
    end
  end
end

function S.in_game() return S.state("InGame") end

function S.state_list()
  local fields = {}
  for id, state in pairs(states) do
    table.insert(fields, id .. "\0" .. state.name)
  end
  return table.concat(fields, "\0")
end

-- Returns the error, if any, and the printed lines.
function S.command(id, text)
  printed = {}
  S.frame()
  if not states[id] then
    return "no such state", printed
  end
  local chunk, problem = states[id].globals.loadstring(text, "=command")
  if chunk then
    problem = select(2, pcall(chunk))
  end
  return problem and tostring(problem) or nil, printed
end

local function copy(value, seen)
  if type(value) ~= "table" then
    return value
  elseif not seen[value] then
    seen[value] = {}
    for key, item in pairs(value) do
      seen[value][copy(key, seen)] = copy(item, seen)
    end
  end
  return seen[value]
end

function S.save()
  return copy(S.world, {})
end

function S.restore(saved)
  S.world, queue = copy(saved, {}), {}
end

local function describe(value, seen, out)
  if type(value) ~= "table" then
    table.insert(out, tostring(value))
  elseif seen[value] then
    table.insert(out, "@" .. seen[value])
  else
    seen[value] = #out
    local keys = {}
    for key in pairs(value) do
      table.insert(keys, key)
    end
    table.sort(keys, function(one, other)
      return tostring(one) < tostring(other)
    end)
    for _, key in ipairs(keys) do
      table.insert(out, tostring(key) .. "={")
      describe(value[key], seen, out)
      table.insert(out, "}")
    end
  end
end

-- The whole world as text, and the orders on their way.
function S.fingerprint()
  local out = {}
  describe(S.world, {}, out)
  return table.concat(out) .. #queue
end

function S.Game.IsProcessingMessages()
  return S.processing or false
end
