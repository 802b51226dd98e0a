-- What a new turn brings the seat, and the two choices that it most often waits for.
local S = ...
local Activity, Orders, City, Player = S.ActivityTypes, S.OrderTypes, S.City, S.Player

local function work(unit)
  local build, plot = S.info.Builds[unit.build], S.plot(unit.x, unit.y)
  unit.worked = (unit.worked or 0) + 1
  if unit.worked >= 3 then
    plot.improvement = S.ids[build.ImprovementType or "-"] or plot.improvement
    plot.route = S.ids[build.RouteType or "-"] or plot.route
    plot.feature = unit.then_build and -1 or plot.feature
    unit.build, unit.then_build, unit.worked = unit.then_build, nil, nil
    return unit.build or S.wake(unit)
  end
end

local function refresh(unit)
  unit.moves, unit.attacked, unit.damage = 120, nil, math.max(0, unit.damage - 10)
  local healed = unit.activity == Activity.ACTIVITY_HEAL and unit.damage == 0
  if healed or unit.activity == Activity.ACTIVITY_HOLD and not unit.stalled then
    unit.activity = Activity.ACTIVITY_AWAKE
  end
  return unit.build ~= -1 and work(unit)
end

-- As in the core, a new unit may come to share its city with another of its kind.
local function produce(city)
  local order, item = City.GetOrderFromQueue(city, 0)
  city.struck, city.sold, city.spent = nil, nil, (city.spent or 0) + 1
  if order == Orders.ORDER_CONSTRUCT and not City.CanConstruct(city, item, 1) then
    table.remove(city.queue, 1) -- without a word
  elseif order ~= -1 and city.spent >= City.GetProductionTurnsLeft(city) then
    table.remove(city.queue, 1)
    city.spent = nil
    if order == Orders.ORDER_TRAIN then
      S.add_unit(S.ME, S.info.Units[item].Type, city.x, city.y)
    elseif order == Orders.ORDER_CONSTRUCT then
      city.buildings[item] = true
    end
    S.notify("PRODUCTION", city.name .. " is ready", order, item)
  end
end

local function research(me)
  local tech = me.research[1]
  me.studied = tech and (me.studied or 0) + 1
  if tech and me.studied >= Player.GetResearchTurnsLeft(me, tech) then
    S.world.teams[S.ME].techs[table.remove(me.research, 1)], me.studied = true, nil
    S.popup("BUTTONPOPUP_TECH_AWARD", { Data1 = -1, Data2 = 0, Data3 = tech })
  end
end

table.insert(S.on_my_turn, function()
  for _, unit in ipairs(S.me().units) do
    refresh(unit)
  end
  for _, city in ipairs(S.me().cities) do
    produce(city)
  end
  research(S.me())
end)

table.insert(S.blockers, function()
  local me = S.me()
  for _, city in ipairs(me.cities) do
    if not (city.queue[1] or city.puppet or city.undecided or city.razing) then
      return "PRODUCTION"
    end
  end
  for tech = 0, me.cities[1] and not me.research[1] and S.info.Technologies.count - 1 or -1 do
    if Player.CanResearch(me, tech) then
      return "RESEARCH"
    end
  end
end)
