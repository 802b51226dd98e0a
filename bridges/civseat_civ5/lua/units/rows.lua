-- The seat's units, and the others that it can see.
local Bridge = ...

function Bridge.unit_kind(unit)
  return GameInfo.Units[unit:GetUnitType()]
end

function Bridge.unit_name(unit)
  return Bridge.name(Bridge.unit_kind(unit))
end

function Bridge.unit_at(unit)
  return Bridge.unit_name(unit) .. " (" .. unit:GetX() .. "," .. unit:GetY() .. ")"
end

function Bridge.flies(unit)
  return unit:GetDomainType() == DomainTypes.DOMAIN_AIR
end

function Bridge.sails(unit)
  return unit:GetDomainType() == DomainTypes.DOMAIN_SEA
end

function Bridge.can_walk(unit)
  return not (Bridge.flies(unit) or unit:IsTrade() or unit:IsImmobile())
end

function Bridge.hp_if_wounded(unit)
  return unit:GetDamage() > 0 and unit:GetCurrHitPoints() or nil
end

function Bridge.unit_is_idle(unit)
  return unit:IsReadyToMove()
end

function Bridge.can_promote(unit)
  return unit:IsPromotionReady()
end

function Bridge.unit_moves(unit)
  return Bridge.tidy(unit:MovesLeft() / GameDefines.MOVE_DENOMINATOR)
end

-- Where a move of several turns leads.
function Bridge.unit_goal(unit)
  local goal = unit:LastMissionPlot()
  return goal and Bridge.distance(unit, goal) > 0 and goal or nil
end

local function work_key(unit)
  return unit:GetPlot():GetPlotIndex() .. ":" .. unit:GetBuildType() .. ":"
end

-- While a build clears a forest, a jungle or a marsh, the game names only the clearing.
function Bridge.note_build(unit, build)
  Bridge.remember("build" .. unit:GetID(), work_key(unit) .. build)
end

function Bridge.unit_build(unit)
  local key, build = (Bridge.recall("build" .. unit:GetID()) or ""):match("^(.*:)(%d+)$")
  return key and key == work_key(unit) and tonumber(build) or unit:GetBuildType()
end

-- Its standing order.
function Bridge.unit_doing(unit)
  local activity, build, goal = unit:GetActivityType(), Bridge.unit_build(unit), Bridge.unit_goal(unit)
  if unit:IsAutomated() then
    return unit:IsTrade() and "trade_route" or unit:IsCombatUnit() and "explore" or "automate"
  elseif build ~= -1 then
    return "build " .. Bridge.build_name(GameInfo.Builds[build])
  elseif activity == ActivityTypes.ACTIVITY_SLEEP then
    return unit:IsEverFortifyable() and "fortify" or "sleep"
  elseif goal then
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
  local hp = Bridge.hp_if_wounded(unit)
  return { type = Bridge.unit_name(unit), x = unit:GetX(), y = unit:GetY(), hp = hp }
end

function Bridge.unit_row(unit)
  local row = placed(unit)
  row.id, row.moves, row.doing = unit:GetID(), Bridge.unit_moves(unit), Bridge.unit_doing(unit)
  row.idle = Bridge.unit_is_idle(unit) or nil
  return row
end

function Bridge.facts.units()
  return Bridge.map(Bridge.my_units(), Bridge.unit_row)
end

function Bridge.facts.sight()
  return Bridge.map(Bridge.foreign_units(), function(unit)
    local row, owner, kind = placed(unit), Players[unit:GetOwner()], Bridge.unit_kind(unit)
    row.owner, row.hostile = Bridge.player_name(owner), Bridge.at_war(owner) or nil
    row.strength = Bridge.nonzero(unit:GetBaseCombatStrength())
    row.ranged = Bridge.nonzero(unit:GetBaseRangedCombatStrength())
    if row.strength or row.ranged then
      local steps = kind.Domain == "DOMAIN_AIR" and 1 or unit:MaxMoves() / GameDefines.MOVE_DENOMINATOR
      row.reach = math.ceil(steps) + (row.ranged and unit:Range() - 1 or 0)
    end
    return row
  end)
end
