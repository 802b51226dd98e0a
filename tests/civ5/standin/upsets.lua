-- Troubles that strike at random, and a check that no order lands twice. Both wait for S.roughen.
local S = ...

local roll -- a whole number from 1 to its argument

local function pick(list) return list[1] and list[roll(#list)] end

local function near(unit, reach)
  local plot = S.plot(unit.x + roll(2 * reach + 1) - reach - 1, unit.y + roll(2 * reach + 1) - reach - 1)
  local free = plot and not S.Plot.IsWater(plot) and (plot.owner == -1 or plot.owner == S.ME)
  return free and S.Plot.GetNumUnits(plot) == 0 and plot or nil
end

local function walker()
  local unit = pick(S.me().units)
  return unit and not S.Unit.IsTrade(unit) and unit or nil
end

local speeches = 0
local function speech()
  speeches = speeches + 1
  return "Speech " .. speeches
end

local function long_move(stall, find)
  local unit = walker()
  local goal = unit and near(unit, find and 1 or 3)
  if goal then
    S.wake(S.reveal(goal.x, goal.y) and unit)
    unit.goal, unit.activity, unit.stalled = goal.index, S.ActivityTypes.ACTIVITY_MISSION, stall
    goal.find = find
    return true
  end
end

-- Each returns false or nil if it could not strike.
local IN_MY_TURN = {
  { "notice", function() return S.popup("BUTTONPOPUP_NEW_ERA", { Data1 = roll(4) }) or true end },
  { "invisible popup", function()
    return S.invisible_popup("BUTTONPOPUP_TEXT", { Text = "Boo" }) or true
  end },
  { "research popup", function() return S.popup("BUTTONPOPUP_CHOOSETECH", { Data1 = S.ME }) or true end },
  { "greeting", function() return S.speak(S.RIVAL, "DEFAULT_ROOT", speech()) or true end },
  { "long move", long_move },
  { "stalled move", function() return long_move(pick({ "waits", "blocks" })) end },
  { "find on the way", function()
    return long_move(nil, pick({ "ruins", "choice", "leader", "question" }))
  end },
  { "idle units", function()
    for _, unit in ipairs(S.me().units) do
      S.wake(unit)
    end
    return true
  end },
  { "barbarian", function()
    local unit = walker()
    local plot = unit and near(unit, 2)
    S.world.players[S.BARBARIANS].units = {}
    return plot and not S.Plot.IsCity(plot) and S.add_unit(S.BARBARIANS, "UNIT_WARRIOR", plot.x, plot.y)
  end },
}

local IN_THEIR_TURN = {
  { "rival's remark", function() return S.speak(S.ENEMY, "BLANK_DISCUSSION", speech()) or true end },
  { "rival's question", function()
    return S.speak(S.RIVAL, "DISCUSS_WORK_WITH_US", speech(), { "No.", "Yes." }) or true
  end },
  { "rival's offer", function()
    return S.offer(S.RIVAL, function(deal) S.Deal.AddGoldPerTurnTrade(deal, S.RIVAL, roll(5), 30) end) or true
  end },
}

S.struck = {} -- how often, by name

local function strike(troubles)
  local trouble = pick(troubles)
  if trouble[2]() then
    S.struck[trouble[1]] = (S.struck[trouble[1]] or 0) + 1
  end
end

-- A unit may rightly be moved, woken and skipped again in a turn. Ending one has its own check.
local function repeatable(call)
  local message, what = call:match("^Game.SelectionListGameNetMessage (%d+) (%d+)")
  local Messages, Missions, Commands = S.GameMessageTypes, S.MissionTypes, S.CommandTypes
  local harmless = {
    [Messages.GAMEMESSAGE_PUSH_MISSION] = { [Missions.MISSION_SKIP] = 1, [Missions.MISSION_MOVE_TO] = 1 },
    [Messages.GAMEMESSAGE_DO_COMMAND] = { [Commands.COMMAND_WAKE] = 1, [Commands.COMMAND_CANCEL_ALL] = 1 },
  }
  return call:find("^Game.DoControl") or message and harmless[tonumber(message)][tonumber(what)]
end

-- The record is part of the world, so loading a save takes back what came after it.
local function land(call)
  local world = S.world
  world.landed = world.landed and world.landed.turn == world.turn and world.landed or { turn = world.turn }
  if world.landed[call] and not repeatable(call) then
    table.insert(S.violations, "in turn " .. world.turn .. " this landed twice: " .. call)
  end
  world.landed[call], S.landed = true, (S.landed or 0) + 1
end

function S.roughen(random)
  roll, S.on_landing = random, land
  table.insert(S.on_my_turn, function()
    S.delay, S.slow_selection = roll(8) - 1, roll(3) == 1
    for _ = 1, roll(3) do
      strike(IN_MY_TURN)
    end
  end)
  table.insert(S.on_ai_turn, function()
    return roll(3) == 1 and strike(IN_THEIR_TURN)
  end)
end
