-- Holds the stand-in, and whoever calls it, to the names and argument counts of the real API.
--
-- A subject's file defines methods on S.Player, S.Unit, S.Game, S.Network and so on. They get and
-- return plain tables of the world, S.world; the code under test only ever sees guarded handles.
local S, api = ...

local function set(list)
  local members = {}
  for _, name in ipairs(list) do
    members[name] = true
  end
  return members
end

-- Noted as well as raised, since the code under test may catch errors.
S.violations = {}
function S.violate(text)
  table.insert(S.violations, text)
  error("stand-in: " .. text, 3)
end

-- For a caller that is let off the rules, a function that makes up the result of a missing method.
function S.lenient() end

local function closed(name, look_up, methods)
  return setmetatable({}, {
    __index = function(_, key)
      local value = look_up(key)
      local blank = value == nil and S.lenient()
      if blank then
        return methods and function() return blank(key) end or nil
      elseif value == nil then
        S.violate(name .. " has no " .. tostring(key))
      end
      return value
    end,
    __newindex = function(_, key)
      S.violate("wrote " .. name .. "." .. tostring(key))
    end,
  })
end

local handles, objects = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
local stubs, guarded = set(api.stubs), {}

-- A table of the world with a class field becomes a handle; an iterator's results do too.
local function outward(value)
  if type(value) == "function" then
    return function(state)
      return outward(value(objects[state]))
    end
  elseif type(value) ~= "table" or not rawget(value, "class") then
    return value
  elseif not handles[value] then
    handles[value] = newproxy(true)
    objects[handles[value]] = value
    getmetatable(handles[value]).__index = guarded[value.class]
  end
  return handles[value]
end
S.outward = outward

