-- What the overview screens tell of the other civilizations.
local Bridge = ...

local function placed(entry, city)
  entry.city = Bridge.name_if_found(city)
  if entry.city then
    entry.x, entry.y = city:GetX(), city:GetY()
  end
  return entry
end

-- In the units of the demographics screen.
function Bridge.facts.demographic_figures()
  return Bridge.map(Bridge.majors(), function(player)
    local team = Teams[player:GetTeam()]
    local known, all = Bridge.known_techs(team)
    return {
      civ = Bridge.name_if_met(player),
      mine = player:GetID() == Bridge.my_id(),
      population = player:GetRealPopulation(),
      food = player:CalculateTotalYield(YieldTypes.YIELD_FOOD),
      production = player:CalculateTotalYield(YieldTypes.YIELD_PRODUCTION),
      gold = player:CalculateGrossGold(),
      land = player:GetNumPlots() * 10000,
      military = math.floor(math.sqrt(player:GetMilitaryMight()) * 2000),
      approval = math.max(0, math.min(100, 60 + 3 * player:GetExcessHappiness())),
      literacy = team:IsHasTech(GameInfoTypes.TECH_WRITING) and math.floor(100 * #known / all) or 0,
    }
  end)
end

function Bridge.facts.built_wonders()
  local cities, wonders = Bridge.all_cities(), {}
  for building in GameInfo.Buildings() do
    local class = building.BuildingClass and GameInfo.BuildingClasses[building.BuildingClass]
    for city in Bridge.each(class and (class.MaxGlobalInstances or 0) > 0 and cities or {}) do
      if city:IsHasBuilding(building.ID) then
        local owner = city:GetOwner()
        local wonder = { wonder = Bridge.name(building), owner = Bridge.name_if_met(Players[owner]) }
        -- The game lists a rival's wonders by civilization only.
        wonders[#wonders + 1] = owner == Bridge.my_id() and placed(wonder, city) or wonder
      end
    end
  end
  return wonders
end

function Bridge.facts.screen_domination()
  local everyone, firsts = Bridge.majors(true), {}
  for city in Bridge.each(Bridge.all_cities()) do
    if city:IsOriginalMajorCapital() then
      firsts[city:GetOriginalOwner()] = city
    end
  end
  local capitals = Bridge.map(everyone, function(player)
    if Bridge.met(player) then
      local city = firsts[player:GetID()]
      local holder = city and Bridge.player_name(Players[city:GetOwner()])
      return placed({ civ = Bridge.player_name(player), eliminated = not player:IsAlive(), held_by = holder },
        city)
    end
  end)
  return { unmet = Bridge.nonzero(#everyone - #capitals), capitals = capitals }
end

function Bridge.facts.screen_spaceship()
  local needed, ids, apollo = {}, {}, GameInfoTypes.PROJECT_APOLLO_PROGRAM
  for row in GameInfo.Project_VictoryThresholds({ VictoryType = "VICTORY_SPACE_RACE" }) do
    local part = GameInfo.Projects[row.ProjectType]
    needed[Bridge.name(part)], ids[Bridge.name(part)] = row.Threshold, part.ID
  end
  local ships = Bridge.map(Bridge.majors(), function(player)
    local team, parts = Teams[player:GetTeam()], {}
    if apollo and Bridge.met(player) and team:GetProjectCount(apollo) > 0 then
      for name, id in pairs(ids) do
        parts[name] = Bridge.nonzero(team:GetProjectCount(id))
      end
      return { civ = Bridge.player_name(player), parts = parts }
    end
  end)
  return { needed = needed, ships = ships }
end

local function route_yields(route, side)
  local yields = {}
  for name, field in pairs({ gold = "GPT", science = "Science", food = "Food", production = "Production" }) do
    yields[name] = Bridge.nonzero((route[side .. field] or 0) / 100)
  end
  return yields
end

local function running_route(route)
  local mine, theirs = "From", "To"
  if route.FromID ~= Bridge.my_id() then
    mine, theirs = theirs, mine
  end
  local foreign = route.FromID ~= route.ToID
  return {
    origin = Bridge.name_if_found(route.FromCity) or "an unknown city",
    destination = Bridge.name_if_found(route.ToCity) or "an unknown city",
    civ = foreign and Bridge.player_name(Players[route[theirs .. "ID"]]) or nil,
    by_sea = route.Domain == DomainTypes.DOMAIN_SEA,
    turns = route.TurnsLeft >= 0 and route.TurnsLeft or nil,
    mine = route_yields(route, foreign and mine or "To"),
    theirs = foreign and route_yields(route, theirs) or nil,
  }
end

function Bridge.facts.screen_trade_routes()
  local me = Bridge.me()
  return {
    used = me:GetNumInternationalTradeRoutesUsed(),
    available = me:GetNumInternationalTradeRoutesAvailable(),
    routes = Bridge.map(me:GetTradeRoutes(), running_route),
    incoming = Bridge.map(me:GetTradeRoutesToYou(), running_route),
  }
end
