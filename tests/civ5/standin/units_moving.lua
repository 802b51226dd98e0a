-- Moving and fighting. As in the real core, a move attacks, swaps or offers war at its goal.
local S = ...
local Unit, Plot, City, Activity, missions = S.Unit, S.Plot, S.City, S.ActivityTypes, S.missions

S.defines.PLOT_UNIT_LIMIT, S.defines.NUKE_BLAST_RADIUS = 1, 2
S.rows("Features", { { Type = "FEATURE_FOREST", Movement = 2 } })

local function is(unit, name) return unit.type == S.ids["UNIT_" .. name] end
local function flies(unit) return Unit.GetDomainType(unit) == S.DomainTypes.DOMAIN_AIR end
local function sails(unit) return Unit.GetDomainType(unit) == S.DomainTypes.DOMAIN_SEA end
local function at_war(thing) return S.world.teams[S.ME].wars[thing.owner] end
local function away(unit, x, y) return S.distance(unit.x, unit.y, x, y) end

local function enemy_at(plot)
  local found = Plot.GetPlotCity(plot)
  for _, other in ipairs(found and {} or S.on_plot("units", plot)) do
    found = at_war(other) and (not found or Unit.IsCombatUnit(other)) and other or found
  end
  return found and at_war(found) and found or nil
end

local function same_kind(unit, other)
  return not (flies(unit) or Unit.IsTrade(unit) or Unit.IsTrade(other))
    and Unit.IsCombatUnit(unit) == Unit.IsCombatUnit(other)
    and Unit.GetDomainType(unit) == Unit.GetDomainType(other)
end

function Plot:GetNumFriendlyUnitsOfType(unit)
  local count = 0
  for _, other in ipairs(S.on_plot("units", self)) do
    count = count + (same_kind(unit, other) and not at_war(other) and 1 or 0)
  end
  return count
end

for _, name in ipairs({
  "IsImmobile", "IsEmbarked", "IgnoreTerrainCost", "IsHillsDoubleMove", "IsFeatureDoubleMove", "IsNoCapture",
  "IsTerrainDoubleMove", "CanEmbarkOnto", "IsCityAttackOnly", "IsRangeAttackIgnoreLOS",
}) do
  Unit[name] = function() return false end
end
function S.Team:CanEmbark() return false end
function Plot:IsRiverCrossingToPlot() return false end
function Plot:IsImpassable() return self.feature == S.ids.FEATURE_ICE end
function City:GetDamage() return self.damage or 0 end
function City:GetMaxHitPoints() return 200 end
function City:GetStrengthValue() return 800 + 100 * self.population end
function Plot:CanSeePlot(plot) return not plot.screened end

function Unit:CanEnterTerritory(team)
  return team == self.owner or team >= S.MINOR or S.world.teams[self.owner].wars[team] or false
end

function Unit:CanMoveThrough(plot)
  local city = Plot.GetPlotCity(plot)
  local suits = Plot.IsWater(plot) == sails(self) or city ~= nil and city.owner == self.owner
  local barred = enemy_at(plot) and not enemy_at(plot).invisible
  return suits and not plot.mountain and not barred and away(self, plot.x, plot.y) > 0
    and (plot.owner == -1 or Unit.CanEnterTerritory(self, plot.owner))
end

function S.place(unit, x, y)
  unit.x, unit.y = x, y
  S.look_around()
end

local function damage(attack, defence, random)
  S.world.draws = random and (S.world.draws or 0) + 1 or S.world.draws
  return math.floor(30 * attack / math.max(defence, 100))
end

local function strength(thing)
  return thing.class == "City" and City.GetStrengthValue(thing) or Unit.GetBaseCombatStrength(thing) * 100
end

Unit.GetMaxAttackStrength, Unit.GetMaxDefenseStrength = strength, strength
function Unit:GetCombatDamage(attack, defence, _, random) return damage(attack, defence, random) end
function Unit:GetAirStrikeDefenseDamage(_, random) return damage(100, 300, random) end
City.GetAirStrikeDefenseDamage = Unit.GetAirStrikeDefenseDamage
function Unit:GetRangeCombatDamage(unit, city, random)
  return damage(Unit.GetBaseRangedCombatStrength(self) * 100, strength(unit or city), random)
end

