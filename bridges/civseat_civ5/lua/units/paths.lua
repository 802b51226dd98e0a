-- The game has no path test, so ways are found here, from what the seat knows.
local Bridge = ...

function Bridge.known_feature(plot)
  local id = Bridge.visible(plot) and plot:GetFeatureType() or Bridge.revealed(plot)
    and Bridge.last_seen(plot)
  return id and GameInfo.Features[id]
end

function Bridge.border_is_closed(unit, plot)
  local owner = plot:GetRevealedOwner(Bridge.team_id(), false)
  return owner ~= -1 and not unit:CanEnterTerritory(Players[owner]:GetTeam(), 0, 0)
end

-- How many units on a plot in sight take the room that this one needs.
function Bridge.crowd(unit, plot)
  local seen = Bridge.flies(unit) and 0 or #Bridge.units_seen_at(plot) -- the game counts submarines too
  return seen > 0 and math.min(seen, plot:GetNumFriendlyUnitsOfType(unit, false)) or 0
end

local function can_cross(unit, plot)
  if not Bridge.revealed(plot) then
    return true
  end
  local city, water = Bridge.known_city(plot), plot:IsWater()
  if Bridge.border_is_closed(unit, plot) or city and city:GetOwner() ~= Bridge.my_id() then
    return false
  elseif not Bridge.visible(plot) then -- the game's own tests would tell what the fog hides
    local suits = Bridge.sails(unit) == water or water and Bridge.team():CanEmbark()
    return suits and not plot:IsMountain() and not plot:IsImpassable()
  elseif unit:CanMoveThrough(plot) then
    return true
  elseif unit:IsEmbarked() then -- the game tests a landing only from beside the shore
    return not (water or plot:IsMountain() or plot:IsImpassable() or Bridge.target_at(plot))
  end
  return water and unit:CanEmbarkOnto(plot, plot, false) -- of the origin it asks only for a coast
end

-- Why a move may not end on a plot. There the game's move would attack, swap or offer war.
function Bridge.goal_obstacle(unit, plot)
  local city = Bridge.known_city(plot)
  if city and city:GetOwner() ~= Bridge.my_id() then
    return "a foreign city stands there"
  end
  for other in Bridge.each(Bridge.units_seen_at(plot)) do
    if other:GetOwner() ~= Bridge.my_id() then
      return "a foreign unit stands there"
    end
  end
  if Bridge.crowd(unit, plot) >= GameDefines.PLOT_UNIT_LIMIT then
    return "another unit of its kind stands there"
  elseif Bridge.border_is_closed(unit, plot) then
    return "entering that land takes open borders or a war"
  elseif not can_cross(unit, plot) then
    return "it cannot enter that terrain"
  end
end

-- The plots next to a known enemy.
local function watched_plots()
  local watched = {}
  local function watch(enemy, plot)
    if Bridge.hostile(enemy) then
      for near in Bridge.each(Bridge.plots_within(plot, 1)) do
        watched[near:GetPlotIndex()] = true
      end
    end
  end
  for other in Bridge.each(Bridge.foreign_units()) do
    if other:IsCombatUnit() then
      watch(other, other:GetPlot())
    end
  end
  for city in Bridge.each(Bridge.known_cities()) do
    watch(city, city:Plot())
  end
  return watched
end

local function has_route(plot)
  return plot:GetRevealedRouteType(Bridge.team_id(), false) ~= -1
end

local function usable_road(plot)
  local owner = plot:GetRevealedOwner(Bridge.team_id(), false)
  local closed = Bridge.visible(plot) and plot:IsRoutePillaged() or owner ~= -1
    and Bridge.at_war(Players[owner])
  return has_route(plot) and not closed
end

-- In moves. It errs on the slow side.
local function careful_cost(unit)
  local watched = watched_plots()
  return function(from, to)
    if not Bridge.revealed(to) or from:IsWater() ~= to:IsWater() and not Bridge.sails(unit)
      or watched[from:GetPlotIndex()] and watched[to:GetPlotIndex()] then
      return math.huge
    elseif from:IsRiverCrossingToPlot(to) and not unit:IgnoreTerrainCost() then
      return math.huge
    elseif usable_road(from) and usable_road(to) then
      return 0.5
    elseif unit:IgnoreTerrainCost() then
      return 1
    end
    local feature = Bridge.known_feature(to)
    return (feature and feature.Movement or 1) + (to:IsHills() and 1 or 0)
  end
end

-- It errs on the fast side: railroads, and promotions that halve the cost of rough ground.
local function hopeful_cost(unit)
  return function(from, to)
    local feature = Bridge.known_feature(to)
    local doubled = Bridge.revealed(to) and (
      to:IsHills() and unit:IsHillsDoubleMove()
      or feature and unit:IsFeatureDoubleMove(feature.ID)
      or unit:IsTerrainDoubleMove(to:GetTerrainType())
    )
    return has_route(from) and has_route(to) and 0.1 or doubled and 0.5 or 1
  end
end

-- Steps { plot, turn, left, from } by plot index, and as a list. This turn is turn 1.
-- limits may hold turns, goal (a plot at which to stop), within (a test of plots) and hopeful.
function Bridge.ways(unit, limits)
  local cost, whole = (limits.hopeful and hopeful_cost or careful_cost)(unit), GameDefines.MOVE_DENOMINATOR
  local start = { plot = unit:GetPlot(), turn = 1, left = unit:MovesLeft() / whole }
  local steps, found, open = { [start.plot:GetPlotIndex()] = start }, {}, {}
  local queue, turn = { start }, 1
  local function spread(from, left)
    for direction = 0, DirectionTypes.NUM_DIRECTION_TYPES - 1 do
      local plot = Map.PlotDirection(from.plot:GetX(), from.plot:GetY(), direction)
      local index = plot and plot:GetPlotIndex()
      local step = steps[index]
      if plot and open[index] == nil then
        open[index] = (not limits.within or limits.within(plot)) and can_cross(unit, plot) or false
      end
      if open[index] and (not step or step.turn == turn) then
        local after = math.max(0, left - cost(from.plot, plot))
        if not step then
          step = { plot = plot, turn = turn, left = -1 }
          steps[index], found[#found + 1] = step, step
        end
        if after > step.left then
          step.left, step.from, queue[#queue + 1] = after, from, step
        end
      end
    end
  end
  while queue[1] and turn <= (limits.turns or math.huge) do
    local resting = {}
    for step in Bridge.each(queue) do
      local left = step.turn < turn and unit:MaxMoves() / whole or step.left
      if left > 0 then
        spread(step, left)
      elseif step.turn == turn then
        resting[#resting + 1] = step
      end
    end
    local arrived = limits.goal and steps[limits.goal:GetPlotIndex()]
    queue, turn = arrived and {} or resting, turn + 1
  end
  return steps, found
end

function Bridge.way_to(unit, goal, limits)
  limits = limits or {}
  limits.goal = goal
  return Bridge.ways(unit, limits)[goal:GetPlotIndex()]
end
