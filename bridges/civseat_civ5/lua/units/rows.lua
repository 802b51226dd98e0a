-- The seat's units, and the others that it can see.
local Seat = ...

function Seat.unit_kind(unit)
  return GameInfo.Units[unit:GetUnitType()]
end

function Seat.unit_name(unit)
  return Seat.name(Seat.unit_kind(unit))
end

function Seat.flies(unit)
  return unit:GetDomainType() == DomainTypes.DOMAIN_AIR
end

function Seat.sails(unit)
  return unit:GetDomainType() == DomainTypes.DOMAIN_SEA
end

function Seat.can_walk(unit)
  return not (Seat.flies(unit) or unit:IsTrade() or unit:IsImmobile())
end

function Seat.hp_if_wounded(unit)
  return unit:GetDamage() > 0 and unit:GetCurrHitPoints() or nil
end

function Seat.unit_is_idle(unit)
  return unit:IsReadyToMove()
end

function Seat.can_promote(unit)
  return unit:IsPromotionReady()
end

function Seat.unit_moves(unit)
  return Seat.tidy(unit:MovesLeft() / GameDefines.MOVE_DENOMINATOR)
end

-- Its standing order.
function Seat.unit_doing(unit)
  local activity, build, goal = unit:GetActivityType(), unit:GetBuildType(), unit:LastMissionPlot()
  if unit:IsAutomated() then
    return unit:IsTrade() and "trade_route" or unit:IsCombatUnit() and "explore" or "automate"
  elseif build ~= -1 then
    return "build " .. Seat.build_name(GameInfo.Builds[build])
  elseif activity == ActivityTypes.ACTIVITY_SLEEP then
    return unit:IsEverFortifyable() and "fortify" or "sleep"
  elseif goal and Seat.distance(unit, goal) > 0 then
    return string.format("move to (%d,%d)", goal:GetX(), goal:GetY())
  end
  return ({
    [ActivityTypes.ACTIVITY_HOLD] = "skip",
    [ActivityTypes.ACTIVITY_HEAL] = "heal",
    [ActivityTypes.ACTIVITY_SENTRY] = "alert",
    [ActivityTypes.ACTIVITY_INTERCEPT] = "intercept",
  })[activity]
end

local function placed(unit)
  local hp = Seat.hp_if_wounded(unit)
  return { type = Seat.unit_name(unit), x = unit:GetX(), y = unit:GetY(), hp = hp }
end

function Seat.unit_row(unit)
  local row = placed(unit)
  row.id, row.moves, row.doing = unit:GetID(), Seat.unit_moves(unit), Seat.unit_doing(unit)
  row.idle = Seat.unit_is_idle(unit) or nil
  return row
end

function Seat.facts.units()
  return Seat.map(Seat.my_units(), Seat.unit_row)
end

function Seat.facts.sight()
  return Seat.map(Seat.foreign_units(), function(unit)
    local row, owner, kind = placed(unit), Players[unit:GetOwner()], Seat.unit_kind(unit)
    row.owner, row.hostile = Seat.player_name(owner), Seat.at_war(owner) or nil
    row.strength = Seat.nonzero(unit:GetBaseCombatStrength())
    row.ranged = Seat.nonzero(unit:GetBaseRangedCombatStrength())
    if row.strength or row.ranged then
      local steps = kind.Domain == "DOMAIN_AIR" and 1 or unit:MaxMoves() / GameDefines.MOVE_DENOMINATOR
      row.reach = math.ceil(steps) + (row.ranged and unit:Range() - 1 or 0)
    end
    return row
  end)
end
