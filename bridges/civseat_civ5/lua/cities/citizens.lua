-- Where a city's citizens work, and its screen.
local Bridge = ...

local Cities = Bridge.cities

local function focus_id(name)
  local word = name == "production_growth" and "PROD_GROWTH" or name:upper()
  return CityAIFocusTypes[name == "balanced" and "NO_CITY_AI_FOCUS_TYPE" or "CITY_AI_FOCUS_TYPE_" .. word]
end

local function focus_of(city)
  for name in Bridge.each(Bridge.declared.words.CityFocus) do
    if focus_id(name) == city:GetFocusType() then
      return name
    end
  end
end

-- The revealed plots in a city's reach, but for its own.
function Cities.plots(city)
  local plots = {}
  for index = 1, city:GetNumCityPlots() - 1 do
    local plot = city:GetCityIndexPlot(index)
    plots[#plots + 1] = plot and Bridge.revealed(plot) and plot or nil
  end
  return plots
end

function Cities.plot_offer(plot)
  local resource = plot:GetResourceType(Bridge.team_id())
  local yields = Bridge.yields(function(yield)
    return plot:CalculateYield(yield, true)
  end)
  local name = resource >= 0 and Bridge.name(GameInfo.Resources[resource]) or nil
  return { x = plot:GetX(), y = plot:GetY(), yields = yields, resource = name }
end

local function spots(city, test)
  return Bridge.map(Cities.plots(city), function(plot)
    return city[test](city, plot) and { x = plot:GetX(), y = plot:GetY() } or nil
  end)
end

local function workplaces(city)
  return Bridge.map(Cities.buildings(city), function(row)
    if row.SpecialistType and (row.SpecialistCount or 0) > 0 then
      local kind, count = GameInfo.Specialists[row.SpecialistType], city:GetNumSpecialistsInBuilding(row.ID)
      return {
        id = row.ID, kind = kind.ID, name = Bridge.name(kind), slots = row.SpecialistCount, count = count,
      }
    end
  end)
end

local function tally(city, field)
  local counts = {}
  for place in Bridge.each(workplaces(city)) do
    counts[place.name] = Bridge.nonzero((counts[place.name] or 0) + place[field])
  end
  return counts
end

local function citizens(city)
  local row = Bridge.city_row(city)
  return {
    yields = row.yields, grows_in = row.grows_in, turns = row.turns,
    specialists = tally(city, "count"), locked = spots(city, "IsForcedWorkingPlot"),
  }
end

local function great_people(city)
  local points = {}
  local function add(kind, amount)
    local name = Bridge.name(GameInfo.Specialists[kind])
    points[name] = Bridge.nonzero((points[name] or 0) + amount)
  end
  for row in Bridge.each(Cities.buildings(city)) do
    if (row.SpecialistType or "") ~= "" then
      local each = GameInfo.Specialists[row.SpecialistType].GreatPeopleRateChange or 0
      add(
        row.SpecialistType, (row.GreatPeopleRateChange or 0) + each * city:GetNumSpecialistsInBuilding(row.ID)
      )
    end
  end
  return points
end

local function sources(city)
  local all = {}
  local extra = {
    culture = city:GetJONSCulturePerTurnFromBuildings(), faith = city:GetFaithPerTurnFromBuildings(),
  }
  for source in Bridge.each({ "Terrain", "Buildings", "Specialists", "Religion", "Misc" }) do
    local yields = Bridge.yields(function(yield, name)
      return source == "Buildings" and extra[name] or city["GetBaseYieldRateFrom" .. source](city, yield)
    end)
    all[source] = next(yields) and yields or nil
  end
  return all
end

function Bridge.facts.city_details(args)
  local city = Bridge.own_city(args.id)
  local row, queue = Bridge.city_row(city), Cities.queue(city)
  local religion, demand = city:GetReligiousMajority(), city:GetResourceDemanded(true)
  row.hp, row.strength = city:GetMaxHitPoints() - city:GetDamage(), Bridge.tidy(city:GetStrengthValue() / 100)
  row.food = { have = city:GetFood(), need = city:GrowthThreshold() }
  row.borders = { have = city:GetJONSCultureStored(), need = city:GetJONSCultureThreshold() }
  if queue[1] and queue[1].table ~= "Processes" then
    local need = city["Get" .. queue[1].table:sub(1, -2) .. "ProductionNeeded"](city, queue[1].row.ID)
    row.built = { have = city:GetProduction(), need = need }
  end
  row.queue, row.buildings = Cities.names(queue), Bridge.map(Cities.buildings(city), Bridge.name)
  row.focus, row.avoid_growth =
    focus_of(city) ~= "balanced" and focus_of(city) or nil, city:IsForcedAvoidGrowth()
  row.worked, row.locked = spots(city, "IsWorkingPlot"), spots(city, "IsForcedWorkingPlot")
  row.specialists, row.slots = tally(city, "count"), tally(city, "slots")
  row.great_people, row.sources = great_people(city), sources(city)
  row.religion = religion > 0 and Bridge.name(GameInfo.Religions[religion]) or nil
  row.connected = not row.capital and Bridge.me():IsCapitalConnectedToCity(city)
  row.celebrating = Bridge.nonzero(city:GetWeLoveTheKingDayCounter())
  row.demands = demand >= 0 and not row.celebrating and Bridge.name(GameInfo.Resources[demand]) or nil
  return row
end

Bridge.verbs.city_work_plot = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    return Bridge.legal("city_work_plot", args.id, Bridge.map(Cities.plots(city), function(plot)
      local offer = Cities.plot_offer(plot)
      offer.locked, offer.worked = not city:IsForcedWorkingPlot(plot), city:IsWorkingPlot(plot)
      return offer
    end))
  end,

  check = function(order)
    local city, plot = Cities.governed(order.id), Bridge.plot(order.x, order.y)
    local rule = Bridge.reasons.cannot_work(Bridge.city_name(city), order.x, order.y, 3)
    Bridge.require(Bridge.revealed(plot) and city:GetCityPlotIndex(plot) > 0 and city:CanWork(plot), rule,
      "x")
  end,

  -- The game's task is a toggle: it idles a plot's citizen, or else locks one to the plot.
  send = function(order)
    local city, plot = Bridge.own_city(order.id), Map.GetPlot(order.x, order.y)
    if city:IsForcedWorkingPlot(plot) ~= order.locked then
      for _ = 1, city:IsWorkingPlot(plot) == order.locked and 2 or 1 do
        Cities.task(order.id, "TASK_CHANGE_WORKING_PLOT", city:GetCityPlotIndex(plot))
      end
      if not order.locked then
        Cities.task(order.id, "TASK_REMOVE_SLACKER", 0)
      end
    end
  end,

  confirm = function(order)
    local city = Bridge.find_city(order.id)
    if city and city:IsForcedWorkingPlot(Map.GetPlot(order.x, order.y)) == order.locked then
      return not Game.IsProcessingMessages() and citizens(city) or nil
    end
  end,
}

