-- A small world, and the getters that every subject needs. Its rules and figures are made up.
--
-- All state is plain data under S.world. S.setups run in order to build the usual game, and may
-- hang their subject's state on the world, its players, cities, units and plots.
local S = ...
local Game, Map, Player, Team, Plot, City, Unit = S.Game, S.Map, S.Player, S.Team, S.Plot, S.City, S.Unit

S.ME, S.RIVAL, S.ENEMY, S.UNMET, S.MINOR, S.HOSTILE_MINOR, S.BARBARIANS = 0, 1, 2, 3, 22, 23, 63
S.WIDTH, S.HEIGHT = 24, 16
S.setups, S.on_ai_turn, S.on_my_turn = {}, {}, {}
S.blockers = {} -- each returns the name of an ENDTURN_BLOCKING_ type, or nil
S.on_new = { Unit = {}, City = {} } -- each subject's defaults for a new object

S.defines.MAX_PLAYERS, S.defines.MAX_CIV_PLAYERS, S.defines.MAX_MAJOR_CIVS = 64, 63, 22
S.defines.MOVE_DENOMINATOR, S.defines.MAX_HIT_POINTS = 60, 100

-- A text key reads as its last words: TXT_KEY_TECH_BRONZE_WORKING is Bronze Working.
S.texts = {}
local function made_up_text(key)
  return S.texts[key] or key:gsub("^TXT_KEY_%u+_", ""):gsub("_", " "):gsub("(%u)(%u+)", function(first, rest)
    return first .. rest:lower()
  end) .. ""
end
if not S.Locale.ConvertTextKey then -- the installed game's text comes first
  S.Locale.ConvertTextKey = made_up_text
end

-- Adds rows that have only a type and its name. S.rows with the same Type adds their columns.
function S.named(table_name, prefix, names)
  for name in names:gmatch("%S+") do
    S.rows(table_name, { { Type = prefix .. name, Description = "TXT_KEY_X_" .. name } })
  end
end

S.named("Civilizations", "CIVILIZATION_", "EGYPT ROME GREECE SIAM MINOR BARBARIAN")
S.named("Eras", "ERA_", "ANCIENT CLASSICAL MEDIEVAL RENAISSANCE INDUSTRIAL MODERN")
S.named("Yields", "YIELD_", "FOOD PRODUCTION GOLD SCIENCE CULTURE FAITH")
S.named("Terrains", "TERRAIN_", "GRASS PLAINS DESERT TUNDRA SNOW COAST OCEAN MOUNTAIN HILL")
S.named("Features", "FEATURE_", "ICE JUNGLE MARSH OASIS FLOOD_PLAINS FOREST FALLOUT")
S.named("Resources", "RESOURCE_", "IRON HORSE URANIUM WHEAT FISH SILK MARBLE")
S.named("Improvements", "IMPROVEMENT_", "FARM MINE BARBARIAN_CAMP GOODY_HUT")
S.named("Routes", "ROUTE_", "ROAD RAILROAD")
S.named("Technologies", "TECH_", "AGRICULTURE POTTERY MINING BRONZE_WORKING WRITING CALENDAR")
S.named("Units", "UNIT_", "SETTLER WORKER WARRIOR SCOUT ARCHER SPEARMAN PROPHET")
S.named("Buildings", "BUILDING_", "PALACE MONUMENT GRANARY LIBRARY")

function S.plot(x, y)
  return y >= 0 and y < S.HEIGHT and S.world.plots[y * S.WIDTH + x % S.WIDTH] or nil
end

function S.distance(x1, y1, x2, y2)
  local rows, nearest = y2 - y1, math.huge
  for shift = -S.WIDTH, S.WIDTH, S.WIDTH do
    local across = x2 + shift - math.floor(y2 / 2) - x1 + math.floor(y1 / 2)
    nearest = math.min(nearest, math.max(math.abs(across), math.abs(rows), math.abs(across + rows)))
  end
  return nearest
end

function S.me()
  return S.world.players[S.ME]
end

local function add(class, owner, object)
  local player = S.world.players[owner]
  S.world.last_id = S.world.last_id + 1
  object.class, object.id, object.owner = class, S.world.last_id, owner
  table.insert(class == "Unit" and player.units or player.cities, object)
  for _, fill in ipairs(S.on_new[class]) do
    fill(object)
  end
  return object
end

-- What the seat's units and cities are near is in sight, and stays revealed.
function S.look_around()
  for _, plot in pairs(S.world.plots) do
    plot.visible = false
    for _, list in ipairs({ S.me().units, S.me().cities }) do
      for _, eye in ipairs(list) do
        plot.visible = plot.visible or S.distance(eye.x, eye.y, plot.x, plot.y) <= 2
      end
    end
    if plot.visible then
      plot.seen = { owner = plot.owner, improvement = plot.improvement, route = plot.route }
    end
  end
