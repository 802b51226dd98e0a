-- Every civilization's figures, through the fog, and the seat's horizon. Only for the records.
local Bridge = ...

function Bridge.facts.horizon()
  local plots, team, at = {}, Bridge.team_id(), Map.GetPlotByIndex
  for index = 1, Map.GetNumPlots() do
    local plot = at(index - 1)
    plots[index] = not plot:IsRevealed(team, false) and "0" or plot:IsVisible(team, false) and "2" or "1"
  end
  return { width = (Map.GetGridSize()), plots = table.concat(plots) }
end

local function add(counts, key, wanted)
  counts[key] = (counts[key] or 0) + (wanted and 1 or 0)
end

-- One pass over the map, for everyone.
local function survey(majors)
  local lands = {}
  for player in Bridge.each(majors) do
    lands[player:GetID()] = { team = player:GetTeam(), improved = 0, roads = 0, seen = 0, wonders = 0 }
  end
  for index = 0, Map.GetNumPlots() - 1 do
    local plot = Map.GetPlotByIndex(index)
    local owned, feature = lands[plot:GetOwner()], plot:GetFeatureType()
    if owned then
      local id = plot:GetImprovementType()
      local row = id >= 0 and GameInfo.Improvements[id]
      add(owned, "improved", row and not (row.Goody or row.BarbarianCamp or row.Type:find("CITY_RUINS")))
      add(owned, "roads", plot:GetRouteType() >= 0)
    end
    local wonder = feature >= 0 and GameInfo.Features[feature].NaturalWonder
    for _, land in pairs(lands) do
      if plot:IsRevealed(land.team, false) then
        land.seen, land.wonders = land.seen + 1, land.wonders + (wonder and 1 or 0)
      end
    end
  end
  return lands
end

local function accounts(player)
  return {
    pid = player:GetID(),
    civ = Bridge.text(player:GetCivilizationShortDescription()),
    leader = Bridge.text(player:GetName()),
    era = Bridge.era_name(player:GetCurrentEra()),
    score = player:GetScore(false, false),
    score_cities = player:GetScoreFromCities(),
    score_pop = player:GetScoreFromPopulation(),
    score_land = player:GetScoreFromLand(),
    score_techs = player:GetScoreFromTechs() + player:GetScoreFromFutureTech(),
    score_wonders = player:GetScoreFromWonders(),
    gold = player:GetGold(),
    gold_per_turn = Bridge.tidy(player:CalculateGoldRateTimes100() / 100),
    unit_upkeep = player:CalculateUnitCost() + player:CalculateUnitSupply(),
    building_upkeep = player:GetBuildingGoldMaintenance(),
    route_upkeep = player:GetImprovementGoldMaintenance(),
    deal_gold = player:GetGoldPerTurnFromDiplomacy(),
    science = Bridge.tidy(player:GetScienceTimes100() / 100),
    culture = player:GetTotalJONSCulturePerTurn(),
    culture_stored = player:GetJONSCulture(),
    policy_cost = player:GetNextPolicyCost(),
    faith = player:GetFaith(),
    faith_per_turn = player:GetTotalFaithPerTurn(),
    tourism = player:GetTourism(),
    happiness = player:GetExcessHappiness(),
    happy_luxuries = player:GetHappinessFromResources(),
    unhappy_cities = Bridge.tidy(player:GetUnhappinessFromCityCount(nil, nil) / 100),
    unhappy_pop = Bridge.tidy(player:GetUnhappinessFromCityPopulation(nil, nil) / 100),
    golden_age_turns = player:GetGoldenAgeTurns(),
    golden_age_points = player:GetGoldenAgeProgressMeter(),
    golden_age_cost = player:GetGoldenAgeProgressThreshold(),
    golden_ages = player:GetNumGoldenAges(),
    military = player:GetMilitaryMight(),
    unit_supply = player:GetNumUnitsSupplied(),
    wonders = player:GetNumWorldWonders(),
    great_works = player:GetNumGreatWorks(),
    territory = player:GetNumPlots(),
    spy_count = player:GetNumSpies(),
    caravans = #player:GetTradeRoutes(),
    influential_over = player:GetNumCivsInfluentialOn(),
    delegates = Bridge.delegates(player),
  }
end

local function zeroes(row, names)
  for name in names:gmatch("%S+") do
    row[name] = 0
  end
end

local function add_forces(row, player)
  zeroes(row, "units_military units_civilian units_naval units_air units_wounded")
  row.unit_composition = {}
  for unit in player:Units() do
    if not unit:IsDelayedDeath() then
      add(row, (unit:IsCombatUnit() or Bridge.flies(unit)) and "units_military" or "units_civilian", true)
      add(row, "units_naval", Bridge.sails(unit))
      add(row, "units_air", Bridge.flies(unit))
      add(row, "units_wounded", unit:GetDamage() > 0)
      add(row.unit_composition, Bridge.unit_name(unit), true)
    end
  end
end

local function add_science(row, player, team)
  row.techs, row.research_progress, row.sci_vp = Bridge.known_techs(team), 0, 0
  local tech = player:GetCurrentResearch()
  if tech >= 0 then
    row.current_research = Bridge.name(GameInfo.Technologies[tech])
    row.research_progress, row.research_cost = player:GetResearchProgress(tech), player:GetResearchCost(tech)
  end
  for part in GameInfo.Project_VictoryThresholds({ VictoryType = "VICTORY_SPACE_RACE" }) do
    row.sci_vp = row.sci_vp + team:GetProjectCount(GameInfoTypes[part.ProjectType])
  end
end

