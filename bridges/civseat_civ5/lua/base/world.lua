-- Who the seat is, and the objects and plots that it may name.
local Seat = ...

function Seat.my_id()
  return Game.GetActivePlayer()
end

function Seat.me()
  return Players[Game.GetActivePlayer()]
end

function Seat.team_id()
  return Game.GetActiveTeam()
end

function Seat.team()
  return Teams[Game.GetActiveTeam()]
end

function Seat.civ_type()
  return GameInfo.Civilizations[Seat.me():GetCivilizationType()].Type
end

function Seat.identity()
  local civ = Seat.civ_type():gsub("^CIVILIZATION_", ""):lower()
  return { civ = civ, seed = math.abs(Network.GetMapRandSeed()) }
end

function Seat.my_units()
  local units = {}
  for unit in Seat.me():Units() do
    if not unit:IsDelayedDeath() then
      units[#units + 1] = unit
    end
  end
  return units
end

function Seat.my_cities()
  local cities = {}
  for city in Seat.me():Cities() do
    cities[#cities + 1] = city
  end
  return cities
end

-- By search: the game's own look-up can return another object for a stale id, or crash on a bad one.
local function with_id(objects, id)
  for object in Seat.each(objects) do
    if object:GetID() == id then
      return object
    end
  end
end

function Seat.find_unit(id)
  return with_id(Seat.my_units(), id)
end

function Seat.find_city(id)
  return with_id(Seat.my_cities(), id)
end

local function unknown(kind, id, arg)
  Seat.refuse("unknown_id", { kind = kind, id = id }, { arg = arg or "id" })
end

function Seat.own_unit(id, arg)
  return Seat.find_unit(id) or unknown("unit", id, arg)
end

function Seat.own_city(id, arg)
  return Seat.find_city(id) or unknown("city", id, arg)
end

-- A met major civilization, or with minor, a met city-state.
function Seat.other_player(id, minor, arg)
  local player = with_id(Seat.acquaintances(), id)
  if not player or player:IsMinorCiv() ~= (minor or false) then
    unknown(minor and "city-state" or "civilization", id, arg)
  end
  return player
end

function Seat.plot(x, y)
  local width, height = Map.GetGridSize()
  if x >= width or y >= height then
    local fix = { x = math.min(x, width - 1), y = math.min(y, height - 1) }
    Seat.refuse("off_map", { x = x, y = y, last_x = width - 1, last_y = height - 1 }, { fix = fix })
  end
  return Map.GetPlot(x, y)
end

function Seat.distance(one, other)
  return Map.PlotDistance(one:GetX(), one:GetY(), other:GetX(), other:GetY())
end

-- Nearest first, the centre included.
function Seat.plots_within(centre, radius)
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

function Seat.facts.geometry()
  local width, height = Map.GetGridSize()
  return { width = width, height = height, wraps = Map.IsWrapX(), y_grows_north = true }
end
