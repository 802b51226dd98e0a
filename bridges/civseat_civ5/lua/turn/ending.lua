-- Ending my turn. The game's message names no turn, and is dropped without a word. After it the
-- game makes the queued moves, and hands the turn back if one needs me.
local Bridge = ...

-- In calls of finish, which come ever less often: the last is about three seconds after the first.
local SETTLED, NUDGE_FROM, FORCE_FROM, RESEND_AFTER, PATIENCE = 3, 7, 12, 12, 32

-- { turn, calls, due, skips (by unit: false until its skip is sent), sent, taken, nudged }
local attempt

function Bridge.blocked_by(name)
  return Bridge.me():GetEndTurnBlockingType() == EndTurnBlockingTypes["ENDTURN_BLOCKING_" .. name]
end

function Bridge.saves_policies()
  return Game.IsOption(GameOptionTypes.GAMEOPTION_POLICY_SAVING)
end

function Bridge.turn.tend()
  Bridge.close_screens()
end

local function stop(news)
  attempt = nil
  if news then
    Bridge.tell(news)
  end
  return true
end

local function fail(reason)
  return stop("The turn did not end: " .. reason)
end

local function idle_units()
  return Bridge.map(Bridge.my_units(), function(unit)
    return Bridge.unit_is_idle(unit) and unit or nil
  end)
end

local function stacked()
  for unit in Bridge.each(idle_units()) do
    if not Bridge.can_start(unit, MissionTypes.MISSION_SKIP) then
      return Bridge.unit_at(unit) .. " shares its plot and must move"
    end
  end
end

-- What has come to need me since the attempt began.
local function new_needs()
  local needs = Bridge.map(Bridge.facts.questions(), function(question)
    return question.text
  end)
  for unit in Bridge.each(Bridge.my_units()) do
    -- Not yet idle while its last step plays out.
    local stopped = unit:MovesLeft() > 0 and not Bridge.unit_doing(unit)
    if (Bridge.unit_is_idle(unit) or stopped and attempt.sent) and attempt.skips[unit:GetID()] == nil then
      needs[#needs + 1] = Bridge.unit_at(unit) .. " stopped with moves left"
    end
  end
  return needs[1] and table.concat(needs, "; ")
end

local function obstacle()
  local me, screen = Bridge.me(), Bridge.open_screens("")[1]
  for index = 0, me:GetNumNotifications() - 1 do
    if me:GetNotificationIndex(index) == me:GetEndTurnBlockingNotificationIndex() then
      return "the game waits for this: " .. Bridge.text(me:GetNotificationStr(index))
    end
  end
  if screen then
    return "a person must close " .. screen.name .. " in the game's window"
  elseif me:GetEndTurnBlockingType() ~= -1 and not Bridge.blocked_by("UNITS") then
    return "the game waits for a choice that its end turn button names"
  end
  return "the game ignored the order; finish again, or look at its window"
end

local function in_motion()
  for unit in Bridge.each(Bridge.my_units()) do
    if unit:IsBusy() then
      return true
    end
  end
  return Game.IsProcessingMessages()
end

-- Forcing the end would excuse only one of them. A unit on a long move is not idle, and keeps it.
local function skip(idle)
  for unit in Bridge.each(idle) do
    if not attempt.skips[unit:GetID()] then
      if not Bridge.passes(Bridge.push_mission, unit, MissionTypes.MISSION_SKIP) then
        return -- its selection shows on a later frame
      end
      attempt.skips[unit:GetID()], attempt.calls = true, 0
    end
  end
end

local function control()
  local free = Bridge.me():GetEndTurnBlockingType() == -1
  if Bridge.blocked_by("CITY_RANGE_ATTACK") or Bridge.blocked_by("POLICY") and Bridge.saves_policies() then
    UI.RemoveNotification(Bridge.me():GetEndTurnBlockingNotificationIndex())
  elseif free and UI.CanEndTurn() then
    return ControlTypes.CONTROL_ENDTURN
  elseif attempt.calls >= FORCE_FROM and (free or Bridge.blocked_by("UNITS")) then
    return ControlTypes.CONTROL_FORCEENDTURN
  end
end

local function send_when_ready()
  local idle = idle_units()
  local blocking = attempt.calls >= NUDGE_FROM and Bridge.blocked_by("UNITS")
  if idle[1] then
    return skip(idle)
  elseif Bridge.restart_stalled(attempt.nudged, blocking) then
    attempt.calls = 0
    return
  end
  local order = attempt.calls >= attempt.due and control()
  if order then
    attempt.due, attempt.sent = attempt.calls + RESEND_AFTER, true
    Bridge.note_long_moves()
    UI.QuickSave()
    Game.DoControl(order)
    attempt.taken = Network.HasSentNetTurnComplete()
  end
end

local function begin(turn)
  attempt = { turn = turn, calls = 0, due = SETTLED, skips = {}, nudged = {} }
  for unit in Bridge.each(idle_units()) do
    attempt.skips[unit:GetID()] = false
  end
end

-- Returns true once the rivals move, or nothing more can be done. args: turn, first, last.
function Bridge.turn.finish(args)
  local clock = Bridge.facts.clock()
  if clock.turn ~= args.turn or clock.game_over or not Bridge.me():IsTurnActive() then
    return stop()
  elseif not clock.my_turn then -- the queued moves are being made
    attempt = attempt or { turn = args.turn, skips = {} }
    attempt.sent, attempt.taken = true, true
    return Bridge.leader_asks()
  elseif args.first then
    begin(args.turn)
  elseif not (attempt and attempt.calls) then
    return stop() -- the game was loaded meanwhile
  end

  local needs, crowded = new_needs(), stacked()
  if needs then
    return attempt.sent and stop("The turn came back: " .. needs) or fail(needs)
  elseif crowded then
    return fail(crowded)
  end
  Bridge.drop_moot_popups()
  if Bridge.unread_choice() then
    return fail("a popup asks something that civseat cannot read; a person must answer it on screen")
  end
  Bridge.close_screens()

  if attempt.taken then -- it came back only to show a notice
    attempt.taken, attempt.calls, attempt.due = nil, 0, SETTLED
  end
  if args.last or attempt.calls >= PATIENCE then
    return fail(obstacle())
  elseif not (in_motion() or Bridge.leader_on_screen()) then
    attempt.calls = attempt.calls + 1
    send_when_ready()
  end
  return false
end

-- A turn can also come back after finish has stopped looking, say once a leader is answered.
table.insert(Bridge.watchers, function()
  if attempt and attempt.taken then
    local clock = Bridge.facts.clock()
    if clock.turn ~= attempt.turn then
      stop()
    elseif clock.my_turn then
      stop("The turn came back: " .. (new_needs() or "a moving unit found something; finish again"))
    end
  end
end)
