-- The plots, units, cities and resources that the seat may know of. The game's getters ignore fog.
local Bridge = ...

function Bridge.revealed(plot)
  return plot:IsRevealed(Bridge.team_id(), false)
end

function Bridge.visible(plot)
  return plot:IsVisible(Bridge.team_id(), false)
end

function Bridge.sees(unit)
  if unit:IsDelayedDeath() then
    return false
  end
  return unit:GetOwner() == Bridge.my_id()
    or Bridge.visible(unit:GetPlot()) and not unit:IsInvisible(Bridge.team_id(), false, 1)
end

function Bridge.units_seen_at(plot)
  local seen = {}
  for index = 0, Bridge.visible(plot) and plot:GetNumUnits() - 1 or -1 do
    local unit = plot:GetUnit(index)
    if unit and Bridge.sees(unit) then
      seen[#seen + 1] = unit
    end
  end
  return seen
end

function Bridge.foreign_units()
  local seen = {}
  for player in Bridge.each(Bridge.players()) do
    if player:GetID() ~= Bridge.my_id() then
      for unit in player:Units() do
        seen[#seen + 1] = Bridge.sees(unit) and unit or nil
      end
    end
  end
  return seen
end

-- Through the fog.
function Bridge.all_cities()
  local cities = {}
  for player in Bridge.each(Bridge.players()) do
    for city in player:Cities() do
      cities[#cities + 1] = city
    end
  end
  return cities
end

function Bridge.knows_city(city)
  return city:GetTeam() == Bridge.team_id() or city:IsRevealed(Bridge.team_id(), false)
end

function Bridge.known_city(plot)
  local city = Bridge.revealed(plot) and plot:GetPlotCity()
  return city and (Bridge.visible(plot) or Bridge.knows_city(city)) and city or nil
end

function Bridge.known_cities()
  return Bridge.map(Bridge.all_cities(), function(city)
    return Bridge.known_city(city:Plot())
  end)
end

function Bridge.name_if_found(city)
  local found = city and Bridge.met(Players[city:GetOwner()]) and Bridge.knows_city(city)
  return found and Bridge.city_name(city) or nil
end

function Bridge.knows_resource(row)
  return not row.TechReveal or Bridge.team():IsHasTech(GameInfoTypes[row.TechReveal])
end