function Unit:IsOutOfAttacks() return self.attacked or false end
function Unit:IsCanAttackWithMoveNow() return Unit.IsCombatUnit(self) and Unit.Range(self) == 0 end
function Unit:IsMustSetUpToRangedAttack() return is(self, "CATAPULT") end
function Unit:IsSetUpForRangedAttack() return self.set_up or false end
function S.Game.SetCombatWarned(warned) S.world.combat_warned = warned end

function Unit:CanRangeStrikeAt(x, y)
  local plot, ready = S.plot(x, y), self.set_up or not is(self, "CATAPULT")
  return ready and not self.attacked and away(self, x, y) <= Unit.Range(self) and not plot.screened
    and enemy_at(plot) ~= nil
end

local function hurt(unit, amount)
  unit.damage = unit.damage + amount
  if unit.damage >= 100 then
    S.remove_unit(unit)
  end
end

local function take(city)
  local cities = S.world.players[city.owner].cities
  for index = #cities, 1, -1 do
    if cities[index] == city then
      table.remove(cities, index)
    end
  end
  S.add_city(S.ME, city.name, city.x, city.y, city.population)
end

local function fight(unit, foe, ranged)
  local city = foe.class == "City" and foe or nil
  local dealt = ranged and Unit.GetRangeCombatDamage(unit, not city and foe or nil, city, true)
    or damage(strength(unit), strength(foe), true)
  local won
  unit.moves, unit.attacked = 0, true
  if city then
    local full = City.GetMaxHitPoints(city)
    city.damage = math.min(City.GetDamage(city) + dealt, ranged and full - 1 or full)
    won = city.damage == full
    if won then
      take(city)
    end
  else
    hurt(foe, dealt)
    won = foe.damage >= 100
  end
  hurt(unit, flies(unit) and 10 or ranged and 0 or damage(strength(foe), strength(unit), true))
  if won and not ranged then
    S.place(unit, foe.x, foe.y)
  end
end

local function cost(from, to)
  local rough = to.hills or to.feature == S.ids.FEATURE_FOREST
  return from.route ~= -1 and to.route ~= -1 and 30 or rough and 120 or 60
end

