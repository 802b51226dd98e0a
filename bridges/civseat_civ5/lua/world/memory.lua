-- What the seat last saw of features, pillage and cities, which the game does not keep for it.
--
-- A strip of plots is one text, with a character for each plot's feature and pillage.
local Bridge = ...

local STRIP, UNSEEN, FIRST = 64, ".", ("0"):byte()

local function strip_of(index)
  local name = "plots" .. math.floor(index / STRIP)
  return Bridge.recall(name) or UNSEEN:rep(STRIP), index % STRIP + 1, name
end

local function look_at(plot)
  local city = plot:GetPlotCity()
  return plot:GetFeatureType(),
    plot:IsImprovementPillaged() or plot:IsRoutePillaged(),
    city and Bridge.city_name(city),
    city and city:GetPopulation()
end

local function memorize(plot, index)
  local feature, pillaged, city, population = look_at(plot)
  local sign = string.char(FIRST + 2 * (feature + 1) + (pillaged and 1 or 0))
  local strip, at, name = strip_of(index)
  if strip:sub(at, at) ~= sign then
    Bridge.remember(name, strip:sub(1, at - 1) .. sign .. strip:sub(at + 1))
  end
  if city or Bridge.recall("city" .. index) then
    Bridge.remember("city" .. index, city and population .. " " .. city or false)
  end
end

-- The whole map is searched only when sight may have moved; otherwise, just what was in sight.
local in_sight, searched = {}, nil

local function viewpoint()
  local me = Bridge.me()
  local parts = { Game.GetGameTurn(), tostring(me:IsTurnActive()), me:GetNumCities() }
  for unit in me:Units() do
    parts[#parts + 1] = unit:GetX() * 1000 + unit:GetY()
  end
  return table.concat(parts, " ")
end

table.insert(Bridge.watchers, function()
  local team, now, found = Bridge.team_id(), viewpoint(), {}
  local whole = now ~= searched
  for place = 1, whole and Map.GetNumPlots() or #in_sight do
    local index = whole and place - 1 or in_sight[place]
    local plot = Map.GetPlotByIndex(index)
    if plot:IsVisible(team, false) then
      found[#found + 1] = index
      memorize(plot, index)
    end
  end
  in_sight, searched = found, now
end)

-- A revealed plot's feature, whether it is pillaged, and its city's name and size.
function Bridge.last_seen(plot)
  if Bridge.visible(plot) then
    searched = nil -- an ally or a spy may have brought it into sight
    return look_at(plot)
  end
  local index = plot:GetPlotIndex()
  local strip, at = strip_of(index)
  local population, name = (Bridge.recall("city" .. index) or ""):match("^(%d+) (.*)")
  local city = not name and plot:GetPlotCity()
  if city and Bridge.knows_city(city) then -- the game shows its banner in the fog
    name = Bridge.city_name(city)
  end
  if strip:sub(at, at) ~= UNSEEN then
    local code = strip:byte(at) - FIRST
    return math.floor(code / 2) - 1, code % 2 == 1, name, population and tonumber(population)
  end
  local feature = plot:GetFeatureType()
  local row = feature ~= -1 and GameInfo.Features[feature]
  local lasting = row and (row.NaturalWonder or row.Impassable or row.NukeImmune)
  return lasting and feature or -1, false, name
end