local function add_culture(row, player)
  local ideology, open = player:GetLateGamePolicyTree(), Bridge.open_branches(player)
  row.ideology = ideology >= 0 and Bridge.name(GameInfo.PolicyBranchTypes[ideology]) or nil
  row.policies, row.branches_open, row.tenets = {}, #open, 0
  for branch in Bridge.each(open) do
    table.insert(row.policies, branch.branch)
    for name in Bridge.each(branch.adopted) do
      table.insert(row.policies, name)
      add(row, "tenets", branch.branch == row.ideology)
    end
  end
  for branch in GameInfo.PolicyBranchTypes() do
    add(row, "branches_done", player:IsPolicyBranchFinished(branch.ID))
  end
end

-- A religion takes over its founder's pantheon, which the game then forgets.
local function add_faith(row, player)
  local creed = Bridge.creed(player)
  row.pantheon, row.religion_beliefs, row.religion_cities = creed.beliefs and creed.beliefs[1], {}, 0
  if player:HasCreatedReligion() then
    row.religion, row.religion_beliefs = creed.religion, creed.beliefs
    row.religion_cities = Game.GetNumCitiesFollowing(player:GetReligionCreatedByPlayer())
  end
end

local function add_ties(row, player, team)
  zeroes(row, "civs_met minors_met wars friendships minor_allies")
  for other in Bridge.each(Bridge.players()) do
    local met = team:IsHasMet(other:GetTeam())
    if other:IsMinorCiv() then
      add(row, "minors_met", met)
      add(row, "minor_allies", other:GetAlly() == row.pid)
    elseif not other:IsBarbarian() and other:GetID() ~= row.pid then
      add(row, "civs_met", met)
      add(row, "wars", team:IsAtWar(other:GetTeam()))
      add(row, "friendships", player:IsDoF(other:GetID()))
    end
  end
end

local function resources(player, usage)
  local amounts = {}
  for row in GameInfo.Resources() do
    if Game.GetResourceUsageType(row.ID) == ResourceUsageTypes["RESOURCEUSAGE_" .. usage] then
      amounts[Bridge.name(row)] = Bridge.nonzero(player:GetNumResourceAvailable(row.ID, true))
    end
  end
  return amounts
end

local function city_figures(city)
  local seen = Bridge.city_row(city)
  local row = {
    pid = city:GetOwner(), city_id = seen.id, city = seen.name, x = seen.x, y = seen.y, pop = seen.pop,
    producing = seen.producing, grows_in = seen.grows_in, puppet = city:IsPuppet(), specialists = 0,
    defense = math.floor(city:GetStrengthValue() / 100), hp = city:GetMaxHitPoints() - city:GetDamage(),
    buildings = Bridge.map(Bridge.cities.buildings(city), Bridge.name),
  }
  for name in Bridge.each(Bridge.YIELDS) do
    row[name] = seen.yields[name] or 0
  end
  for specialist in GameInfo.Specialists() do
    if specialist.GreatPeopleUnitClass then
      row.specialists = row.specialists + city:GetSpecialistCount(specialist.ID)
    end
  end
  return row
end

local function relation(other)
  local me, id, team, theirs = Bridge.me(), other:GetID(), Bridge.team(), other:GetTeam()
  return {
    state = Bridge.at_war(other) and "WAR"
      or (me:IsDenouncedPlayer(id) or other:IsDenouncedPlayer(me:GetID())) and "DENOUNCED"
      or me:IsDoF(id) and "FRIENDSHIP"
      or "PEACE",
    embassy = team:HasEmbassyAtTeam(theirs),
    open_borders = Teams[theirs]:IsAllowsOpenBordersToTeam(Bridge.team_id()),
    defensive_pact = team:IsDefensivePact(theirs),
    research_agreement = team:IsHasResearchAgreement(theirs),
  }
end

local function seat_figures()
  local me = Bridge.me()
  local routes = { capacity = me:GetNumInternationalTradeRoutesAvailable() }
  local seat = { diplo_states = {}, influence = {}, gp_points = {}, trade_routes = routes }
  for other in Bridge.each(Bridge.acquaintances()) do
    if other:IsMinorCiv() then
      seat.influence[Bridge.player_name(other)] = other:GetMinorCivFriendshipWithMajor(me:GetID())
    else
      seat.diplo_states[Bridge.player_name(other)] = relation(other)
    end
  end
  for pool in Bridge.each(Bridge.facts.screen_great_people().people) do
    seat.gp_points[pool.unit] = Bridge.nonzero(math.max(pool.points, seat.gp_points[pool.unit] or 0))
  end
  zeroes(routes, "active domestic international")
  for route in Bridge.each(me:GetTradeRoutes()) do
    add(routes, "active", true)
    add(routes, route.FromID == route.ToID and "domestic" or "international", true)
  end
  seat.spies = Bridge.map(Bridge.facts.agents(), function(agent)
    return agent.spy
  end)
  return seat
end

function Bridge.facts.statistics()
  local majors, cities = Bridge.majors(), {}
  local lands = survey(majors)
  local players = Bridge.map(majors, function(player)
    local row, land = accounts(player), lands[player:GetID()]
    for part in Bridge.each({ add_forces, add_science, add_culture, add_faith, add_ties }) do
      part(row, player, Teams[land.team])
    end
    row.improvements, row.roads, row.natural_wonders = land.improved, land.roads, land.wonders
    row.exploration_pct, row.capitals_held = math.floor(100 * land.seen / Map.GetNumPlots()), 0
    row.stockpiles, row.luxuries = resources(player, "STRATEGIC"), resources(player, "LUXURY")
    for city in player:Cities() do
      add(row, "capitals_held", city:IsOriginalMajorCapital())
      cities[#cities + 1] = city_figures(city)
    end
    return row
  end)
  return { players = players, cities = cities, seat = seat_figures() }
end
