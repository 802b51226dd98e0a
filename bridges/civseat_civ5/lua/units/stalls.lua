-- Moves of several turns that the game fails to go on with. Sending the move again cures them.
local Bridge = ...

local ended_at = {} -- by unit: { turn, way } when I last ended a turn with its move still to make

local function way(unit)
  local goal = Bridge.unit_goal(unit)
  return goal and unit:MovesLeft() > 0 and not unit:IsAutomated()
    and unit:GetPlot():GetPlotIndex() .. ":" .. goal:GetPlotIndex()
end

function Bridge.note_long_moves()
  ended_at = {}
  for unit in Bridge.each(Bridge.my_units()) do
    ended_at[unit:GetID()] = { turn = Game.GetGameTurn(), way = way(unit) }
  end
end

-- Through the verb's own check, since a move that is sent anew attacks what it finds on its goal.
local function restart(unit)
  local goal, move = Bridge.unit_goal(unit), Bridge.verbs.unit_move
  local order = { id = unit:GetID(), x = goal:GetX(), y = goal:GetY() }
  local memo = Bridge.passes(move.check, order) and move.check(order)
  if memo and memo.x == order.x and memo.y == order.y then
    return Bridge.passes(move.send, order, memo)
  end
  Bridge.tell(Bridge.unit_at(unit) .. " has stalled on its " .. Bridge.unit_doing(unit) .. "; order it again")
  return true
end

-- Restarts one that got nowhere last turn, or with blocking, any. Says whether there was one.
function Bridge.restart_stalled(tried, blocking)
  for unit in Bridge.each(Bridge.my_units()) do
    local id, now = unit:GetID(), way(unit)
    local last = ended_at[id]
    local stuck = last and last.turn < Game.GetGameTurn() and last.way == now
    if now and (stuck or blocking) and not tried[id] then
      tried[id] = restart(unit)
      return true
    end
  end
  return false
end
