-- A city's bombardment.
local Seat = ...

local Cities = Seat.cities

-- The game's best defender is never a civilian, which a city can hit all the same.
local function target_at(plot)
  local enemies = Seat.map(Seat.units_seen_at(plot), function(unit)
    return Seat.hostile(unit) and unit or nil
  end)
  local best = enemies[2] and plot:GetBestDefender(-1, Seat.my_id(), nil, 1, 0, 0)
  return best and Seat.sees(best) and best or enemies[1]
end

Seat.verbs.city_strike = {
  offers = function(args)
    local city = Seat.own_city(args.id)
    local plots = Seat.plots_within(city:Plot(), GameDefines.CITY_ATTACK_RANGE)
    return Seat.legal("city_strike", args.id, Seat.map(plots, function(plot)
      local unit = target_at(plot)
      return unit and {
        x = plot:GetX(), y = plot:GetY(), target = Seat.unit_name(unit), hp = unit:GetCurrHitPoints(),
        owner = Seat.player_name(Players[unit:GetOwner()]), damage = city:RangeCombatDamage(unit, nil, false),
      }
    end))
  end,

  check = function(order)
    local city, unit = Seat.own_city(order.id), target_at(Seat.plot(order.x, order.y))
    Seat.require(
      city:CanRangeStrike(), "a city strikes once a turn, unless it resists or is being razed", "id"
    )
    Seat.require(unit, "no enemy unit is in sight on that plot", "x")
    local rule = "a city strikes within " .. GameDefines.CITY_ATTACK_RANGE .. " plots, and not into a city"
    Seat.require(city:CanRangeStrikeAt(order.x, order.y), rule, "x")
    return {
      id = unit:GetID(), owner = unit:GetOwner(), target = Seat.unit_name(unit),
      hp = unit:GetCurrHitPoints(),
    }
  end,

  send = function(order)
    Cities.task(order.id, "TASK_RANGED_ATTACK", order.x, order.y)
  end,

  -- The damage comes after the animation.
  confirm = function(order, memo)
    local city, hp = Seat.find_city(order.id), 0
    for unit in Seat.each(Seat.units_seen_at(Map.GetPlot(order.x, order.y))) do
      hp = unit:GetID() == memo.id and unit:GetOwner() == memo.owner and unit:GetCurrHitPoints() or hp
    end
    if city and city:HasPerformedRangedStrikeThisTurn() and hp < memo.hp then
      return { target = memo.target, damage = memo.hp - hp, hp = Seat.nonzero(hp), killed = hp == 0 }
    end
  end,
}