end

function S.add_unit(owner, unit_type, x, y)
  return add("Unit", owner, { type = assert(S.ids[unit_type], unit_type), x = x, y = y, damage = 0 })
end

function S.remove_unit(unit)
  local units = S.world.players[unit.owner].units
  for index = #units, 1, -1 do
    if units[index] == unit then
      table.remove(units, index)
    end
  end
end

function S.add_city(owner, name, x, y, population)
  local capital = #S.world.players[owner].cities == 0
  for _, plot in pairs(S.world.plots) do
    if plot.owner == -1 and S.distance(x, y, plot.x, plot.y) <= 1 then
      plot.owner = owner
    end
  end
  local city = { name = name, x = x, y = y, population = population, capital = capital, buildings = {} }
  return add("City", owner, city)
end

-- The units or the cities on a plot.
function S.on_plot(list, plot)
  local found = {}
  for _, id in ipairs(S.world.order) do
    for _, object in ipairs(S.world.players[id][list]) do
      if object.x == plot.x and object.y == plot.y then
        table.insert(found, object)
      end
    end
  end
  return found
end

function S.set_war(one, other, at_war)
  S.world.teams[one].wars[other], S.world.teams[other].wars[one] = at_war or nil, at_war or nil
  if at_war and S.world.ties then -- war ends a friendship
    S.set_tie(one, "friend", other, nil)
    S.set_tie(other, "friend", one, nil)
  end
end

function S.meet(one, other)
  S.world.teams[one].met[other], S.world.teams[other].met[one] = true, true
end

local PLAYERS = {
  { S.ME, "Egypt" }, { S.RIVAL, "Rome" }, { S.ENEMY, "Greece" }, { S.UNMET, "Siam" },
  { S.MINOR, "Geneva" }, { S.HOSTILE_MINOR, "Sidon" }, { S.BARBARIANS, "Barbarians" },
}

function S.new_world(seed)
  local world = { seed = seed, turn = 50, last_id = 8191, players = {}, teams = {}, plots = {}, order = {} }
  S.world = world
  for index = 0, S.WIDTH * S.HEIGHT - 1 do
    local x, y = index % S.WIDTH, math.floor(index / S.WIDTH)
    world.plots[index] = {
      class = "Plot", index = index, x = x, y = y, owner = -1, feature = -1, resource = -1,
      improvement = -1, route = -1, terrain = S.ids[y < 2 and "TERRAIN_COAST" or "TERRAIN_GRASS"],
    }
  end
  for place, entry in ipairs(PLAYERS) do
    local id, name = entry[1], entry[2]
    local people = id < 22 and name:upper() or id == 63 and "BARBARIAN" or "MINOR"
    world.order[place] = id
    world.players[id] = {
      class = "Player", id = id, name = name, units = {}, cities = {}, gold = 2000, faith = 600,
      culture = 200, civilization = S.ids["CIVILIZATION_" .. people], active = id == S.ME,
    }
    world.teams[id] = { class = "Team", id = id, met = {}, wars = {}, techs = { [0] = true } }
  end
  for _, other in ipairs({ S.RIVAL, S.ENEMY, S.MINOR, S.HOSTILE_MINOR }) do
    S.meet(S.ME, other)
  end
  for _, other in ipairs({ S.ENEMY, S.HOSTILE_MINOR, S.BARBARIANS }) do
    S.set_war(S.ME, other, true)
  end
  S.add_city(S.ME, "Thebes", 5, 6, 6)
  S.add_city(S.ME, "Memphis", 9, 2, 3)
  S.add_city(S.RIVAL, "Rome", 16, 5, 5)
  S.add_city(S.ENEMY, "Athens", 5, 12, 4)
  S.add_city(S.UNMET, "Sukhothai", 19, 13, 7)
  S.add_city(S.MINOR, "Geneva", 11, 8, 4)
  S.add_city(S.HOSTILE_MINOR, "Sidon", 21, 8, 3)
  S.add_unit(S.ME, "UNIT_WARRIOR", 5, 7)
  S.add_unit(S.ENEMY, "UNIT_WARRIOR", 5, 8)
  S.add_unit(S.UNMET, "UNIT_WARRIOR", 18, 13)
  for _, setup in ipairs(S.setups) do
    setup(world)
  end
  S.look_around()
end

local function by_id(list)
  return setmetatable({}, {
    __index = function(_, id)
      return S.outward(S.world[list][id])
    end,
  })
end
S.globals.Players, S.globals.Teams = by_id("players"), by_id("teams")

-- Defines getters that return one field each.
function S.fields(class, names)
  for method, field in pairs(names) do
    class[method] = function(self)
      return self[field]
    end
  end
end

