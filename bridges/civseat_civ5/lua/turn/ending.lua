-- Ending my turn. The game's message names no turn, and is dropped without a word.
local Bridge = ...

-- In calls of finish, which come ever less often: the last is about three seconds after the first.
local SETTLED, FORCE_FROM, RESEND_AFTER, PATIENCE = 3, 10, 12, 32

local attempt, warned

function Bridge.blocked_by(name)
  return Bridge.me():GetEndTurnBlockingType() == EndTurnBlockingTypes["ENDTURN_BLOCKING_" .. name]
end

function Bridge.saves_policies()
  return Game.IsOption(GameOptionTypes.GAMEOPTION_POLICY_SAVING)
end

function Bridge.turn.tend()
  Bridge.close_screens()
  Bridge.tend_leaders()
end

local function stop(reason)
  attempt = nil
  if reason then
    Bridge.tell("The turn did not end: " .. reason)
  end
  return true
end

-- The game names only the first idle unit's trouble, and forcing the end would pass over the rest.
local function stacked()
  for unit in Bridge.each(Bridge.my_units()) do
    if Bridge.unit_is_idle(unit) and not Bridge.can_start(unit, MissionTypes.MISSION_SKIP) then
      local place = " (" .. unit:GetX() .. "," .. unit:GetY() .. ")"
      return Bridge.unit_name(unit) .. place .. " shares its plot and must move"
    end
  end
end

local function obstacle()
  local me, screen = Bridge.me(), Bridge.open_screens("")[1]
  for index = 0, me:GetNumNotifications() - 1 do
    if me:GetNotificationIndex(index) == me:GetEndTurnBlockingNotificationIndex() then
      return "the game waits for this: " .. Bridge.text(me:GetNotificationStr(index))
    end
  end
  if screen then
    return "close " .. screen.name .. " in the game's window"
  elseif me:GetEndTurnBlockingType() ~= -1 and not Bridge.blocked_by("UNITS") then
    return "the game waits for a choice that its end turn button names"
  end
  return "the game ignored the order; finish again, or look at its window"
end

local function control()
  local me = Bridge.me()
  if Bridge.blocked_by("CITY_RANGE_ATTACK") or Bridge.blocked_by("POLICY") and Bridge.saves_policies() then
    UI.RemoveNotification(me:GetEndTurnBlockingNotificationIndex())
  elseif Bridge.blocked_by("UNITS") then
    return ControlTypes.CONTROL_FORCEENDTURN
  elseif me:GetEndTurnBlockingType() == -1 then
    return UI.CanEndTurn() and ControlTypes.CONTROL_ENDTURN
      or attempt.calls >= FORCE_FROM and ControlTypes.CONTROL_FORCEENDTURN
  end
end

-- Returns true once the turn is over, or nothing more can be done about it.
function Bridge.turn.finish(turn)
  local clock = Bridge.facts.clock()
  if not clock.my_turn or clock.turn ~= turn or Bridge.facts.questions()[1] then
    return stop()
  end
  attempt = attempt and attempt.turn == turn and attempt or { turn = turn, calls = 0, due = SETTLED }
  attempt.calls = attempt.calls + 1

  Bridge.drop_popups() -- no question is open, so what they asked is moot
  for screen in Bridge.each(Bridge.loose_screens()) do
    if Bridge.may_hold_choice(screen) and warned ~= turn then
      warned = turn
      return stop("a popup that civseat cannot read is open. Answer it in the game's window, "
        .. "or finish again to close it unanswered")
    end
  end
  Bridge.close_screens(true)
  Bridge.tend_leaders()

  if attempt.calls >= PATIENCE then
    return stop(stacked() or obstacle())
  elseif attempt.calls >= attempt.due and not Game.IsProcessingMessages() and not Bridge.leader_on_screen() then
    local crowded = stacked()
    if crowded then
      return stop(crowded)
    end
    local order = control()
    if order then
      attempt.due = attempt.calls + RESEND_AFTER
      Game.DoControl(order)
    end
  end
  return false
end