local function convert(change, ...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do
    values[index] = change(values[index])
  end
  return unpack(values, 1, count)
end

local function inward(value)
  return objects[value] or value
end

S.called = {}
S.crashes = {} -- by Class.Method: a function that says why the call would crash the game now

local function guard(class, name, count, has_self)
  local title = class .. "." .. name
  local flags = api.int_flags[title] or {}
  return function(...)
    local given = select("#", ...) - has_self
    local doubtful = not S[class][name] or count and given ~= count or flags[1] or S.crashes[title]
    local blank = doubtful and S.lenient()
    if blank and not S[class][name] then
      return blank(name)
    elseif blank then
      return convert(outward, S[class][name](convert(inward, ...)))
    elseif stubs[title] then
      S.violate(title .. " is a stub in the real game")
    elseif has_self == 1 and (objects[...] or {}).class ~= class then
      S.violate(title .. " was called without its " .. class)
    elseif count and given ~= count then
      S.violate(title .. " takes " .. count .. " arguments, not " .. given)
    elseif not S[class][name] then
      S.violate(title .. " is real, but the stand-in lacks it")
    elseif S.crashes[title] and S.crashes[title]() then
      S.violate(title .. " crashes the game " .. S.crashes[title]())
    end
    for _, position in ipairs(flags) do
      if type((select(position + has_self, ...))) ~= "number" then
        S.violate(title .. " needs 0 or 1 as argument " .. position)
      end
    end
    S.called[title], S.call = true, S.on_landing and { title, convert(inward, ...) }
    return convert(outward, S[class][name](convert(inward, ...)))
  end
end

S.globals = {}

local function declare(class, counts, has_self)
  local functions = {}
  for name, count in pairs(counts) do
    functions[name] = guard(class, name, count ~= true and count or nil, has_self)
  end
  guarded[class] = closed(class, function(name)
    return functions[name]
  end, true)
  local defined = {}
  S[class] = setmetatable({}, {
    __index = defined,
    __newindex = function(_, name, method)
      assert(counts[name], "the real " .. class .. " has no " .. name)
      assert(not defined[name], class .. "." .. name .. " is defined twice")
      defined[name] = method
    end,
  })
  if has_self == 0 then
    S.globals[class] = guarded[class]
  end
end

function S.replace(class, name, method)
  getmetatable(class).__index[name] = method
end

for class, counts in pairs(api.methods) do
  declare(class, counts, (class == "Game" or class == "Map") and 0 or 1)
end
for _, class in ipairs({ "Network", "UI", "Locale", "PreGame", "OptionsManager" }) do
  declare(class, set(api.engine[class]), 0)
end
for _, class in ipairs({ "ContextPtr", "Controls", "UIManager" }) do
  declare(class, set(api.engine[class]), 1)
end

-- Enums count from 0, with NO_ as -1. The API file has no values for GameDefines: see S.defines.
S.defines = {}
for enum, names in pairs(api.enums) do
  local values, known = {}, set(names)
  for index, name in ipairs(names) do
    values[name] = index - (names[1]:find("^NO_") and 2 or 1)
  end
  S[enum] = closed(enum, function(name)
    if enum == "GameDefines" then
      return known[name] and S.defines[name] or nil
    end
    return values[name]
  end)
  S.globals[enum] = S[enum]
end

-- GameInfo. S.rows adds to a table, in which a row's ID is its place; S.info reads it unguarded.
S.info, S.ids = {}, {}
local columns, partial, rows_seen = {}, set(api.partial_tables), {}

function S.rows(name, rows)
  local info = assert(S.info[name], "no table " .. name)
  for _, row in ipairs(rows) do
    for column in pairs(row) do
      assert(columns[name][column], name .. " has no column " .. column)
    end
    local existing = row.Type and columns[name].ID and info[row.Type]
    for column, value in pairs(existing and row or {}) do
      existing[column] = value
    end
    if not existing then
      info.count = (info.count or 0) + 1
      info[info.count - 1] = row
      if columns[name].ID then
        row.ID = info.count - 1
        info[row.Type or row.ID], S.ids[row.Type or ""] = row, row.ID
      elseif row.Type then
        info[row.Type] = row
      end
    end
  end
end

local function row_handle(name, row)
  if row and not rows_seen[row] then
    rows_seen[row] = setmetatable({}, {
      __index = function(_, column)
        if not (columns[name][column] or S.lenient()) then
          S.violate(name .. " has no column " .. tostring(column) .. (partial[name] and "?" or ""))
        end
        return row[column]
      end,
    })
  end
  return row and rows_seen[row]
end

-- The game's scripts filter with SQL, of which this reads the tests for equality.
local function filter(wanted)
  if type(wanted) ~= "string" then
    return wanted or {}
  end
  assert(S.lenient(), "stand-in: filter GameInfo with a table, not SQL")
  local tests = {}
  for column, value in wanted:gmatch("(%w+)%s*=+%s*['\"]([%w_]+)") do
    tests[column] = value
  end
  return tests
end

local tables = {}
function S.declare_table(name, list)
  local info = {}
  columns[name], S.info[name] = set(list), info
  tables[name] = setmetatable({}, {
    __index = function(_, key)
      return key ~= "count" and row_handle(name, info[key]) or nil
    end,
    __call = function(_, wanted)
      local id, tests = -1, filter(wanted)
      return function()
        while id + 1 < (info.count or 0) do
          id = id + 1
          local row, fits = row_handle(name, info[id]), true
          for column, value in pairs(tests) do
            fits = fits and row[column] == value
          end
          if fits then
            return row
          end
        end
      end
    end,
  })
end
for name, list in pairs(api.tables) do
  S.declare_table(name, list)
end
S.globals.GameInfo = closed("GameInfo", function(name)
  return tables[name]
end)
S.globals.GameInfoTypes = S.ids

-- Events. The game's have fixed names; LuaEvents are whatever scripts call them.
local function events(known)
  local made = {}
  return closed("Events", function(name)
    if not made[name] and (not known or known[name]) then
      local listeners = {}
      local function fire(...)
        for _, listener in ipairs(listeners) do
          listener(...)
        end
      end
      made[name] = setmetatable({
        Add = function(listener) table.insert(listeners, listener) end,
        CallImmediate = fire,
      }, { __call = function(_, ...) fire(...) end })
    end
    return made[name]
  end)
end

function S.new_events()
  S.Events, S.LuaEvents = events(set(api.engine.Events)), events()
  S.globals.Events, S.globals.LuaEvents = S.Events, S.LuaEvents
end
