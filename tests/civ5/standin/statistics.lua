-- The figures that only the records read.
local S = ...
local Player, Team = S.Player, S.Team

S.figures(Player, {
  GetScoreFromCities = 16, GetScoreFromPopulation = 36, GetScoreFromLand = 7, GetScoreFromTechs = 4,
  GetScoreFromFutureTech = 0, GetScoreFromWonders = 0, GetUnhappinessFromCityPopulation = 900,
  GetNumGoldenAges = 0, GetNumGreatWorks = 0, GetNumCivsInfluentialOn = 0,
  GetNumCivsToBeInfluentialOn = 2,
})

function Player:GetNumSpies() return self.id == S.ME and #S.world.spies or 0 end

function Player:GetNumWorldWonders()
  local count = 0
  for _, city in ipairs(self.cities) do
    count = count + (city.buildings[S.ids.BUILDING_STONEHENGE] and 1 or 0)
  end
  return count
end

function Team:IsAllowsOpenBordersToTeam(team) return (self.admits or {})[team] or false end
function Team:IsHasResearchAgreement(team) return (self.researches_with or {})[team] or false end
