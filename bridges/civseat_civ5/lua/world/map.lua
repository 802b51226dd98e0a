-- The map as the seat sees or remembers it.
local Bridge = ...

local function row_of(table_name, id)
  return id ~= -1 and GameInfo[table_name][id] or nil
end

local function name_of(row)
  return row and Bridge.name(row)
end

local function known(plot)
  local team, visible = Bridge.team_id(), Bridge.visible(plot)
  local feature, pillaged, city, pop = Bridge.last_seen(plot)
  local seen = {
    fog = not visible,
    pillaged = pillaged,
    city = city,
    pop = pop,
    feature = row_of("Features", feature),
    resource = row_of("Resources", plot:GetResourceType(team)),
    owner = visible and plot:GetOwner() or plot:GetRevealedOwner(team, false),
  }
  local improvement = visible and plot:GetImprovementType() or plot:GetRevealedImprovementType(team, false)
  seen.improvement = row_of("Improvements", improvement)
  seen.wonder = seen.feature and seen.feature.NaturalWonder and Bridge.name(seen.feature) or nil
  if seen.resource and seen.resource.ResourceUsage == ResourceUsageTypes.RESOURCEUSAGE_STRATEGIC then
    seen.amount = plot:GetNumResource()
  end
  return seen
end

local function owner_name(seen)
  return seen.owner ~= -1 and Bridge.player_name(Players[seen.owner]) or nil
end

local function look_of(plot, seen)
  local features = { plot:IsHills() and "Hill" or nil }
  features[#features + 1] = not seen.wonder and name_of(seen.feature) or nil
  return {
    terrain = plot:IsMountain() and "Mountain"
      or plot:IsLake() and "Lakes"
      or Bridge.name(GameInfo.Terrains[plot:GetTerrainType()]),
    features = features,
    river = plot:IsRiver(),
    water = plot:IsWater(),
    impassable = plot:IsMountain() or seen.feature and seen.feature.Impassable or false,
    mine = seen.owner == Bridge.my_id(),
    foreign = seen.owner ~= -1 and seen.owner ~= Bridge.my_id(),
    owner = owner_name(seen),
  }
end

-- The game can only price a plot as it is now, which in fog would tell what has changed.
local function bare_yield(plot, seen, yield)
  local function from(table_name, kind, row)
    return row and Bridge.yields_in(table_name, kind .. "Type", row.Type)[yield.Type] or 0
  end
  local terrain, feature = GameInfo.Terrains[plot:GetTerrainType()], seen.feature
  if not seen.wonder and (plot:IsMountain() or feature and feature.Impassable) then
    return 0
  end
  local ground = from("Terrain_Yields", "Terrain", terrain)
    + (plot:IsHills() and yield.HillsChange or 0)
    + (plot:IsLake() and yield.LakeChange or 0)
  local total = (feature and feature.YieldNotAdditive and 0 or ground)
    + from("Feature_YieldChanges", "Feature", feature)
    + from("Resource_YieldChanges", "Resource", seen.resource)
  local top = feature and "Feature" or "Terrain"
  total = total + (plot:IsRiver() and from(top .. "_RiverYieldChanges", top, feature or terrain) or 0)
  total = total + (plot:IsHills() and from(top .. "_HillsYieldChanges", top, feature or terrain) or 0)
  return math.max(0, total)
end

local function yields_of(plot, seen)
  return Bridge.yields(function(id, name)
    local yield = GameInfo.Yields["YIELD_" .. name:upper()]
    return seen.fog and bare_yield(plot, seen, yield) or plot:CalculateYield(id, true)
  end)
end

local function seen_unit(unit)
  local owner, mine = Players[unit:GetOwner()], unit:GetOwner() == Bridge.my_id()
  return {
    type = Bridge.unit_name(unit),
    id = mine and unit:GetID() or nil,
    owner = not mine and Bridge.player_name(owner) or nil,
    hp = Bridge.hp_if_wounded(unit),
    hostile = Bridge.at_war(owner),
  }
end

local function plot_row(plot, detail)
  local seen = known(plot)
  local look = look_of(plot, seen)
  local route = seen.fog and plot:GetRevealedRouteType(Bridge.team_id(), false) or plot:GetRouteType()
  return {
    x = plot:GetX(),
    y = plot:GetY(),
    terrain = seen.wonder or look.terrain,
    features = look.features,
    river = look.river,
    resource = name_of(seen.resource),
    amount = seen.amount,
    improvement = name_of(seen.improvement),
    route = name_of(row_of("Routes", route)),
    pillaged = seen.pillaged,
    owner = owner_name(seen),
    city = seen.city,
    pop = seen.pop,
    yields = detail == "full" and yields_of(plot, seen) or nil,
    units = Bridge.map(Bridge.units_seen_at(plot), seen_unit),
    fog = seen.fog,
  }
end

local function home()
  local first = Bridge.me():GetCapitalCity() or Bridge.my_units()[1] or Bridge.me():GetStartingPlot()
  return { x = first:GetX(), y = first:GetY() }
end

function Bridge.facts.area(args)
  local centre = args.x and args or home()
  local plots = Bridge.map(Bridge.plots_within(Bridge.plot(centre.x, centre.y), args.radius), function(plot)
    return Bridge.revealed(plot) and plot_row(plot, args.detail) or nil
  end)
  return { x = centre.x, y = centre.y, plots = plots }
end

local function improves(improvement, resource)
  for link in Bridge.each(Bridge.rows_with("Improvement_ResourceTypes", "ResourceType", resource.Type)) do
    if link.ImprovementType == improvement.Type then
      return true
    end
  end
  return false
end

local function add_sites(atlas, plot, seen)
  local function add(list, site)
    site.x, site.y, site.mine = plot:GetX(), plot:GetY(), seen.owner == Bridge.my_id()
    site.owner = not site.mine and owner_name(seen) or nil
    table.insert(atlas[list], site)
  end
  local improvement = seen.improvement
  if seen.city then
    add("cities", { name = seen.city, pop = seen.pop })
  end
  if improvement and (improvement.BarbarianCamp or improvement.Goody) then
    add(improvement.Goody and "ruins" or "camps", {})
  end
  if seen.wonder then
    add("natural_wonders", { name = seen.wonder })
  end
  if seen.resource then
    local working = improvement and not seen.pillaged and improves(improvement, seen.resource)
    local improved = seen.city ~= nil or working
    add("resources", { name = Bridge.name(seen.resource), amount = seen.amount, improved = improved })
  end
end

function Bridge.facts.atlas()
  local atlas, codes = { home = home() }, {}
  for list in ("looks plots cities camps ruins natural_wonders resources"):gmatch("%S+") do
    atlas[list] = {}
  end
  for index = 0, Map.GetNumPlots() - 1 do
    local plot, code = Map.GetPlotByIndex(index), 0
    if Bridge.revealed(plot) then
      local seen = known(plot)
      local key = table.concat({
        plot:GetTerrainType(),
        plot:IsMountain() and "m" or plot:IsHills() and "h" or plot:IsLake() and "l" or "",
        plot:IsRiver() and "r" or "",
        seen.feature and seen.feature.ID or "",
        seen.owner,
      }, " ")
      if not codes[key] then
        table.insert(atlas.looks, look_of(plot, seen))
        codes[key] = #atlas.looks
      end
      code = codes[key]
      add_sites(atlas, plot, seen)
    end
    atlas.plots[index + 1] = code
  end
  return atlas
end
