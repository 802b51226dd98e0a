-- The empire's own accounts.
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

function Seat.turns_until(have, need, rate)
  return rate > 0 and math.max(0, math.ceil((need - have) / rate)) or nil
end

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
    if counted and Seat.knows_resource(row) then
      view.resources[Seat.name(row)] = Seat.nonzero(me:GetNumResourceAvailable(row.ID, true))
    end
  end
  if args.detail == "full" then
    view.gold_from, view.happiness_from = gold_from(me), happiness_from(me)
  end
  return view
end
