-- How a unit is given an order, and what every order needs first.
local Seat = ...

local function send(unit, message, kind, a, b)
  UI.SelectUnit(unit)
  local head = UI.GetHeadSelectedUnit()
  assert(head and head:GetID() == unit:GetID(), "the game did not select the unit")
  Game.SelectionListGameNetMessage(message, kind, a or -1, b or -1, 0, false, false)
end

function Seat.push_mission(unit, mission, a, b)
  send(unit, GameMessageTypes.GAMEMESSAGE_PUSH_MISSION, mission, a, b)
end

function Seat.do_command(unit, command, a)
  send(unit, GameMessageTypes.GAMEMESSAGE_DO_COMMAND, command, a)
end

function Seat.can_start(unit, mission, a, b)
  return unit:CanStartMission(mission, a or -1, b or -1, unit:GetPlot(), 0, 0)
end

function Seat.can_command(unit, command, a)
  return unit:CanDoCommand(command, a or -1, -1, 0, 1)
end

-- The game drops an order to a busy unit.
function Seat.unit_to_order(id)
  local unit = Seat.own_unit(id)
  if unit:IsBusy() then
    Seat.busy()
  end
  Seat.require(not (unit:IsTrade() and unit:IsAutomated()), "it takes no orders until its route ends", "id")
  return unit
end

function Seat.require_moves(unit)
  if unit:MovesLeft() <= 0 then
    Seat.refuse("no_moves", { unit = Seat.unit_name(unit) })
  end
end
