-- The move verb.
local Bridge = ...

local function reach(unit)
  local offers = {}
  if Bridge.can_walk(unit) then
    for step in Bridge.each(select(2, Bridge.ways(unit, { turns = 1, within = Bridge.visible }))) do
      if not Bridge.goal_obstacle(unit, step.plot) then
        offers[#offers + 1] = { id = unit:GetID(), x = step.plot:GetX(), y = step.plot:GetY() }
      end
    end
  end
  return offers
end

-- On the turn of the order, the game attacks whatever a soldier finds on its goal.
-- So one that might get to a plot out of sight today goes only as far as can be seen.
local function safe_goal(unit, goal, step)
  if Bridge.visible(goal) or not unit:IsCombatUnit()
    or not Bridge.way_to(unit, goal, { turns = 1, hopeful = true }) then
    return goal
  end
  while step.from and (not Bridge.visible(step.plot) or Bridge.goal_obstacle(unit, step.plot)) do
    step = step.from
  end
  return step.from and step.plot
end

Bridge.verbs.unit_move = {
  offers = function(args)
    return reach(Bridge.own_unit(args.id))
  end,

  check = function(order)
    local unit, goal = Bridge.unit_to_order(order.id), Bridge.plot(order.x, order.y)
    local function no_path(reason, mission)
      local blanks = { unit = Bridge.unit_name(unit), x = order.x, y = order.y, reason = reason }
      local other = { id = order.id, mission = mission, x = order.x, y = order.y }
      local works = mission and Bridge.passes(Bridge.verbs.unit_mission.check, other)
      Bridge.refuse("no_path", blanks, { instead = works and { "unit_mission", other } or nil })
    end
    if Bridge.distance(unit, goal) == 0 then
      no_path(Bridge.reasons.there_already())
    elseif not Bridge.can_walk(unit) then
      no_path(Bridge.reasons.moves_by_rebase(), "rebase")
    end
    local obstacle = Bridge.goal_obstacle(unit, goal)
    if obstacle then
      no_path(obstacle, "attack")
    end
    local step = Bridge.way_to(unit, goal) or no_path("no known way leads there")
    local to = safe_goal(unit, goal, step) or no_path("it is out of sight, and the plots before it are taken")
    local heading = Bridge.distance(unit:LastMissionPlot() or unit, to) == 0
    local waits = heading and unit:MovesLeft() <= 0 -- the same order again would show no change
    return { before = Bridge.unit_state(unit), x = to:GetX(), y = to:GetY(), waits = waits }
  end,

  send = function(order, memo)
    if not memo.waits then
      Bridge.push_mission(Bridge.own_unit(order.id), MissionTypes.MISSION_MOVE_TO, memo.x, memo.y)
    end
  end,

  confirm = function(order, memo)
    local settled, unit = Bridge.unit_settled(order.id, memo.before)
    if not unit then
      return { x = memo.x, y = memo.y, arrived = false, moves = 0, stopped = "the unit is gone" }
    elseif not (settled or memo.waits) then
      return nil
    end
    local goal = Map.GetPlot(order.x, order.y)
    local reply = { x = unit:GetX(), y = unit:GetY(), moves = Bridge.unit_moves(unit) }
    reply.arrived = Bridge.distance(unit, goal) == 0
    if reply.arrived then
      return reply
    end
    local heading = unit:LastMissionPlot() or unit
    if Bridge.distance(heading, unit) > 0 and unit:MovesLeft() > 0 then -- between two steps
      reply.stopped = "a leader waits for your answer; the move goes on after it"
      return Bridge.leader_asks() and reply or nil
    elseif memo.x ~= order.x or memo.y ~= order.y then
      reply.stopped = "the plot was out of sight and might have held an enemy; send the move again"
    elseif Bridge.distance(heading, goal) == 0 then
      local step = Bridge.way_to(unit, goal)
      reply.turns = step and step.turn - 1
    else
      reply.stopped = "its way is blocked, or an enemy came into sight"
    end
    return reply
  end,
}
