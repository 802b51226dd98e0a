-- The installed game's own screen scripts, in place of the made-up ones.
--
-- They call much that the stand-in lacks, so for them alone it answers with a blank. As in the
-- game, an error ends only the handler that it is in.
local S, _, files = ...
local UI = S.UI

S.script_errors = {}

local function protected(handler)
  return function(...)
    local done, problem = pcall(handler, ...)
    S.script_errors[#S.script_errors + 1] = not done and tostring(problem) or nil
  end
end

local function nothing() return 0, 0 end

local function inert(members)
  return setmetatable(members or {}, { __index = function() return nothing end })
end

local Control = inert({
  SetHide = function(self, hidden) self.hidden = hidden end,
  IsHidden = function(self) return rawget(self, "hidden") or false end,
  SetText = function(self, text) self.text = text end,
  GetText = function(self) return rawget(self, "text") or "" end,
  LocalizeAndSetText = function(self, ...) self.text = S.Locale.ConvertTextKey(...) end,
  GetSize = function() return { x = 0, y = 0 } end,
  IsChecked = function() return false end,
})

local function control(hidden)
  return setmetatable({ hidden = hidden }, { __index = Control })
end
Control.GetButton, Control.GetTextControl = function() return control() end, function() return control() end

local function with_any_control(_, _, instance)
  setmetatable(instance, {
    __index = function(_, id)
      instance[id or "?"] = control()
      return instance[id or "?"]
    end,
  })
end
function Control:BuildEntry(_, entry) with_any_control(nil, nil, entry) end
S.ContextPtr.BuildInstanceForControl = with_any_control

function S.ContextPtr:LookUpControl() return control() end
function S.UIManager:GetScreenSizeVal() return 1920, 1080 end
function S.Player:GetLeaderType()
  local civ = S.info.Civilizations[self.civilization].Type
  return S.ids[S.globals.GameInfo.Civilization_Leaders({ CivilizationType = civ })().LeaderheadType]
end
function S.Player:GetUnitByID(id)
  for _, unit in ipairs(self.units) do
    if unit.id == id then
      return unit
    end
  end
end
function S.Player:GetPlayerColors() return { x = 0, y = 0, z = 0 }, { x = 1, y = 1, z = 1 } end
function S.Player:GetExtraBuildingHappinessFromPolicies() return 0 end
function S.Game.GetLeague() return S.Game.GetActiveLeague() end
function S.Map.GetPlotXY(x, y, across, up) return S.plot(x + across, y + up) end
function S.Game.GetAdvisorCounsel() return {} end
function UI.GetHeadSelectedCity() end
S.defines.MAX_CIV_TEAMS = 63
function UI.AddPopup(info) S.Events.SerialEventGameMessagePopup(info) end
S.Locale.Lookup = S.Locale.ConvertTextKey
S.Locale.ToUpper, S.Locale.ToLower, S.Locale.Length = string.upper, string.lower, string.len
function S.Locale.Compare(one, other) return one < other and -1 or one > other and 1 or 0 end
S.Locale.ToNumber = tostring

local LISTS = { "^GetAvailable", "^GetPotential", "OnHold$", "Summary$", "s$" }
local WORDS = { "Name", "Key$", "Description", "String", "Text", "Tool[Tt]ip", "Adjective", "Details$" }

local function blank(name)
  for _, kind in ipairs({ { { "^Is", "^Can", "^Has", "^Was" }, false }, { WORDS, "" } }) do
    for _, pattern in ipairs(kind[1]) do
      if name:find(pattern) then
        return kind[2]
      end
    end
  end
  local counts = name:find("Num") or name:find("Turns") or name:find("Points") or name:find("[su]s$")
  for _, pattern in ipairs(counts and {} or LISTS) do
    if name:find(pattern) then
      return setmetatable({}, { -- an empty list, or an object such as a team's technologies
        __index = function(_, key)
          return type(key) == "string" and function() return blank(key) end or nil
        end,
      })
    end
  end
  return 0
end

-- Whether the nearest caller outside the stand-in is one of the game's scripts.
function S.lenient()
  for level = 2, math.huge do
    local source = (debug.getinfo(level, "S") or { source = "" }).source
    if not (source:find("^=standin/") or source == "=[C]" or source == "=(tail call)") then
      return source:find("^=game/") and blank
    end
  end
end

local function events(source)
  return setmetatable({}, {
    __index = function(_, name)
      local event = source[name]
      return type(event) ~= "table" and inert() or setmetatable({
        Add = function(listener) event.Add(protected(listener)) end,
        Remove = nothing,
        CallImmediate = event.CallImmediate,
      }, getmetatable(event))
    end,
  })
end

local function run(globals, name)
  local text = files.scripts[name:lower():gsub("%.lua$", "")]
  return text and protected(assert(globals.loadstring(text, "=game/" .. name)))()
end

-- The leader screens lie over one another in this order, and the generic popup under any notice.
local PRIORITIES = { LeaderHead = 3, LeaderTrade = 4, LeaderDiscuss = 5, GenericPopup = 0 }

local NOBODY = inert({ IsAlive = function() return false end, IsEverAlive = function() return false end })

local function fill(name, ids, globals)
  globals.Controls = {}
  for id, hidden in pairs(ids) do
    globals.Controls[id] = control(hidden)
  end
  for word in ("Mouse KeyEvents Keys ContentManager SystemUpdateUIType Path Matchmaking"):gmatch("%a+") do
    globals[word] = inert()
  end
  globals.Modding = inert({ GetActivatedModEntryPoints = function() return function() end end })
  globals.DB = inert({ Query = function() return function() end end })
  globals.DB.CreateQuery = function() return globals.DB.Query end
  globals.TTManager = inert({ GetTypeControlTable = with_any_control })
  globals.PopupPriority = setmetatable({}, { __index = function(_, key) return PRIORITIES[key] or 1 end })
  globals.Events, globals.LuaEvents = events(S.Events), events(S.LuaEvents)
  for _, slots in ipairs({ "Players", "Teams" }) do -- the game has one in every slot
    globals[slots] = setmetatable({}, {
      __index = function(_, id) return S.globals[slots][id] or id and id >= 0 and NOBODY or nil end,
    })
  end
  globals.os, globals.print = os, nothing
  function globals.Vector2(x, y) return { x = x, y = y } end
  globals.Vector4, globals.Color = globals.Vector2, globals.Vector2
  function globals.include(file, many)
    for _, each in ipairs(many and files.generic_popups or { file }) do
      run(globals, each)
    end
    return {}
  end
  run(globals, name)
  globals.print = S.printer(name)
end

local set_handler = S.ContextPtr.SetShowHideHandler
S.replace(S.ContextPtr, "SetShowHideHandler", function(context, handler)
  set_handler(context, protected(handler))
end)

for name in pairs(S.screens) do
  S.screens[name] = nil
end
for name, ids in pairs(files.screens) do
  S.screen(name, function(globals) fill(name, ids, globals) end)
end

-- The scripts show and hide the leader screens themselves.
function S.show_leader() end
function UI.SetLeaderHeadRootUp(up) S.world.root_up = up or nil end
function UI.GetLeaderHeadRootUp() return S.world.root_up or false end
S.replace(UI, "RequestLeaveLeader", function()
  S.world.leader_stuck = nil
  if not S.world.root_up then
    S.world.talk = nil
    S.Events.LeavingLeaderViewMode()
  end
end)