Bridge.verbs.city_specialist = {
  offers = function(args)
    local city, offers, listed = Bridge.own_city(args.id), {}, {}
    for place in Bridge.each(workplaces(city)) do
      local yields = Bridge.yields(function(yield, name)
        local culture = name == "culture" and city:GetCultureFromSpecialist(place.kind) or 0
        return city:GetSpecialistYield(place.kind, yield) + culture
      end)
      for add = 1, listed[place.name] and 0 or 2 do
        offers[#offers + 1] = { item = place.name, add = add == 1, yields = yields }
      end
      listed[place.name] = true
    end
    return Bridge.legal("city_specialist", args.id, offers)
  end,

  check = function(order)
    local city, total, filled, chosen = Cities.governed(order.id), 0, 0, nil
    local places = workplaces(city)
    for place in Bridge.each(places) do
      total, filled = total + place.count, filled + (place.name == order.item and place.count or 0)
      local fits =
        order.add and city:IsCanAddSpecialistToBuilding(place.id) or not order.add and place.count > 0
      chosen = chosen or place.name == order.item and fits and place or nil
    end
    local name, reasons = Bridge.city_name(city), Bridge.reasons
    local lacking = order.add and reasons.no_specialist_slot or reasons.no_specialist
    Bridge.require(not order.add or total < city:GetPopulation(), reasons.all_specialists(name), "item")
    Bridge.require(chosen, lacking(name, order.item, filled), "item")
    chosen.count = chosen.count + (order.add and 1 or -1)
    return { places = places, kind = chosen.kind, building = chosen.id }
  end,

  -- Taking over from the governor dismisses its specialists, so they are hired again.
  send = function(order, memo)
    if Bridge.own_city(order.id):IsNoAutoAssignSpecialists() then
      local task = order.add and "TASK_ADD_SPECIALIST" or "TASK_REMOVE_SPECIALIST"
      return Cities.task(order.id, task, memo.kind, memo.building)
    end
    Cities.task(order.id, "TASK_NO_AUTO_ASSIGN_SPECIALISTS", -1, -1, true)
    for place in Bridge.each(memo.places) do
      for _ = 1, place.count do
        Cities.task(order.id, "TASK_ADD_SPECIALIST", place.kind, place.id)
      end
    end
  end,

  confirm = function(order, memo)
    local city = Bridge.find_city(order.id)
    local done = city and city:IsNoAutoAssignSpecialists()
    for place in Bridge.each(memo.places) do
      done = done and city:GetNumSpecialistsInBuilding(place.id) == place.count
    end
    return done and citizens(city) or nil
  end,
}

Bridge.verbs.city_governor = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    local offers = Bridge.map(Bridge.declared.words.CityFocus, function(name)
      return { focus = name, current = name == focus_of(city) }
    end)
    offers[#offers + 1] = { avoid_growth = not city:IsForcedAvoidGrowth() }
    return Bridge.legal("city_governor", args.id, offers)
  end,

  check = function(order)
    Cities.governed(order.id)
    Bridge.require(order.focus or order.avoid_growth ~= nil, Bridge.reasons.governor_unset(), "focus")
  end,

  send = function(order)
    if order.focus then
      Network.SendSetCityAIFocus(order.id, focus_id(order.focus))
      Cities.task(order.id, "TASK_NO_AUTO_ASSIGN_SPECIALISTS")
    end
    if order.avoid_growth ~= nil then
      Network.SendSetCityAvoidGrowth(order.id, order.avoid_growth)
    end
  end,

  confirm = function(order)
    local city = Bridge.find_city(order.id)
    if city and not (order.focus and (focus_of(city) ~= order.focus or city:IsNoAutoAssignSpecialists())) then
      local reply = citizens(city)
      reply.focus, reply.avoid_growth = focus_of(city), city:IsForcedAvoidGrowth()
      return (order.avoid_growth == nil or order.avoid_growth == reply.avoid_growth) and reply or nil
    end
  end,
}