-- The game's iterators fail without the second value, which `a and b:Units()` would drop.
local function iterate(owner, list)
  local index = 0
  return function(state)
    if state ~= owner then
      S.violate("an iterator was called without its player")
    end
    index = index + 1
    return list[index]
  end, owner
end

function S.Network.GetMapRandSeed() return S.world.seed end
function Game.GetActivePlayer() return S.ME end
function Game.GetActiveTeam() return S.ME end
function Game.GetMaxTurns() return S.world.max_turns or 500 end
function Game.GetStartTurn() return 0 end
function Game.GetGameTurn() return S.world.turn end

function Map.GetGridSize() return S.WIDTH, S.HEIGHT end
function Map.GetNumPlots() return S.WIDTH * S.HEIGHT end
function Map.IsWrapX() return true end
function Map.GetPlotByIndex(index) return S.world.plots[index] end
Map.PlotDistance = S.distance

function Map.GetPlot(x, y)
  if S.plot(x, y) then -- off the map it returns no value, not nil
    return S.plot(x, y)
  end
end

local STEPS = { [0] = { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 } }
function Map.PlotDirection(x, y, direction)
  local step = STEPS[direction]
  return Map.GetPlot(x + step[1] + (step[2] ~= 0 and y % 2 or 0), y + step[2])
end

S.fields(Player, {
  GetID = "id", GetTeam = "id", GetCivilizationShortDescription = "name", GetGold = "gold",
  GetCivilizationType = "civilization", GetFaith = "faith", GetJONSCulture = "culture",
  IsTurnActive = "active",
})
function Player:GetName() return self.id < 22 and "Leader of " .. self.name or self.name end
function Player:IsAlive() return not self.dead end
function Player:IsEverAlive() return true end
function Player:IsMinorCiv() return self.id >= 22 and self.id < 63 end
function Player:IsBarbarian() return self.id == 63 end
function Player:Units() return iterate(self, self.units) end
function Player:Cities() return iterate(self, self.cities) end
function Player:GetNumCities() return #self.cities end
function Player:GetCapitalCity() return self.cities[1] end
function Player:GetScore() return 40 * #self.cities + self.id end
function Player:GetCurrentEra() return self.era or 0 end

S.fields(Team, { GetID = "id" })
function Team:IsHasMet(team) return self.met[team] or team == self.id end
function Team:IsAtWar(team) return self.wars[team] or false end
function Team:IsHasTech(tech) return self.techs[tech] or false end

S.fields(Plot, {
  GetX = "x", GetY = "y", GetPlotIndex = "index", GetOwner = "owner", GetTerrainType = "terrain",
  GetFeatureType = "feature", GetImprovementType = "improvement", GetRouteType = "route",
})
function Plot:IsRevealed(team)
  if team == S.ME then
    return self.seen ~= nil
  end
  return self.owner == team -- a rival knows only its own land
end
function Plot:IsVisible() return self.visible or false end
function Plot:GetRevealedOwner() return self.seen and self.seen.owner or -1 end
function Plot:GetRevealedImprovementType() return self.seen and self.seen.improvement or -1 end
function Plot:GetRevealedRouteType() return self.seen and self.seen.route or -1 end
function Plot:IsWater() return self.terrain == S.ids.TERRAIN_COAST or self.terrain == S.ids.TERRAIN_OCEAN end
function Plot:IsHills() return self.hills or false end
function Plot:IsMountain() return self.mountain or false end
function Plot:IsRiver() return self.river or false end
function Plot:IsImprovementPillaged() return self.pillaged or false end
function Plot:GetNumUnits() return #S.on_plot("units", self) end
function Plot:GetUnit(index) return S.on_plot("units", self)[index + 1] end
function Plot:GetPlotCity() return S.on_plot("cities", self)[1] end
function Plot:IsCity() return S.on_plot("cities", self)[1] ~= nil end

-- Without a team, it shows a resource that nobody has discovered.
function Plot:GetResourceType(team)
  return (team == -1 or not self.undiscovered) and self.resource or -1
end

local PLACED = { GetID = "id", GetOwner = "owner", GetTeam = "owner", GetX = "x", GetY = "y" }
S.fields(Unit, PLACED)
S.fields(Unit, { GetUnitType = "type", GetDamage = "damage" })
function Unit:GetPlot() return S.plot(self.x, self.y) end
function Unit:GetCurrHitPoints() return 100 - self.damage end
function Unit:IsInvisible() return self.invisible or false end
function Unit:IsDelayedDeath() return self.dying or false end

S.fields(City, PLACED)
S.fields(City, { GetName = "name", GetPopulation = "population", IsCapital = "capital" })
function City:Plot() return S.plot(self.x, self.y) end
function City:IsPuppet() return self.puppet or false end
function City:IsHasBuilding(building) return self.buildings[building] or false end
