-- The empire's accounts, and what the overview screens read.
local S = ...
local Player = S.Player

-- Defines getters of a figure that is the same for all until a test sets object.figures.METHOD.
function S.figures(class, figures)
  for method, usual in pairs(figures) do
    class[method] = function(self)
      return (self.figures or {})[method] or usual
    end
  end
end

S.figures(Player, {
  CalculateGoldRateTimes100 = 750, GetScienceTimes100 = 1200, GetTotalJONSCulturePerTurn = 5,
  GetTotalFaithPerTurn = 3, GetExcessHappiness = 4,
})

S.figures(Player, {
  GetGoldFromCitiesMinusTradeRoutesTimes100 = 900, GetGoldFromCitiesTimes100 = 1200,
  GetCityConnectionGoldTimes100 = 150, GetGoldPerTurnFromDiplomacy = 0, GetGoldPerTurnFromReligion = 0,
  GetGoldPerTurnFromTraits = 0, CalculateUnitCost = 4, CalculateUnitSupply = 0,
  GetBuildingGoldMaintenance = 2, GetImprovementGoldMaintenance = 0, CalculateGrossGold = 13,

  GetHappiness = 19, GetHappinessFromResources = 8, GetHappinessFromCities = 2, GetExtraHappinessPerCity = 0,
  GetHappinessFromBuildings = 0, GetHappinessFromPolicies = 0, GetHappinessFromReligion = 0,
  GetHappinessFromNaturalWonders = 0, GetHappinessFromMinorCivs = 0, GetHappinessFromLeagues = 0,
  GetHappinessFromTradeRoutes = 0, GetUnhappinessFromPublicOpinion = 0,
  GetGoldenAgeTurns = 0, GetGoldenAgeProgressMeter = 120, GetGoldenAgeProgressThreshold = 510,

  GetGreatPeopleRateModifier = 25, GetGreatScientistRateModifier = 25, GetGreatMerchantRateModifier = 0,
  GetGreatEngineerRateModifier = 0, GetGreatWriterRateModifier = 0, GetGreatArtistRateModifier = 0,
  GetGreatMusicianRateModifier = 0, GetGoldenAgeGreatWriterRateModifier = 0,
  GetGoldenAgeGreatArtistRateModifier = 0, GetGoldenAgeGreatMusicianRateModifier = 0,
  GetCombatExperience = 35, GreatGeneralThreshold = 200, GetNavalCombatExperience = 0,
  GreatAdmiralThreshold = 200, GetNumUnitsSupplied = 14, CalculateTotalYield = 11, GetNumPlots = 7,
})
function Player:GetRealPopulation() return self.cities[1] and self.cities[1].population * 1000 or 0 end

S.named("UnitClasses", "UNITCLASS_", "GREAT_GENERAL GREAT_ADMIRAL SCIENTIST ENGINEER")
S.named("Specialists", "SPECIALIST_", "SCIENTIST")
S.named("Buildings", "BUILDING_", "STONEHENGE")
S.named("Projects", "PROJECT_", "APOLLO_PROGRAM SS_BOOSTER")
S.rows("Specialists", {
  { Type = "SPECIALIST_SCIENTIST", GreatPeopleUnitClass = "UNITCLASS_SCIENTIST", GreatPeopleRateChange = 3 },
})
S.rows("BuildingClasses", {
  { Type = "BUILDINGCLASS_STONEHENGE", MaxGlobalInstances = 1, DefaultBuilding = "BUILDING_STONEHENGE" },
})
S.rows("Buildings", {
  {
    Type = "BUILDING_STONEHENGE", BuildingClass = "BUILDINGCLASS_STONEHENGE", PrereqTech = "TECH_CALENDAR",
    SpecialistType = "SPECIALIST_SCIENTIST", GreatPeopleRateChange = 2,
  },
})
S.rows("Project_VictoryThresholds", {
  { ProjectType = "PROJECT_SS_BOOSTER", VictoryType = "VICTORY_SPACE_RACE", Threshold = 3 },
})

table.insert(S.setups, function(world)
  world.players[S.RIVAL].cities[1].buildings[S.ids.BUILDING_STONEHENGE] = true
end)

function S.City:IsOriginalMajorCapital() return self.capital and (self.founder or self.owner) < 22 end

function Player:GetNumInternationalTradeRoutesUsed() return #(self.routes or {}) end
function Player:GetNumInternationalTradeRoutesAvailable() return 3 end

function Player:GetTradeRoutesToYou()
  local incoming = {}
  for _, id in ipairs(S.world.order) do
    for _, route in ipairs(id ~= self.id and Player.GetTradeRoutes(S.world.players[id]) or {}) do
      incoming[#incoming + 1] = route.ToID == self.id and route or nil
    end
  end
  return incoming
end

-- Plain answers to getters that a fuller model of another subject may take over.
local PLAIN = {
  Game = {
    IsOption = function(option) return (S.world.options or {})[option] or false end,
    IsVictoryValid = function() return true end,
    GetResourceUsageType = function(resource)
      return S.ResourceUsageTypes[resource <= 2 and "RESOURCEUSAGE_STRATEGIC" or "RESOURCEUSAGE_BONUS"]
    end,
  },
  Player = {
    GetMilitaryMight = function(self) return 25 * #self.units end,
    GetNumResourceAvailable = function(_, resource) return resource == S.ids.RESOURCE_HORSE and 2 or 0 end,
    CanTrain = function() return true end,
  },
  Team = { GetProjectCount = function(self, project) return (self.projects or {})[project] or 0 end },
  City = {
    GetOriginalOwner = function(self) return self.founder or self.owner end,
    GetSpecialistCount = function() return 0 end,
    GetGreatPeopleRateModifier = function() return 0 end,
    GetSpecialistGreatPersonProgress = function(self) return self.great_points or 0 end,
    GetSpecialistUpgradeThreshold = function() return 100 end,
  },
}
table.insert(S.setups, function()
  for class, methods in pairs(PLAIN) do
    for name, method in pairs(methods) do
      if not S[class][name] then
        S[class][name] = method
      end
    end
  end
end)
