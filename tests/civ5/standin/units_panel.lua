-- What a unit does on its own plot, its career, and trade routes.
local S = ...
local Unit, Plot, Activity, missions, commands = S.Unit, S.Plot, S.ActivityTypes, S.missions, S.commands

S.defines.MIN_CITY_RANGE = 3
S.rows("Automates", { { Type = "AUTOMATE_BUILD" }, { Type = "AUTOMATE_EXPLORE" } })
S.named("UnitPromotions", "PROMOTION_", "SHOCK_1 DRILL_1 INSTA_HEAL")
S.texts.TXT_KEY_X_SHOCK_1, S.texts.TXT_KEY_X_DRILL_1 = "Shock I", "Drill I"
S.named("Improvements", "IMPROVEMENT_", "FISHING_BOATS")
S.rows("Builds", {
  { Type = "BUILD_FARM", ImprovementType = "IMPROVEMENT_FARM", Time = 600 },
  { Type = "BUILD_ROAD", RouteType = "ROUTE_ROAD", Time = 300 },
  { Type = "BUILD_FISHING_BOATS", ImprovementType = "IMPROVEMENT_FISHING_BOATS", Kill = true },
  { Type = "BUILD_FISHING_BOATS_NO_KILL", ImprovementType = "IMPROVEMENT_FISHING_BOATS" },
  { Type = "BUILD_REMOVE_FOREST" },
})

local function is(unit, name) return unit.type == S.ids["UNIT_" .. name] end
local function earn(gold) S.me().gold = S.me().gold + gold end
local function alone(unit) return Plot.GetNumFriendlyUnitsOfType(Unit.GetPlot(unit), unit) <= 1 end
local function waiting(unit)
  return unit.activity ~= Activity.ACTIVITY_AWAKE and unit.activity ~= Activity.ACTIVITY_MISSION
end

Unit.IsWaiting = waiting
S.fields(Unit, { GetExperience = "xp", GetLevel = "level" })
function Unit:GetSpreadsLeft() return self.spreads or 0 end
function Unit:GetGameTurnCreated() return self.created or 0 end
function Unit:GetReligion() return self.religion or -1 end
function Unit:GetMaxHitPoints() return 100 end

local function standing(name, activity, can)
  missions["MISSION_" .. name] = {
    free = true,
    can = function(unit) return can(unit) and (name == "SKIP" or not waiting(unit)) end,
    run = function(unit) unit.activity = Activity["ACTIVITY_" .. (unit.moves > 0 and activity or "HOLD")] end,
  }
end
standing("SKIP", "HOLD", alone)
standing("FORTIFY", "SLEEP", function(unit) return Unit.IsEverFortifyable(unit) and alone(unit) end)
standing("HEAL", "HEAL", function(unit) return unit.damage > 0 end)
standing("AIRPATROL", "INTERCEPT", function(unit) return is(unit, "FIGHTER") end)
standing("SLEEP", "SLEEP", function(unit) return not Unit.IsEverFortifyable(unit) and alone(unit) end)

for name, used in pairs({
  SPACESHIP = "SS_BOOSTER", DISCOVER = "SCIENTIST", HURRY = "ENGINEER", TRADE = "MERCHANT",
  GOLDEN_AGE = "ARTIST", REMOVE_HERESY = "INQUISITOR", CREATE_GREAT_WORK = "WRITER", GIVE_POLICIES = "WRITER",
  ONE_SHOT_TOURISM = "MUSICIAN", REPAIR_FLEET = "GREAT_ADMIRAL", BUY_CITY_STATE = "VENETIAN_MERCHANT",
}) do
  missions["MISSION_" .. name] = {
    can = function(unit) return is(unit, used) end,
    run = function(unit)
      S.world.used_up_by = name
      earn(name == "TRADE" and 350 or 0)
      S.remove_unit(unit)
    end,
  }
end

for name, amount in pairs({
  GetDiscoverAmount = 400, GetHurryProduction = 330, GetTradeInfluence = 30, GetGoldenAgeTurns = 8,
  GetGivePoliciesCulture = 160, GetBlastTourism = 100,
}) do
  Unit[name] = function() return amount end
