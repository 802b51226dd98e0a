-- Attacks: what may be hit, the expected damage, and how a fight went.
local Bridge = ...

-- The enemy in sight that would defend a plot, and whether it is a city.
function Bridge.target_at(plot)
  local city, defender = Bridge.visible(plot) and plot:GetPlotCity(), nil
  if city then
    return Bridge.hostile(city) and city or nil, true
  end
  for other in Bridge.each(Bridge.units_seen_at(plot)) do
    if Bridge.hostile(other) and not Bridge.flies(other) and (not defender or other:IsCombatUnit()) then
      defender = other
    end
  end
  return defender, false
end

local function health(target)
  return target:GetMaxHitPoints() - target:GetDamage()
end

local function require_range(unit, plot, range, from)
  local away, name = Bridge.distance(from, plot), Bridge.unit_name(unit)
  local reason = Bridge.reasons.out_of_range(plot:GetX(), plot:GetY(), away, name, "attack", range)
  Bridge.require(away <= range, reason, "x")
end

local function check_shot(unit, plot, step)
  local range, from = unit:Range(), step and step.plot or unit:GetPlot()
  require_range(unit, plot, range, from)
  local sets_up = unit:IsMustSetUpToRangedAttack() and (step ~= nil or not unit:IsSetUpForRangedAttack())
  local clear
  if sets_up then
    local ready = step or Bridge.can_start(unit, MissionTypes.MISSION_SET_UP_FOR_RANGED_ATTACK)
    local moves = step and step.left or Bridge.unit_moves(unit)
    Bridge.require(ready and moves > 1, "it needs a move to set up, and more to fire")
  end
  if sets_up or step then -- until then, the game says no to every plot
    clear = unit:IsRangeAttackIgnoreLOS()
      or from:CanSeePlot(plot, Bridge.team_id(), range, DirectionTypes.NO_DIRECTION)
  else
    clear = unit:CanRangeStrikeAt(plot:GetX(), plot:GetY(), true, true)
  end
  Bridge.require(clear, "it has no line of fire to that plot", "x")
  return sets_up
end

local function check_charge(unit, plot, is_city, seizes, from)
  Bridge.require(seizes or unit:IsCanAttackWithMoveNow(), "it cannot attack from where it stands")
  require_range(unit, plot, 1, from)
  Bridge.require(is_city or seizes or not unit:IsCityAttackOnly(), "it attacks only cities", "x")
  local suits = is_city or plot:IsWater() == Bridge.sails(unit) and not plot:IsMountain()
  Bridge.require(suits, "it cannot attack into that terrain", "x")
  local peaceful = Bridge.border_is_closed(unit, plot)
  for other in Bridge.each(Bridge.units_seen_at(plot)) do
    peaceful = peaceful or not Bridge.hostile(other)
  end
  Bridge.require(not peaceful, "attacking there would start another war", "x")
end

-- A blow rolls 24 to 36 points where the forecast takes 30.
local LOWEST_ROLL, HIGHEST_ROLL = 0.8, 1.2

function Bridge.surely_kills(forecast, hp)
  return math.floor(forecast * LOWEST_ROLL) >= hp or nil
end

-- Every false for "include random" matters: true would draw from the game's random numbers.
local function melee_damage(unit, plot, target, is_city, from)
  local attack = unit:GetMaxAttackStrength(from, plot, not is_city and target or nil)
  local defence = is_city and target:GetStrengthValue() or target:GetMaxDefenseStrength(plot, unit, false)
  local deals = unit:GetCombatDamage(attack, defence, unit:GetDamage(), false, false, is_city)
  if not is_city and target:IsEmbarked() then
    return deals, 0
  end
  local striker = is_city and unit or target
  return deals, striker:GetCombatDamage(defence, attack, target:GetDamage(), false, is_city, false)
end

-- With a step of Bridge.ways, as if the unit had taken it.
function Bridge.plan_attack(unit, plot, step)
  local from = step and step.plot or unit:GetPlot()
  local ranged = unit:GetBaseRangedCombatStrength() > 0
  Bridge.require(ranged or unit:IsCombatUnit(), "it cannot fight")
  Bridge.require(not unit:IsOutOfAttacks(), "it has made all of this turn's attacks")
  local target, is_city = Bridge.target_at(plot)
  Bridge.require(target, "no enemy that I am at war with is in sight there", "x")
  local hp = health(target)
  local figures = { target = (is_city and Bridge.city_name or Bridge.unit_name)(target), target_hp = hp }
  local plan = { type = "MISSION_MOVE_TO", figures = figures }
  plan.foe = { owner = target:GetOwner(), id = target:GetID(), city = is_city }
  local helpless = not is_city and not target:IsCombatUnit() and not plot:IsWater()
  local deals, takes
  if helpless and Bridge.distance(from, plot) == 1 and unit:IsCombatUnit() and not Bridge.sails(unit) then
    check_charge(unit, plot, false, true, from)
    figures.captures = true
    return plan
  elseif ranged then
    plan.sets_up = check_shot(unit, plot, step)
    plan.type = Bridge.flies(unit) and plan.type or "MISSION_RANGE_ATTACK"
    deals = unit:GetRangeCombatDamage(not is_city and target or nil, is_city and target or nil, false)
    deals = is_city and math.min(deals, hp - 1) or deals
    takes = Bridge.flies(unit) and target:GetAirStrikeDefenseDamage(unit, false) or 0
  else
    check_charge(unit, plot, is_city, false, from)
    deals, takes = melee_damage(unit, plot, target, is_city, from)
    figures.captures = is_city and deals >= hp and takes < health(unit) and not unit:IsNoCapture() or nil
  end
  -- An aircraft may be intercepted.
  local survives = takes * HIGHEST_ROLL < health(unit) and not Bridge.flies(unit)
  figures.kills = not is_city and survives and Bridge.surely_kills(deals, hp) or nil
  figures.deals, figures.takes = math.min(deals, hp), Bridge.nonzero(math.min(takes, health(unit)))
  return plan
end

function Bridge.tell_fight(reply, memo, unit)
  local foe, plot, before = memo.foe, Map.GetPlot(memo.a, memo.b), memo.figures.target_hp
  local owner, target = Players[foe.owner], nil
  for other in owner[foe.city and "Cities" or "Units"](owner) do
    if other:GetID() == foe.id and (foe.city or not other:IsDelayedDeath()) then
      target = other
    end
  end
  local left = target and health(target)
  local took = math.max(0, memo.hp - (unit and health(unit) or 0))
  reply.fight = { target = memo.figures.target, dealt = before - (left or 0), took = took, target_hp = left }
  if target then
    reply.fight.outcome = Bridge.distance(target, plot) > 0 and "withdrew" or nil
  elseif foe.city then
    local city = Bridge.known_city(plot)
    reply.fight.outcome = "captured"
    reply.city = city and city:GetOwner() == Bridge.my_id() and Bridge.city_row(city) or nil
  elseif memo.figures.captures then
    reply.fight.outcome, reply.fight.dealt = "captured", 0
  else
    reply.fight.outcome = "killed"
  end
end
