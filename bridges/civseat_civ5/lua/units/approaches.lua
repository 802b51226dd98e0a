-- The enemies in sight, and the attacks that a unit can make on them this turn if it moves first.
local Bridge = ...

local function hostile_cities()
  return Bridge.map(Bridge.known_cities(), function(city)
    return Bridge.visible(city:Plot()) and Bridge.hostile(city) and city or nil
  end)
end

function Bridge.facts.enemy_cities()
  return Bridge.map(hostile_cities(), function(city)
    return {
      type = Bridge.city_name(city), owner = Bridge.player_name(Players[city:GetOwner()]),
      x = city:GetX(), y = city:GetY(), city = true, hostile = true, reach = GameDefines.CITY_ATTACK_RANGE,
      hp = city:GetMaxHitPoints() - city:GetDamage(), strength = math.floor(city:GetStrengthValue() / 100),
    }
  end)
end

function Bridge.enemy_plots()
  local plots, listed = {}, {}
  local function add(plot)
    plots[#plots + 1] = not listed[plot:GetPlotIndex()] and plot or nil
    listed[plot:GetPlotIndex()] = true
  end
  for city in Bridge.each(hostile_cities()) do
    add(city:Plot())
  end
  for other in Bridge.each(Bridge.foreign_units()) do
    if Bridge.hostile(other) then
      add(other:GetPlot())
    end
  end
  return plots
end

-- Those that it might reach, if roads halve its steps.
function Bridge.targets_near(unit, plots)
  local fights = unit:MovesLeft() > 0 and (unit:IsCombatUnit() or Bridge.flies(unit))
  local reach = fights and math.max(unit:Range(), 1) + 2 * Bridge.unit_moves(unit) or -1
  return Bridge.map(plots, function(plot)
    return Bridge.distance(unit, plot) <= reach and plot or nil
  end)
end

function Bridge.approaches(unit)
  local found, walks = {}, unit:IsCombatUnit() and Bridge.can_walk(unit)
  local targets = Bridge.map(walks and Bridge.targets_near(unit, Bridge.enemy_plots()) or {}, function(plot)
    return not Bridge.passes(Bridge.plan_attack, unit, plot) and plot or nil
  end)
  local steps = targets[1] and select(2, Bridge.ways(unit, { turns = 1, within = Bridge.visible })) or {}
  for step in Bridge.each(steps) do
    local stands = step.left > 0 and step.plot:IsWater() == Bridge.sails(unit)
    for plot in Bridge.each(stands and not Bridge.goal_obstacle(unit, step.plot) and targets or {}) do
      if Bridge.passes(Bridge.plan_attack, unit, plot, step) then
        local row = Bridge.plan_attack(unit, plot, step).figures
        row.x, row.y, row.via = plot:GetX(), plot:GetY(), { x = step.plot:GetX(), y = step.plot:GetY() }
        found[#found + 1] = row
      end
    end
  end
  return found
end
