-- Ending my turn. The game's message names no turn, and is dropped without a word.
local Seat = ...

-- In calls of finish, which come ever less often: the last is about three seconds after the first.
local SETTLED, FORCE_FROM, RESEND_AFTER, PATIENCE = 3, 10, 12, 32

local attempt, warned

function Seat.blocked_by(name)
  return Seat.me():GetEndTurnBlockingType() == EndTurnBlockingTypes["ENDTURN_BLOCKING_" .. name]
end

function Seat.saves_policies()
  return Game.IsOption(GameOptionTypes.GAMEOPTION_POLICY_SAVING)
end

function Seat.turn.tend()
  Seat.close_screens()
  Seat.tend_leaders()
end

local function stop(reason)
  attempt = nil
  if reason then
    Seat.tell("The turn did not end: " .. reason)
  end
  return true
end

-- The game names only the first idle unit's trouble, and forcing the end would pass over the rest.
local function stacked()
  for unit in Seat.each(Seat.my_units()) do
    if Seat.unit_is_idle(unit) and not Seat.can_start(unit, MissionTypes.MISSION_SKIP) then
      local place = " (" .. unit:GetX() .. "," .. unit:GetY() .. ")"
      return Seat.unit_name(unit) .. place .. " shares its plot and must move"
    end
  end
end

local function obstacle()
  local me, screen = Seat.me(), Seat.open_screens("")[1]
  for index = 0, me:GetNumNotifications() - 1 do
    if me:GetNotificationIndex(index) == me:GetEndTurnBlockingNotificationIndex() then
      return "the game waits for this: " .. Seat.text(me:GetNotificationStr(index))
    end
  end
  if screen then
    return "close " .. screen.name .. " in the game's window"
  elseif me:GetEndTurnBlockingType() ~= -1 and not Seat.blocked_by("UNITS") then
    return "the game waits for a choice that its end turn button names"
  end
  return "the game ignored the order; finish again, or look at its window"
end

local function control()
  local me = Seat.me()
  if Seat.blocked_by("CITY_RANGE_ATTACK") or Seat.blocked_by("POLICY") and Seat.saves_policies() then
    UI.RemoveNotification(me:GetEndTurnBlockingNotificationIndex())
  elseif Seat.blocked_by("UNITS") then
    return ControlTypes.CONTROL_FORCEENDTURN
  elseif me:GetEndTurnBlockingType() == -1 then
    return UI.CanEndTurn() and ControlTypes.CONTROL_ENDTURN
      or attempt.calls >= FORCE_FROM and ControlTypes.CONTROL_FORCEENDTURN
  end
end

-- Returns true once the turn is over, or nothing more can be done about it.
function Seat.turn.finish(turn)
  local clock = Seat.facts.clock()
  if not clock.my_turn or clock.turn ~= turn or Seat.facts.questions()[1] then
    return stop()
  end
  attempt = attempt and attempt.turn == turn and attempt or { turn = turn, calls = 0, due = SETTLED }
  attempt.calls = attempt.calls + 1

  Seat.drop_popups() -- no question is open, so what they asked is moot
  for screen in Seat.each(Seat.loose_screens()) do
    if Seat.may_hold_choice(screen) and warned ~= turn then
      warned = turn
      return stop("a popup that civseat cannot read is open. Answer it in the game's window, "
        .. "or finish again to close it unanswered")
    end
  end
  Seat.close_screens(true)
  Seat.tend_leaders()

  if attempt.calls >= PATIENCE then
    return stop(stacked() or obstacle())
  elseif attempt.calls >= attempt.due and not Game.IsProcessingMessages() and not Seat.leader_on_screen() then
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
