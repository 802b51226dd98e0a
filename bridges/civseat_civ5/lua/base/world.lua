-- Who the seat is, and the objects and plots that it may name.
local Bridge = ...

function Bridge.my_id()
  return Game.GetActivePlayer()
end

function Bridge.me()
  return Players[Game.GetActivePlayer()]
end

function Bridge.team_id()
  return Game.GetActiveTeam()
end

function Bridge.team()
  return Teams[Game.GetActiveTeam()]
end

function Bridge.civ_type()
  return GameInfo.Civilizations[Bridge.me():GetCivilizationType()].Type
end

function Bridge.identity()
  local civ = Bridge.civ_type():gsub("^CIVILIZATION_", ""):lower()
  return { civ = civ, seed = math.abs(Network.GetMapRandSeed()) }
end

function Bridge.my_units()
  local units = {}
  for unit in Bridge.me():Units() do
    if not unit:IsDelayedDeath() then
      units[#units + 1] = unit
    end
  end
  return units
end

function Bridge.my_cities()
  local cities = {}
  for city in Bridge.me():Cities() do
    cities[#cities + 1] = city
  end
  return cities
end

-- By search: the game's own look-up can return another object for a stale id, or crash on a bad one.
local function with_id(objects, id)
  for object in Bridge.each(objects) do
    if object:GetID() == id then
      return object
    end
  end
end

function Bridge.find_unit(id)
  return with_id(Bridge.my_units(), id)
end

function Bridge.find_city(id)
  return with_id(Bridge.my_cities(), id)
end

local function unknown(kind, id, arg)
  Bridge.refuse("unknown_id", { kind = kind, id = id }, { arg = arg or "id" })
end

function Bridge.own_unit(id, arg)
  return Bridge.find_unit(id) or unknown("unit", id, arg)
end

function Bridge.own_city(id, arg)
  return Bridge.find_city(id) or unknown("city", id, arg)
end

-- A met major civilization, or with minor, a met city-state.
function Bridge.other_player(id, minor, arg)
  local player = with_id(Bridge.acquaintances(), id)
  if not player or player:IsMinorCiv() ~= (minor or false) then
    unknown(minor and "city-state" or "civilization", id, arg)
  end
  return player
end

function Bridge.plot(x, y)
  local width, height = Map.GetGridSize()
  if x >= width or y >= height then
    local fix = { x = math.min(x, width - 1), y = math.min(y, height - 1) }
    Bridge.refuse("off_map", { x = x, y = y, last_x = width - 1, last_y = height - 1 }, { fix = fix })
  end
  return Map.GetPlot(x, y)
end

function Bridge.distance(one, other)
  return Map.PlotDistance(one:GetX(), one:GetY(), other:GetX(), other:GetY())
end

-- Nearest first, the centre included.
function Bridge.plots_within(centre, radius)
  local plots, taken, from = { centre }, { [centre:GetPlotIndex()] = true }, 1
  for _ = 1, radius do
    local last = #plots
    for index = from, last do
      for direction = 0, DirectionTypes.NUM_DIRECTION_TYPES - 1 do
        local plot = Map.PlotDirection(plots[index]:GetX(), plots[index]:GetY(), direction)
        if plot and not taken[plot:GetPlotIndex()] then
          plots[#plots + 1], taken[plot:GetPlotIndex()] = plot, true
        end
      end
    end
    from = last + 1
  end
  return plots
end

function Bridge.facts.geometry()
  local width, height = Map.GetGridSize()
  return { width = width, height = height, wraps = Map.IsWrapX(), y_grows_north = true }
end