end

missions.MISSION_SPREAD_RELIGION = {
  can = function(unit) return Unit.GetSpreadsLeft(unit) > 0 end,
  run = function(unit) unit.spreads, unit.moves = unit.spreads - 1, 0 end,
}
missions.MISSION_SELL_EXOTIC_GOODS = {
  can = function(unit) return is(unit, "PORTUGUESE_NAU") and unit.xp == 0 end,
  run = function(unit) unit.xp = 10; earn(150) end,
}
missions.MISSION_PILLAGE = {
  can = function(unit)
    local plot = Unit.GetPlot(unit)
    return Unit.IsCombatUnit(unit) and plot.improvement ~= -1 and not plot.pillaged and plot.owner ~= S.ME
  end,
  run = function(unit) Unit.GetPlot(unit).pillaged, unit.moves = true, unit.moves - 60; earn(12) end,
}
missions.MISSION_FOUND = {
  can = function(unit)
    for _, player in pairs(S.world.players) do
      for _, city in ipairs(player.cities) do
        if S.distance(unit.x, unit.y, city.x, city.y) <= 3 then
          return false
        end
      end
    end
    return is(unit, "SETTLER")
  end,
  run = function(unit)
    S.remove_unit(unit)
    S.add_city(S.ME, "Heliopolis", unit.x, unit.y, 1)
    S.look_around()
  end,
}

function Unit:WorkRate() return S.info.Units[self.type].WorkRate or 0 end
function Plot:GetBuildTurnsLeft(build) return S.info.Builds[build].Time / 100 - 1 end
function Unit:CanBuild(plot, id)
  local build = S.info.Builds[id]
  if Plot.IsCity(plot) or plot.improvement == S.ids[build.ImprovementType or "-"] then
    return false
  elseif build.Kill then
    return is(self, "WORKBOAT") and plot.resource == S.ids.RESOURCE_FISH and plot.owner == S.ME
  end
  return is(self, "WORKER") and build.Time ~= nil and (build.RouteType ~= nil or plot.owner == S.ME)
end

missions.MISSION_BUILD = {
  can = function(unit, id) return Unit.CanBuild(unit, Unit.GetPlot(unit), id) end,
  run = function(unit, id)
    unit.build, unit.moves, unit.activity = id, 0, Activity.ACTIVITY_MISSION
    if S.info.Builds[id].ImprovementType and Unit.GetPlot(unit).feature == S.ids.FEATURE_FOREST then
      unit.build, unit.then_build = S.ids.BUILD_REMOVE_FOREST, id -- the removal shows until it ends
    elseif S.info.Builds[id].Kill then
      Unit.GetPlot(unit).improvement = S.ids[S.info.Builds[id].ImprovementType]
      S.remove_unit(unit)
    end
  end,
}

commands.COMMAND_WAKE = { can = function(unit) return not unit.automated and waiting(unit) end, run = S.wake }
commands.COMMAND_CANCEL_ALL = { can = function(unit) return unit.goal or unit.build ~= -1 end, run = S.wake }
commands.COMMAND_STOP_AUTOMATION = { can = Unit.IsAutomated, run = S.wake }
commands.COMMAND_AUTOMATE = {
  can = function(unit, how)
    return how == 0 and is(unit, "WORKER") or how == 1 and Unit.IsCombatUnit(unit)
  end,
  run = function(unit, how) S.wake(unit); unit.automated = how end,
}
commands.COMMAND_DELETE = {
  can = function(unit) return unit.moves > 0 end,
  run = function(unit) earn(Unit.GetPlot(unit).owner == S.ME and 5 or 0); S.remove_unit(unit) end,
}

function Unit:ExperienceNeeded() return 10 * self.level end
function Unit:IsHasPromotion(id) return self.promotions[id] or false end
function Unit:CanPromote(id) return Unit.IsPromotionReady(self) and not self.promotions[id] end
commands.COMMAND_PROMOTION = {
  can = Unit.CanPromote,
  run = function(unit, id)
    unit.level, unit.promotion_ready = unit.level + 1, false
    if id == S.ids.PROMOTION_INSTA_HEAL then
      unit.damage = math.max(0, unit.damage - 50)
    else
      unit.promotions[id] = true
    end
  end,
}

