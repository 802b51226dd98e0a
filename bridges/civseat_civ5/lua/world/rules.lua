-- The rules, from the game's database.
local Bridge = ...

local function name_in(table_name, row)
  local short = table_name == "Civilizations" and row.ShortDescription
  return short and Bridge.text(short) or Bridge.name_in(table_name, row)
end

local function named(table_name, type_name)
  local row = type_name and GameInfo[table_name][type_name]
  return row and name_in(table_name, row)
end

local function building_kind(row)
  local class = row.BuildingClass and GameInfo.BuildingClasses[row.BuildingClass]
  local national = class and class.MaxPlayerInstances == 1
  return (national or class and class.MaxGlobalInstances == 1) and "wonder" or "building", national
end

local KINDS = {
  Technologies = "tech", Resources = "resource", Civilizations = "civilization", Eras = "era",
  Policies = "policy", PolicyBranchTypes = "policy", UnitPromotions = "promotion", Projects = "project",
}

-- What is known of one row so far, and the ways to add to it. key is its column in other tables.
local Entry = {}

function Entry:set(figure, value)
  if value and value ~= "" and value ~= 0 then
    self.figures[figure] = value
  end
end

-- Pairs of figure=Column.
function Entry:copy(columns)
  for figure, column in columns:gmatch("(%S+)=(%S+)") do
    self:set(figure, self.row[column])
  end
end

function Entry:scaled(figure, amount, ...)
  for percent in Bridge.each({ ... }) do
    amount = math.floor((amount or 0) * percent / 100)
  end
  self:set(figure, math.max(0, amount))
end

function Entry:linked(links, column)
  return Bridge.map(Bridge.rows_with(links, self.key, self.row.Type), function(link)
    return link[column]
  end)
end

function Entry:list(figure, table_name, types)
  self:set(figure, table.concat(Bridge.map(types, function(type_name)
    return named(table_name, type_name)
  end), ", "))
end

