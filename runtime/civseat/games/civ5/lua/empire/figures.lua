-- The empire's own accounts, and its progress towards great people.
local Seat = ...

function Seat.facts.standing()
  local me = Seat.me()
  local yields = {
    gold = Seat.nonzero(me:CalculateGoldRateTimes100() / 100),
    science = Seat.nonzero(me:GetScienceTimes100() / 100),
    culture = Seat.nonzero(me:GetTotalJONSCulturePerTurn()),
    faith = Seat.nonzero(me:GetTotalFaithPerTurn()),
  }
  return { gold = me:GetGold(), happiness = me:GetExcessHappiness(), yields = yields }
end

local function turns_until(have, need, rate)
  return rate > 0 and math.max(0, math.ceil((need - have) / rate)) or nil
end
Seat.turns_until = turns_until

local function gold_from(me)
  local cities = me:GetGoldFromCitiesMinusTradeRoutesTimes100()
  return {
    Cities = Seat.nonzero(cities / 100),
    ["Trade routes"] = Seat.nonzero((me:GetGoldFromCitiesTimes100() - cities) / 100),
    ["City connections"] = Seat.nonzero(me:GetCityConnectionGoldTimes100() / 100),
    Deals = Seat.nonzero(me:GetGoldPerTurnFromDiplomacy()),
    Religion = Seat.nonzero(me:GetGoldPerTurnFromReligion()),
    Traits = Seat.nonzero(me:GetGoldPerTurnFromTraits()),
    Units = Seat.nonzero(-me:CalculateUnitCost() - me:CalculateUnitSupply()),
    Buildings = Seat.nonzero(-me:GetBuildingGoldMaintenance()),
    Improvements = Seat.nonzero(-me:GetImprovementGoldMaintenance()),
  }
end

local function happiness_from(me)
  local sources = {
    Luxuries = me:GetHappinessFromResources(),
    Cities = me:GetHappinessFromCities() + me:GetExtraHappinessPerCity() * me:GetNumCities(),
    Buildings = me:GetHappinessFromBuildings(),
    Policies = me:GetHappinessFromPolicies(),
    Religion = me:GetHappinessFromReligion(),
    ["Natural wonders"] = me:GetHappinessFromNaturalWonders(),
    ["City-states"] = me:GetHappinessFromMinorCivs(),
    ["World Congress"] = me:GetHappinessFromLeagues(),
    ["City connections"] = me:GetHappinessFromTradeRoutes(),
  }
  local rest, opinion = me:GetHappiness(), me:GetUnhappinessFromPublicOpinion()
  for name, amount in pairs(sources) do
    sources[name], rest = Seat.nonzero(amount), rest - amount
  end
  sources.Difficulty, sources["Public opinion"] = Seat.nonzero(rest), Seat.nonzero(-opinion)
  sources["Cities and citizens"] = Seat.nonzero(me:GetExcessHappiness() - me:GetHappiness() + opinion)
  return sources
end

function Seat.facts.empire(args)
  local me, view = Seat.me(), Seat.facts.standing()
  view.id, view.name, view.leader = me:GetID(), Seat.player_name(me), Seat.text(me:GetName())
  view.era, view.score = Seat.era_name(me:GetCurrentEra()), me:GetScore(false, false)
  view.culture, view.next_policy, view.faith = me:GetJONSCulture(), me:GetNextPolicyCost(), me:GetFaith()
  view.golden_age = Seat.nonzero(me:GetGoldenAgeTurns())
  view.next_golden_age = { have = me:GetGoldenAgeProgressMeter(), need = me:GetGoldenAgeProgressThreshold() }
  view.supply = { have = #Seat.my_units(), need = me:GetNumUnitsSupplied() }
  view.research, view.religion = Seat.current_research(), Seat.creed(me).religion
  view.policies, view.resources = {}, {}
  for branch in Seat.each(Seat.open_branches()) do
    table.insert(view.policies, branch.branch)
    for name in Seat.each(branch.adopted) do
      table.insert(view.policies, name)
    end
  end
  for row in GameInfo.Resources() do
    local counted = Game.GetResourceUsageType(row.ID) ~= ResourceUsageTypes.RESOURCEUSAGE_BONUS
    if counted and (not row.TechReveal or Seat.team():IsHasTech(GameInfoTypes[row.TechReveal])) then
      view.resources[Seat.name(row)] = Seat.nonzero(me:GetNumResourceAvailable(row.ID, true))
    end
  end
  if args.detail == "full" then
    view.gold_from, view.happiness_from = gold_from(me), happiness_from(me)
  end
  return view
end

local function rate_modifier(me, class)
  local golden = me:GetGoldenAgeTurns() > 0 and 1 or 0
  return ({
    UNITCLASS_SCIENTIST = me:GetGreatScientistRateModifier(),
    UNITCLASS_MERCHANT = me:GetGreatMerchantRateModifier(),
    UNITCLASS_ENGINEER = me:GetGreatEngineerRateModifier(),
    UNITCLASS_WRITER = me:GetGreatWriterRateModifier() + golden * me:GetGoldenAgeGreatWriterRateModifier(),
    UNITCLASS_ARTIST = me:GetGreatArtistRateModifier() + golden * me:GetGoldenAgeGreatArtistRateModifier(),
    UNITCLASS_MUSICIAN = me:GetGreatMusicianRateModifier()
      + golden * me:GetGoldenAgeGreatMusicianRateModifier(),
  })[class] or 0
end

local function progress(class, points, need, rate, city)
  local unit = Seat.name(GameInfo.UnitClasses[class])
  local per_turn, turns = Seat.nonzero(math.floor(rate)), turns_until(points, need, rate)
  return { unit = unit, city = city, points = points, need = need, per_turn = per_turn, turns = turns }
end

local function add_cities(people, me, specialist)
  local class, sources = specialist.GreatPeopleUnitClass, {}
  for building in GameInfo.Buildings({ SpecialistType = specialist.Type }) do
    sources[building.ID] = building.GreatPeopleRateChange
  end
  local modifier = 100 + me:GetGreatPeopleRateModifier() + rate_modifier(me, class)
  for city in Seat.each(Seat.my_cities()) do
    local rate = (specialist.GreatPeopleRateChange or 0) * city:GetSpecialistCount(specialist.ID)
    for building, change in pairs(sources) do
      rate = rate + (city:IsHasBuilding(building) and change or 0)
    end
    rate = rate * (modifier + city:GetGreatPeopleRateModifier()) / 100
    local points = city:GetSpecialistGreatPersonProgress(specialist.ID)
    if points + rate > 0 then
      local need = city:GetSpecialistUpgradeThreshold(GameInfo.UnitClasses[class].ID)
      people[#people + 1] = progress(class, points, need, rate, Seat.text(city:GetName()))
    end
  end
end

function Seat.facts.screen_great_people()
  local me = Seat.me()
  local people = {
    progress("UNITCLASS_GREAT_GENERAL", me:GetCombatExperience(), me:GreatGeneralThreshold(), 0),
    progress("UNITCLASS_GREAT_ADMIRAL", me:GetNavalCombatExperience(), me:GreatAdmiralThreshold(), 0),
  }
  for specialist in GameInfo.Specialists() do
    if specialist.GreatPeopleUnitClass then
      add_cities(people, me, specialist)
    end
  end
  local free = me:GetNumFreeGreatPeople() + me:GetNumFaithGreatPeople() + me:GetNumMayaBoosts()
  return { free = Seat.nonzero(free), people = people }
end
