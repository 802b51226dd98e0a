-- A city's bombardment.
local Bridge = ...

local Cities = Bridge.cities

-- The game's best defender is never a civilian, which a city can hit all the same.
local function target_at(plot)
  local enemies = Bridge.map(Bridge.units_seen_at(plot), function(unit)
    return Bridge.hostile(unit) and unit or nil
  end)
  local best = enemies[2] and plot:GetBestDefender(-1, Bridge.my_id(), nil, 1, 0, 0)
  return best and Bridge.sees(best) and best or enemies[1]
end

Bridge.verbs.city_strike = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    local plots = Bridge.plots_within(city:Plot(), GameDefines.CITY_ATTACK_RANGE)
    return Bridge.legal("city_strike", args.id, Bridge.map(plots, function(plot)
      local unit = target_at(plot)
      local damage = unit and city:RangeCombatDamage(unit, nil, false)
      return unit and {
        x = plot:GetX(), y = plot:GetY(), target = Bridge.unit_name(unit), hp = unit:GetCurrHitPoints(),
        owner = Bridge.player_name(Players[unit:GetOwner()]),
        damage = damage, kills = Bridge.surely_kills(damage, unit:GetCurrHitPoints()),
      }
    end))
  end,

  check = function(order)
    local city, unit = Bridge.own_city(order.id), target_at(Bridge.plot(order.x, order.y))
    Bridge.require(
      city:CanRangeStrike(), "a city strikes once a turn, unless it resists or is being razed", "id"
    )
    local radius = GameDefines.CITY_ATTACK_RANGE
    local rule = Bridge.reasons.no_strike_target(Bridge.city_name(city), radius, order.x, order.y)
    Bridge.require(unit and city:CanRangeStrikeAt(order.x, order.y), rule)
    return {
      id = unit:GetID(), owner = unit:GetOwner(), target = Bridge.unit_name(unit),
      hp = unit:GetCurrHitPoints(),
    }
  end,

  send = function(order)
    Cities.task(order.id, "TASK_RANGED_ATTACK", order.x, order.y)
  end,

  -- The damage comes after the animation.
  confirm = function(order, memo)
    local city, hp = Bridge.find_city(order.id), 0
    for unit in Bridge.each(Bridge.units_seen_at(Map.GetPlot(order.x, order.y))) do
      hp = unit:GetID() == memo.id and unit:GetOwner() == memo.owner and unit:GetCurrHitPoints() or hp
    end
    if city and city:HasPerformedRangedStrikeThisTurn() and hp < memo.hp then
      return { target = memo.target, damage = memo.hp - hp, hp = Bridge.nonzero(hp), killed = hp == 0 }
    end
  end,
}