function Unit:GetUpgradeUnitType() return is(self, "WARRIOR") and S.ids.UNIT_SPEARMAN or -1 end
function Unit:UpgradePrice() return 40 end
function Unit:CanUpgradeRightNow(only_visible)
  local now = self.moves > 0 and Unit.GetPlot(self).owner == S.ME and S.me().gold >= 40
  return is(self, "WARRIOR") and (only_visible == 1 or now)
end
commands.COMMAND_UPGRADE = {
  can = function(unit) return Unit.CanUpgradeRightNow(unit, 0) end,
  run = function(unit)
    earn(-40)
    S.remove_unit(unit)
    S.add_unit(S.ME, "UNIT_SPEARMAN", unit.x, unit.y).moves = 0
  end,
}

function S.Player:GetPotentialInternationalTradeRouteDestinations(unit)
  local routes = {}
  for _, id in ipairs(Unit.IsTrade(unit) and S.world.order or {}) do
    for _, city in ipairs(S.world.teams[S.ME].wars[id] and {} or S.world.players[id].cities) do
      if S.plot(city.x, city.y).seen and (city.x ~= unit.x or city.y ~= unit.y) then
        local yields = {}
        for index = 1, 6 do
          yields[index] = { Mine = 0, Theirs = 0 }
        end
        local home = id == S.ME
        yields[home and 1 or 3] = home and { Mine = 0, Theirs = 300 } or { Mine = 450, Theirs = 100 }
        local cargo = home and 1 or 0
        table.insert(routes, { X = city.x, Y = city.y, TradeConnectionType = cargo, Yields = yields })
      end
    end
  end
  return routes
end

function S.add_route(from, to, cargo)
  local player = S.world.players[from.owner]
  player.routes = player.routes or {}
  table.insert(player.routes, { from = from, to = to, cargo = cargo })
end

function S.Player:GetTradeRoutes()
  local rows = {}
  for index, route in ipairs(self.routes or {}) do
    rows[index] = {
      Domain = S.DomainTypes.DOMAIN_LAND, TurnsLeft = 30, FromScience = 0, ToScience = 0,
      FromID = route.from.owner, FromCity = S.outward(route.from), FromCityName = route.from.name,
      ToID = route.to.owner, ToCity = S.outward(route.to), ToCityName = route.to.name,
      FromGPT = route.cargo == 0 and 450 or 0, ToGPT = route.cargo == 0 and 100 or 0,
      ToFood = route.cargo == 1 and 300 or 0, ToProduction = route.cargo == 2 and 300 or 0,
    }
  end
  return rows
end

missions.MISSION_ESTABLISH_TRADE_ROUTE = {
  can = Unit.IsTrade,
  run = function(unit, index, cargo)
    local from, to = Plot.GetPlotCity(Unit.GetPlot(unit)), Plot.GetPlotCity(S.world.plots[index])
    S.remove_unit(unit)
    S.add_unit(S.ME, "UNIT_CARAVAN", unit.x, unit.y).automated = 2
    S.add_route(from, to, cargo)
  end,
}
missions.MISSION_PLUNDER_TRADE_ROUTE = {
  can = function(unit) return Unit.IsCombatUnit(unit) and Unit.GetPlot(unit).enemy_caravan end,
  run = function(unit) Unit.GetPlot(unit).enemy_caravan = nil; earn(100) end,
}

-- Asleep, so that only the warrior holds up the turn.
table.insert(S.setups, function()
  for _, name in ipairs({ "ARCHER", "SETTLER", "CARAVAN", "WORKER" }) do
    S.add_unit(S.ME, "UNIT_" .. name, 5, name == "WORKER" and 7 or 6).activity = Activity.ACTIVITY_SLEEP
  end
  S.plot(5, 7).enemy_caravan = true
end)
