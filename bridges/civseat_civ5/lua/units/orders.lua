-- How a unit is given an order, and what every order needs first.
local Bridge = ...

local function selected(unit)
  local head = UI.GetHeadSelectedUnit()
  return head and head:GetID() == unit:GetID()
end

-- An order goes to whatever is selected, and a selection may show only on a later frame.
local function send(unit, message, kind, a, b, queued)
  if not selected(unit) then
    UI.SelectUnit(unit)
    if not selected(unit) then
      error({ unsent = true }, 0)
    end
  end
  Game.SelectionListGameNetMessage(message, kind, a or -1, b or -1, 0, false, queued or false)
end

function Bridge.push_mission(unit, mission, a, b, queued)
  send(unit, GameMessageTypes.GAMEMESSAGE_PUSH_MISSION, mission, a, b, queued)
end

function Bridge.do_command(unit, command, a)
  send(unit, GameMessageTypes.GAMEMESSAGE_DO_COMMAND, command, a)
end

function Bridge.can_start(unit, mission, a, b)
  return unit:CanStartMission(mission, a or -1, b or -1, unit:GetPlot(), 0, 0)
end

function Bridge.can_command(unit, command, a)
  return unit:CanDoCommand(command, a or -1, -1, 0, 1)
end

-- The game drops an order to a busy unit.
function Bridge.unit_to_order(id)
  local unit = Bridge.own_unit(id)
  if unit:IsBusy() then
    Bridge.require_no_visitor() -- it stays busy until the leader has gone
    Bridge.busy()
  end
  Bridge.require(not (unit:IsTrade() and unit:IsAutomated()), "it takes no orders until its route ends", "id")
  return unit
end

function Bridge.require_moves(unit)
  if unit:MovesLeft() <= 0 then
    Bridge.refuse("no_moves", { unit = Bridge.unit_name(unit) })
  end
end

-- All of a unit that an order can change, as text.
function Bridge.unit_state(unit)
  local plot = unit:GetPlot()
  return Bridge.to_json({
    Bridge.unit_row(unit), unit:MovesLeft(), unit:GetExperience(), unit:GetSpreadsLeft(),
    plot:IsImprovementPillaged(), plot:IsRoutePillaged(),
  })
end

-- Whether an order has shown and played out; then the unit, if it is still there.
function Bridge.unit_settled(id, before)
  local unit = Bridge.find_unit(id)
  local at_rest = unit and (not unit:IsBusy() or Bridge.leader_asks())
  return not unit or at_rest and Bridge.unit_state(unit) ~= before, unit
end

-- The offers of a verb whose check needs only the unit: none, or what figures makes of the memo.
function Bridge.sole_offer(verb, id, figures)
  Bridge.own_unit(id)
  local check = Bridge.verbs[verb].check
  return Bridge.passes(check, { id = id }) and { figures(check({ id = id })) } or {}
end

-- A memo of my units of one type, from which new_unit tells one that has come since.
function Bridge.roll_call(unit_type)
  local roll = { type = unit_type }
  for unit in Bridge.each(Bridge.my_units()) do
    roll["u" .. unit:GetID()] = unit:GetUnitType() == unit_type or nil
  end
  return roll
end

function Bridge.new_unit(roll)
  for unit in Bridge.each(Bridge.my_units()) do
    if unit:GetUnitType() == roll.type and not roll["u" .. unit:GetID()] then
      return Bridge.unit_row(unit)
    end
  end
end
