-- Where a unit is of most use. The game's own site values know the whole map, so they are not used.
local Bridge = ...

local SITE_TURNS, JOB_TURNS, SITES_LISTED, COST_PER_TURN = 5, 20, 6, 4
local WEIGHTS = { YIELD_FOOD = 1.5, YIELD_PRODUCTION = 1, YIELD_GOLD = 0.5 }

local function plot_worth(plot)
  if not Bridge.revealed(plot) or plot:GetRevealedOwner(Bridge.team_id(), false) ~= -1 then
    return 0
  end
  local worth = plot:GetResourceType(Bridge.team_id()) ~= -1 and 4 or 0
  for name, weight in pairs(WEIGHTS) do
    worth = worth + weight * plot:CalculateYield(YieldTypes[name], true)
  end
  return worth
end

function Bridge.site_score(site, turns, worths)
  local score = (site:IsRiver() and 6 or 0) + (site:IsHills() and 3 or 0) - COST_PER_TURN * turns
  for plot in Bridge.each(Bridge.plots_within(site, 2)) do
    local index = plot:GetPlotIndex()
    worths[index] = worths[index] or plot_worth(plot)
    score = score + worths[index] * (Bridge.distance(site, plot) < 2 and 1 or 0.5)
  end
  return math.floor(score + 0.5)
end

local function clear_of(plot, places, spacing)
  for place in Bridge.each(places) do
    if Bridge.distance(place, plot) <= spacing then
      return false
    end
  end
  return true
end

local function could_settle(plot, cities)
  if not clear_of(plot, cities, GameDefines.MIN_CITY_RANGE) then
    return false
  end
  local owner = plot:GetRevealedOwner(Bridge.team_id(), false)
  local feature = Bridge.known_feature(plot)
  return not plot:IsWater() and (owner == -1 or owner == Bridge.my_id()) and not (feature and feature.NoCity)
end

-- Moves to the known plots that pass the test, nearest first.
local function moves_to(unit, turns, wanted, most)
  local offers = {}
  for step in Bridge.each(select(2, Bridge.ways(unit, { turns = turns, within = Bridge.revealed }))) do
    if #offers ~= most and wanted(step.plot) and not Bridge.goal_obstacle(unit, step.plot) then
      local x, y = step.plot:GetX(), step.plot:GetY()
      offers[#offers + 1] = { id = unit:GetID(), x = x, y = y, turns = step.turn }
    end
  end
  return offers
end

-- Taken plots are those on which other settlers will found.
function Bridge.city_sites(unit, taken)
  local cities, worths = Bridge.known_cities(), {}
  local sites = moves_to(unit, SITE_TURNS, function(plot)
    return could_settle(plot, cities) and clear_of(plot, taken or {}, GameDefines.MIN_CITY_RANGE)
  end)
  for site in Bridge.each(sites) do
    site.score = Bridge.site_score(Map.GetPlot(site.x, site.y), site.turns, worths)
  end
  table.sort(sites, function(one, other)
    if one.score ~= other.score then
      return one.score > other.score
    end
    return one.y < other.y or one.y == other.y and one.x < other.x
  end)
  return { unpack(sites, 1, math.min(#sites, SITES_LISTED)) }
end

-- A test of the plots on which a civilian can do its job.
local function workplace(unit)
  local kind = Bridge.unit_kind(unit)
  if kind.SpaceshipProject or kind.FoundReligion or (kind.BaseHurry or 0) > 0 then
    return function(plot)
      local city = Bridge.known_city(plot)
      return city and city:GetOwner() == Bridge.my_id() and (city:IsCapital() or not kind.SpaceshipProject)
    end
  elseif Bridge.sails(unit) and (kind.WorkRate or 0) > 0 then
    return function(plot)
      if Bridge.visible(plot) and plot:GetOwner() == Bridge.my_id() then
        for build in GameInfo.Builds() do
          if unit:CanBuild(plot, build.ID, 0, 1) then
            return true
          end
        end
      end
    end
  end
end

function Bridge.unit_site(unit, taken)
  if not Bridge.can_walk(unit) then
    return nil
  end
  taken = taken or {}
  local function nearest(turns, wanted)
    return moves_to(unit, turns, function(plot)
      return clear_of(plot, taken, 0) and wanted(plot)
    end, 1)[1]
  end
  local here, site = unit:GetPlot(), nil
  local job = workplace(unit)
  if Bridge.unit_kind(unit).Found then
    site = Bridge.city_sites(unit, taken)[1]
    local can_found = Bridge.can_start(unit, MissionTypes.MISSION_FOUND)
      and clear_of(here, taken, GameDefines.MIN_CITY_RANGE)
    if site and can_found and Bridge.site_score(here, 0, {}) >= site.score then
      site = nil
    end
  elseif job and not job(here) then
    site = nearest(JOB_TURNS, job)
  end
  if not site and Bridge.crowd(unit, here) > GameDefines.PLOT_UNIT_LIMIT then
    return nearest(2, Bridge.visible) -- a stacked unit holds up the turn until it moves
  end
  return site
end

function Bridge.facts.unit_site(args)
  local taken = Bridge.map(args.avoid or {}, function(spot)
    return Map.GetPlot(spot.x, spot.y)
  end)
  return { site = Bridge.unit_site(Bridge.own_unit(args.id), taken) }
end

function Bridge.facts.travellers()
  return Bridge.map(Bridge.my_units(), function(unit)
    local settles, goal = Bridge.unit_kind(unit).Found, unit:LastMissionPlot()
    if not unit:IsCombatUnit() and (settles or workplace(unit)) then
      return {
        id = unit:GetID(), x = unit:GetX(), y = unit:GetY(), idle = Bridge.unit_is_idle(unit) or nil,
        goal = goal and Bridge.distance(unit, goal) > 0 and { x = goal:GetX(), y = goal:GetY() } or nil,
        spacing = settles and GameDefines.MIN_CITY_RANGE or nil,
        can_found = settles and Bridge.can_start(unit, MissionTypes.MISSION_FOUND) or nil,
      }
    end
  end)
end
