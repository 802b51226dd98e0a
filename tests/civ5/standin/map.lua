-- What the map and the rules need beyond the basic world.
local S = ...
local Game, Plot = S.Game, S.Plot

S.named("Features", "FEATURE_", "FUJI")
S.rows("Features", {
  { Type = "FEATURE_FUJI", NaturalWonder = true, Impassable = true },
  { Type = "FEATURE_FOREST", YieldNotAdditive = true, Movement = 2, Defense = 25 },
})
S.rows("Improvements", {
  { Type = "IMPROVEMENT_BARBARIAN_CAMP", BarbarianCamp = true },
  { Type = "IMPROVEMENT_GOODY_HUT", Goody = true },
})
S.rows("Resources", { { Type = "RESOURCE_IRON", ResourceUsage = 1 } })
S.rows("Improvement_ResourceTypes", {
  { ImprovementType = "IMPROVEMENT_MINE", ResourceType = "RESOURCE_IRON" },
})
S.rows("Terrain_Yields", { { TerrainType = "TERRAIN_GRASS", YieldType = "YIELD_FOOD", Yield = 2 } })
S.rows("Feature_YieldChanges", {
  { FeatureType = "FEATURE_FOREST", YieldType = "YIELD_FOOD", Yield = 1 },
  { FeatureType = "FEATURE_FOREST", YieldType = "YIELD_PRODUCTION", Yield = 1 },
})
S.rows("GameSpeeds", { {
  Type = "GAMESPEED_STANDARD", ResearchPercent = 100, TrainPercent = 100, ConstructPercent = 100,
  CreatePercent = 100, BuildPercent = 100,
} })
S.rows("HandicapInfos", { { Type = "HANDICAP_PRINCE", ResearchPercent = 100 } })
S.rows("Worlds", { { Type = "WORLDSIZE_DUEL", ResearchPercent = 100 } })

S.defines.HILLS_EXTRA_MOVEMENT, S.defines.HILLS_EXTRA_DEFENSE = 1, 25
S.rows("Terrains", { { Type = "TERRAIN_HILL", Movement = 1 }, { Type = "TERRAIN_MOUNTAIN", Movement = 1 } })

function Game.GetGameSpeedType() return S.ids.GAMESPEED_STANDARD end
function Game.GetHandicapType() return S.ids.HANDICAP_PRINCE end
function Game.GetStartEra() return 0 end
function S.Map.GetWorldSize() return S.ids.WORLDSIZE_DUEL end
function Plot:IsLake() return self.lake or false end
function Plot:IsRoutePillaged() return self.route_pillaged or false end
function Plot:GetNumResource() return self.amount or 1 end
function Plot:CalculateYield(yield) return yield == 0 and 2 or 0 end
function S.Player:GetStartingPlot() return S.plot(5, 6) end

-- A city founded in the fog, on land last seen unowned, is not revealed with its plot.
function S.City:IsRevealed()
  local plot = S.plot(self.x, self.y)
  return plot.visible or plot.seen ~= nil and plot.seen.owner ~= -1
end

-- As if the seat had seen the plot before civseat first looked.
function S.reveal(x, y)
  local plot = S.plot(x, y)
  plot.seen = { owner = plot.owner, improvement = plot.improvement, route = plot.route }
  return plot
end