function Entry:yields(links, pattern)
  for yield, amount in pairs(Bridge.yields_in(links, self.key, self.row.Type)) do
    self:set((pattern or "%s"):format(yield:sub(#"YIELD_" + 1):lower()), amount)
  end
end

function Entry:needs(table_name, types)
  for type_name in Bridge.each(types) do
    local row = GameInfo[table_name][type_name]
    if row then
      local kind = KINDS[table_name] or building_kind(row)
      self.requires[kind] = self.requires[kind] or {}
      table.insert(self.requires[kind], name_in(table_name, row))
    end
  end
end

local function defaults(kind, classes)
  return Bridge.map(classes, function(class)
    local row = GameInfo[kind .. "Classes"][class]
    return row and row["Default" .. kind]
  end)
end

-- For a unit or a building that only some civilizations have.
function Entry:unique(kind, class)
  local usual = defaults(kind, { class })[1]
  if usual ~= self.row.Type then
    self:needs("Civilizations", self:linked("Civilization_" .. kind .. "ClassOverrides", "CivilizationType"))
    self:list("replaces", kind .. "s", { usual })
  end
end

local function speed()
  return GameInfo.GameSpeeds[Game.GetGameSpeedType()]
end

local function start()
  return GameInfo.Eras[Game.GetStartEra()]
end

function Entry:cost(percent, ...)
  self:scaled("cost", self.row.Cost, speed()[percent], start()[percent] or 100, ...)
end

-- For an improvement or a route.
function Entry:built()
  local build = Bridge.rows_with("Builds", self.key, self.row.Type)[1]
  if build then
    self:set("turns", math.ceil((build.Time or 0) * speed().BuildPercent / 10000))
    self:needs("Technologies", { build.PrereqTech })
  end
  self:copy("maintenance=GoldMaintenance")
end

local SOURCES = {}

-- describe may return another kind.
local function source(kind, table_name, key, describe)
  table.insert(SOURCES, { kind = kind, table = table_name, key = key, describe = describe })
end

source("tech", "Technologies", "TechType", function(entry, row)
  local level, world = GameInfo.HandicapInfos[Game.GetHandicapType()], GameInfo.Worlds[Map.GetWorldSize()]
  entry:cost("ResearchPercent", level.ResearchPercent, world.ResearchPercent)
  entry:list("era", "Eras", { row.Era })
  entry:needs("Technologies", entry:linked("Technology_PrereqTechs", "PrereqTech"))
end)

source("unit", "Units", "UnitType", function(entry, row)
  entry:cost("TrainPercent")
  if row.Found then -- the core adds the worth of a city to its cost of 0
    entry:set("cost", math.max(0, Bridge.me():GetUnitProductionNeeded(row.ID)))
  end
  entry:copy("strength=Combat ranged=RangedCombat range=Range moves=Moves intercept_range=AirInterceptRange")
  entry:copy("religious_strength=ReligiousStrength")
  entry:list("class", "UnitCombatInfos", { row.CombatClass })
  entry:list("obsolete_with", "Technologies", { row.ObsoleteTech })
  entry:list("upgrades_to", "Units", defaults("Unit", entry:linked("Unit_ClassUpgrades", "UnitClassType")))
  entry:list("promotions", "UnitPromotions", entry:linked("Unit_FreePromotions", "PromotionType"))
  entry:needs("Technologies", { row.PrereqTech })
  entry:needs("Policies", { row.PolicyType })
  entry:needs("Projects", { row.ProjectPrereq })
  entry:needs("Resources", entry:linked("Unit_ResourceQuantityRequirements", "ResourceType"))
  entry:unique("Unit", row.Class)
end)

source("building", "Buildings", "BuildingType", function(entry, row)
  local kind, national = building_kind(row)
  entry:cost("ConstructPercent")
  entry:copy("maintenance=GoldMaintenance city_hp=ExtraCityHitPoints great_work_slots=GreatWorkCount")
  entry:copy("needs_coast=Water needs_river=River needs_mountain=Mountain")
  entry:set("happiness", (row.Happiness or 0) + (row.UnmoddedHappiness or 0))
  entry:set("city_strength", (row.Defense or 0) / 100)
  entry:set("national", national)
  entry:yields("Building_YieldChanges")
  entry:yields("Building_YieldModifiers", "%s_percent")
  entry:yields("Building_YieldChangesPerPop", "%s_per_100_citizens")
  local specialist = (row.SpecialistType or ""):lower():match("_(.*)") -- one row has an empty one
  if specialist then
    entry:copy(specialist .. "_slots=SpecialistCount great_" .. specialist .. "_points=GreatPeopleRateChange")
  end
  entry:list("needs_nearby_one_of", "Resources", entry:linked("Building_LocalResourceOrs", "ResourceType"))
  entry:needs("Technologies", { row.PrereqTech })
  entry:needs("PolicyBranchTypes", { row.PolicyBranchType })
  entry:needs("Resources", entry:linked("Building_ResourceQuantityRequirements", "ResourceType"))
  local here = entry:linked("Building_ClassesNeededInCity", "BuildingClassType")
  local everywhere = entry:linked("Building_PrereqBuildingClasses", "BuildingClassType")
  entry:needs("Buildings", defaults("Building", here[1] and here or everywhere))
  entry:list("needs_in_every_city", "Buildings", defaults("Building", everywhere))
  entry:unique("Building", row.BuildingClass)
  return kind
end)

source("project", "Projects", "ProjectType", function(entry, row)
  entry:cost("CreatePercent")
  entry:needs("Technologies", { row.TechPrereq })
  entry:needs("Projects", entry:linked("Project_Prereqs", "PrereqProjectType"))
end)

source("process", "Processes", "ProcessType", function(entry, row)
  entry:yields("Process_ProductionYields", "%s_percent")
  entry:needs("Technologies", { row.TechPrereq })
end)

source("promotion", "UnitPromotions", "PromotionType", function(entry, row)
  local any = {}
  for number = 1, 9 do
    any[#any + 1] = row["PromotionPrereqOr" .. number]
  end
  entry:set("requires_just_one", #any > 1)
  entry:list("for_classes", "UnitCombatInfos", entry:linked("UnitPromotions_UnitCombats", "UnitCombatType"))
  entry:needs("UnitPromotions", { row.PromotionPrereq })
  entry:needs("UnitPromotions", any)
  entry:needs("Technologies", { row.TechPrereq })
end)

source("policy", "PolicyBranchTypes", "PolicyBranchType", function(entry, row)
  entry:copy("ideology=PurchaseByLevel")
  entry:needs("Eras", { row.EraPrereq })
end)

source("policy", "Policies", "PolicyType", function(entry, row)
  local before = entry:linked("Policy_PrereqPolicies", "PrereqPolicy")
  entry:copy("level=Level")
  entry:list("branch", "PolicyBranchTypes", { row.PolicyBranchType })
  entry:needs("Policies", before)
  entry:needs("PolicyBranchTypes", { not before[1] and row.PolicyBranchType or nil })
end)

source("belief", "Beliefs", "BeliefType", function(entry, row)
  for class in ("Pantheon Founder Follower Enhancer Reformation"):gmatch("%a+") do
    entry:set("class", row[class] and class)
  end
end)

source("improvement", "Improvements", "ImprovementType", function(entry, row)
  entry:built()
  entry:copy("defence_percent=DefenseModifier")
  entry:yields("Improvement_Yields")
  entry:list("built_on", "Terrains", entry:linked("Improvement_ValidTerrains", "TerrainType"))
  entry:needs("Civilizations", { row.CivilizationType })
end)

source("improvement", "Routes", "RouteType", Entry.built)

source("resource", "Resources", "ResourceType", function(entry, row)
  entry:set("class", ({ "Bonus", "Strategic", "Luxury" })[(row.ResourceUsage or 0) + 1])
  entry:copy("happiness=Happiness")
  entry:yields("Resource_YieldChanges")
  entry:list("improved_by", "Improvements", entry:linked("Improvement_ResourceTypes", "ImprovementType"))
  entry:list("found_on", "Terrains", entry:linked("Resource_TerrainBooleans", "TerrainType"))
  entry:needs("Technologies", { row.TechReveal })
end)

local GROUND = "move_cost=Movement defence_percent=Defense impassable=Impassable"

source("terrain", "Terrains", "TerrainType", function(entry, row)
  -- Hills and mountains are kinds of plot to the core, and their rows only draw them.
  if row.Type == "TERRAIN_MOUNTAIN" then
    return entry:set("impassable", true)
  end
  entry:copy(GROUND)
  if row.Type == "TERRAIN_HILL" then
    entry:set("move_cost", 1 + GameDefines.HILLS_EXTRA_MOVEMENT)
    entry:set("defence_percent", GameDefines.HILLS_EXTRA_DEFENSE)
  end
  entry:yields("Terrain_Yields")
end)

source("feature", "Features", "FeatureType", function(entry)
  entry:copy(GROUND .. " natural_wonder=NaturalWonder replaces_yields=YieldNotAdditive")
  entry:copy("happiness=InBorderHappiness")
  entry:yields("Feature_YieldChanges")
end)

source("specialist", "Specialists", "SpecialistType", function(entry)
  entry:copy("culture=CulturePerTurn great_person_points=GreatPeopleRateChange")
  entry:yields("SpecialistYields")
end)

source("era", "Eras", "EraType", function(entry)
  entry:copy("research_agreement_gold=ResearchAgreementCost embarked_strength=EmbarkedUnitDefense")
end)

source("civilization", "Civilizations", "CivilizationType", function(entry)
  local leader = entry:linked("Civilization_Leaders", "LeaderheadType")[1]
  entry:list("leader", "Leaders", { leader })
  for link in Bridge.each(leader and Bridge.rows_with("Leader_Traits", "LeaderType", leader) or {}) do
    table.insert(entry.effects, named("Traits", link.TraitType))
  end
end)

-- The column that tells what a thing does, where it is not Help.
local EFFECTS = {
  Beliefs = "Description", Terrains = false, Routes = false, Eras = false, Civilizations = false,
}

function Bridge.facts.rules()
  local rules, taken = {}, {}
  for from in Bridge.each(SOURCES) do
    for row in GameInfo[from.table]() do
      local column = EFFECTS[from.table] == nil and "Help" or EFFECTS[from.table]
      local help, name = column and row[column], name_in(from.table, row)
      local entry = { row = row, key = from.key, figures = {}, requires = {} }
      entry.effects = { help and Bridge.text(help) or nil }
      local kind = from.describe(setmetatable(entry, { __index = Entry }), row) or from.kind
      if not taken[kind .. name] then -- the barbarians' units, for one, repeat names
        taken[kind .. name] = true
        rules[#rules + 1] = {
          kind = kind,
          name = name,
          figures = entry.figures,
          effects = entry.effects,
          requires = entry.requires,
          aliases = { row.Type:match("_(.*)") },
        }
      end
    end
  end
  return rules
end