-- The next plot on the cheapest way.
local function next_step(unit, goal)
  local here, queue, costs, onward = Unit.GetPlot(unit), { goal }, { [goal] = 0 }, {}
  for _, plot in ipairs(queue) do
    for direction = 0, 5 do
      local near = S.Map.PlotDirection(plot.x, plot.y, direction)
      local total = near and costs[plot] + cost(near, plot)
      if near and total < math.min(costs[near] or math.huge, costs[here] or math.huge)
        and (near == here or Unit.CanMoveThrough(unit, near)) then
        queue[#queue + 1], costs[near], onward[near] = near, total, plot
      end
    end
  end
  return onward[here]
end

-- A plot's `find` names what the first unit to enter it meets there.
local FINDS = {
  leader = function() S.speak(S.RIVAL, "DEFAULT_ROOT", "Well met.") end,
  question = function() S.speak(S.RIVAL, "DISCUSS_WORK_WITH_US", "Friends?", { "No.", "Yes." }) end,
  ruins = function()
    S.popup("BUTTONPOPUP_GOODY_HUT_REWARD", { Data1 = S.ids.GOODY_GOLD, Data2 = 50 })
    S.reopen_turn()
  end,
  choice = function(unit)
    S.popup("BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD", { Data1 = S.ME, Data2 = unit.id })
    S.reopen_turn()
  end,
}

-- Only on the turn of its order does a move attack.
local function advance(unit, goal, may_attack)
  while unit.moves > 0 and away(unit, goal.x, goal.y) > 0 do
    local plot = next_step(unit, goal)
    if plot == goal and enemy_at(goal) and Unit.IsCombatUnit(unit) and may_attack then
      return fight(unit, enemy_at(goal))
    elseif not plot or not Unit.CanMoveThrough(unit, plot) then
      return
    end
    unit.moves, unit.timer = math.max(0, unit.moves - cost(Unit.GetPlot(unit), plot)), 2
    S.place(unit, plot.x, plot.y)
    local find = plot.find
    plot.find = nil
    if find then
      FINDS[find](unit)
    end
  end
  if away(unit, goal.x, goal.y) > 0 then
    unit.goal, unit.activity = goal.index, Activity.ACTIVITY_MISSION
  end
end

-- A move of several turns goes on once the order to end the turn has come.
function S.go_on(unit)
  local goal = S.world.plots[unit.goal or -1]
  if goal and unit.moves > 0 and not unit.stalled then
    S.wake(unit)
    advance(unit, goal)
  end
end

-- As reported from the real game, a move ordered with no moves left stalls: it "waits" or "blocks".
S.stall = "waits"

local function walk(unit, x, y)
  local goal = S.plot(x, y)
  if flies(unit) then
    return Unit.CanRangeStrikeAt(unit, x, y) and fight(unit, enemy_at(goal), true)
  elseif goal.seen and goal.seen.owner ~= -1 and not Unit.CanEnterTerritory(unit, goal.seen.owner) then
    return S.violate("a move raised the popup that offers war")
  end
  for _, other in ipairs(S.on_plot("units", goal)) do
    if other.owner == unit.owner and same_kind(unit, other) then
      other.x, other.y = unit.x, unit.y
    end
  end
  if unit.moves > 0 then
    return advance(unit, goal, true)
  end
  unit.goal, unit.activity, unit.stalled = goal.index, Activity.ACTIVITY_HOLD, S.stall
end

local function jump(unit, x, y)
  unit.moves = 0
  S.place(unit, x, y)
end

missions.MISSION_MOVE_TO = {
  free = true, can = function(unit, x, y) return away(unit, x, y) > 0 end, run = walk,
}
missions.MISSION_RANGE_ATTACK = {
  can = Unit.CanRangeStrikeAt,
  run = function(unit, x, y) fight(unit, enemy_at(S.plot(x, y)), true) end,
}
missions.MISSION_SET_UP_FOR_RANGED_ATTACK = {
  can = function(unit) return is(unit, "CATAPULT") and not unit.set_up end,
  run = function(unit) unit.set_up, unit.moves = true, math.max(0, unit.moves - 60) end,
}
missions.MISSION_AIR_SWEEP = {
  can = function(unit, x, y)
    return is(unit, "FIGHTER") and away(unit, x, y) <= 8 and S.plot(x, y).visible
  end,
  run = function(unit) unit.moves, unit.attacked = 0, true end,
}

function Unit:GetDropRange() return is(self, "PARATROOPER") and 5 or 0 end
missions.MISSION_PARADROP = {
  can = function(unit, x, y)
    local plot = S.plot(x, y)
    return away(unit, x, y) <= Unit.GetDropRange(unit) and plot.visible and Unit.CanMoveThrough(unit, plot)
      and Plot.GetNumFriendlyUnitsOfType(plot, unit) == 0
  end,
  run = jump,
}

function Unit:CanNuke() return is(self, "ATOMIC_BOMB") end
function Unit:IsNukeVictim(centre, team)
  for _, plot in pairs(team ~= self.owner and S.world.plots or {}) do
    if away(centre, plot.x, plot.y) <= 2 then
      local first = S.on_plot("units", plot)[1]
      if plot.owner == team or first and first.owner == team then
        return true
      end
    end
  end
  return false
end

missions.MISSION_NUKE = {
  can = function(unit, x, y)
    return Unit.CanNuke(unit) and away(unit, x, y) > 0 and away(unit, x, y) <= 10
  end,
  run = function(unit, x, y)
    for _, team in ipairs(S.world.order) do
      if Unit.IsNukeVictim(unit, S.plot(x, y), team) then
        S.set_war(S.ME, team, true)
      end
    end
    for _, victim in ipairs(S.on_plot("units", S.plot(x, y))) do
      hurt(victim, 100)
    end
    S.remove_unit(unit)
  end,
}

local function other_cities(name)
  return function(player, unit)
    local places = {}
    for _, city in ipairs(is(unit, name) and Plot.IsCity(Unit.GetPlot(unit)) and player.cities or {}) do
      places[#places + 1] = away(unit, city.x, city.y) > 0 and { X = city.x, Y = city.y } or nil
    end
    return places
  end
end

S.Player.GetPotentialTradeUnitNewHomeCity = other_cities("CARAVAN")
S.Player.GetPotentialAdmiralNewPort = other_cities("GREAT_ADMIRAL")
function Unit:CargoSpace() return 0 end
missions.MISSION_CHANGE_TRADE_UNIT_HOME_CITY = { can = Unit.IsTrade, run = jump }
missions.MISSION_CHANGE_ADMIRAL_PORT = {
  can = function(unit) return is(unit, "GREAT_ADMIRAL") end, run = jump,
}
missions.MISSION_REBASE = {
  can = function(unit, x, y) return flies(unit) and away(unit, x, y) > 0 and Plot.IsCity(S.plot(x, y)) end,
  run = jump,
}
