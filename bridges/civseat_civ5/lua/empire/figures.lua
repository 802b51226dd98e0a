-- The empire's own accounts.
local Bridge = ...

function Bridge.facts.turn_limit()
  local turns = Game.GetMaxTurns()
  return { last_turn = turns > 0 and Game.GetStartTurn() + turns or nil }
end

function Bridge.facts.standing()
  local me = Bridge.me()
  local yields = {
    gold = Bridge.nonzero(me:CalculateGoldRateTimes100() / 100),
    science = Bridge.nonzero(me:GetScienceTimes100() / 100),
    culture = Bridge.nonzero(me:GetTotalJONSCulturePerTurn()),
    faith = Bridge.nonzero(me:GetTotalFaithPerTurn()),
  }
  return { gold = me:GetGold(), happiness = me:GetExcessHappiness(), yields = yields }
end

function Bridge.turns_until(have, need, rate)
  return rate > 0 and math.max(0, math.ceil((need - have) / rate)) or nil
end

local function gold_from(me)
  local cities = me:GetGoldFromCitiesMinusTradeRoutesTimes100()
  return {
    Cities = Bridge.nonzero(cities / 100),
    ["Trade routes"] = Bridge.nonzero((me:GetGoldFromCitiesTimes100() - cities) / 100),
    ["City connections"] = Bridge.nonzero(me:GetCityConnectionGoldTimes100() / 100),
    Deals = Bridge.nonzero(me:GetGoldPerTurnFromDiplomacy()),
    Religion = Bridge.nonzero(me:GetGoldPerTurnFromReligion()),
    Traits = Bridge.nonzero(me:GetGoldPerTurnFromTraits()),
    Units = Bridge.nonzero(-me:CalculateUnitCost() - me:CalculateUnitSupply()),
    Buildings = Bridge.nonzero(-me:GetBuildingGoldMaintenance()),
    Improvements = Bridge.nonzero(-me:GetImprovementGoldMaintenance()),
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
    sources[name], rest = Bridge.nonzero(amount), rest - amount
  end
  sources.Difficulty, sources["Public opinion"] = Bridge.nonzero(rest), Bridge.nonzero(-opinion)
  sources["Cities and citizens"] = Bridge.nonzero(me:GetExcessHappiness() - me:GetHappiness() + opinion)
  return sources
end

function Bridge.facts.empire(args)
  local me, view = Bridge.me(), Bridge.facts.standing()
  view.id, view.name, view.leader = me:GetID(), Bridge.player_name(me), Bridge.text(me:GetName())
  view.era, view.score = Bridge.era_name(me:GetCurrentEra()), me:GetScore(false, false)
  view.culture, view.next_policy, view.faith = me:GetJONSCulture(), me:GetNextPolicyCost(), me:GetFaith()
  view.golden_age = Bridge.nonzero(me:GetGoldenAgeTurns())
  view.next_golden_age = { have = me:GetGoldenAgeProgressMeter(), need = me:GetGoldenAgeProgressThreshold() }
  view.supply = { have = #Bridge.my_units(), need = me:GetNumUnitsSupplied() }
  view.research, view.religion = Bridge.current_research(), Bridge.creed(me).religion
  view.policies, view.resources = {}, {}
  for branch in Bridge.each(Bridge.open_branches()) do
    table.insert(view.policies, branch.branch)
    for name in Bridge.each(branch.adopted) do
      table.insert(view.policies, name)
    end
  end
  for row in GameInfo.Resources() do
    local counted = Game.GetResourceUsageType(row.ID) ~= ResourceUsageTypes.RESOURCEUSAGE_BONUS
    if counted and Bridge.knows_resource(row) then
      view.resources[Bridge.name(row)] = Bridge.nonzero(me:GetNumResourceAvailable(row.ID, true))
    end
  end
  if args.detail == "full" then
    view.gold_from, view.happiness_from = gold_from(me), happiness_from(me)
  end
  return view
end
