-- The plots, units, cities and resources that the seat may know of. The game's getters ignore fog.
local Seat = ...

function Seat.revealed(plot)
  return plot:IsRevealed(Seat.team_id(), false)
end

function Seat.visible(plot)
  return plot:IsVisible(Seat.team_id(), false)
end

function Seat.sees(unit)
  if unit:IsDelayedDeath() then
    return false
  end
  return unit:GetOwner() == Seat.my_id()
    or Seat.visible(unit:GetPlot()) and not unit:IsInvisible(Seat.team_id(), false, 1)
end

function Seat.units_seen_at(plot)
  local seen = {}
  for index = 0, Seat.visible(plot) and plot:GetNumUnits() - 1 or -1 do
    local unit = plot:GetUnit(index)
    if unit and Seat.sees(unit) then
      seen[#seen + 1] = unit
    end
  end
  return seen
end

function Seat.foreign_units()
  local seen = {}
  for player in Seat.each(Seat.players()) do
    if player:GetID() ~= Seat.my_id() then
      for unit in player:Units() do
        seen[#seen + 1] = Seat.sees(unit) and unit or nil
      end
    end
  end
  return seen
end

-- Through the fog.
function Seat.all_cities()
  local cities = {}
  for player in Seat.each(Seat.players()) do
    for city in player:Cities() do
      cities[#cities + 1] = city
    end
  end
  return cities
end

function Seat.knows_city(city)
  return city:GetTeam() == Seat.team_id() or city:IsRevealed(Seat.team_id(), false)
end

function Seat.known_city(plot)
  local city = Seat.revealed(plot) and plot:GetPlotCity()
  return city and (Seat.visible(plot) or Seat.knows_city(city)) and city or nil
end

function Seat.known_cities()
  return Seat.map(Seat.all_cities(), function(city)
    return Seat.known_city(city:Plot())
  end)
end

function Seat.name_if_found(city)
  local found = city and Seat.met(Players[city:GetOwner()]) and Seat.knows_city(city)
  return found and Seat.city_name(city) or nil
end

function Seat.knows_resource(row)
  return not row.TechReveal or Seat.team():IsHasTech(GameInfoTypes[row.TechReveal])
end
