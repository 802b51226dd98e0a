-- Starting a trade route, and plundering one.
local Bridge = ...

local CARGOES = { "gold", "food", "production" } -- the game's connection types, which count from 0

local function yields(route, mine, theirs)
  return Bridge.yields(function(yield)
    local both = route.Yields[yield + 1]
    return both and (both.Mine * mine + both.Theirs * theirs) / 100 or 0
  end)
end

local function routes(unit)
  local open = unit:IsTrade() and not unit:IsAutomated() and unit:MovesLeft() > 0
  local possible = open and Bridge.me():GetPotentialInternationalTradeRouteDestinations(unit) or {}
  return Bridge.map(possible, function(route)
    local city = Map.GetPlot(route.X, route.Y):GetPlotCity()
    local home, theirs = city:GetOwner() == Bridge.my_id(), yields(route, 0, 1)
    return {
      id = unit:GetID(), x = route.X, y = route.Y, kind = CARGOES[route.TradeConnectionType + 1],
      city = Bridge.city_name(city), owner = Bridge.player_name(Players[city:GetOwner()]),
      yields = yields(route, 1, home and 1 or 0), theirs = not home and next(theirs) and theirs or nil,
    }
  end)
end

-- How many of my routes lead to a city, and the turns left of the newest.
local function running(city)
  local count, turns = 0, 0
  for route in Bridge.each(Bridge.me():GetTradeRoutes()) do
    if route.ToCityName == city then
      count, turns = count + 1, math.max(turns, route.TurnsLeft)
    end
  end
  return count, turns
end

Bridge.verbs.unit_trade_route = {
  offers = function(args)
    return routes(Bridge.own_unit(args.id))
  end,

  check = function(order)
    local unit, plot = Bridge.unit_to_order(order.id), Bridge.plot(order.x, order.y)
    Bridge.require(unit:IsTrade(), "only a caravan or a cargo ship runs a trade route", "id")
    Bridge.require_moves(unit)
    for route in Bridge.each(routes(unit)) do
      if route.x == order.x and route.y == order.y and route.kind == (order.kind or route.kind) then
        route.plot, route.count = plot:GetPlotIndex(), running(route.city)
        return route
      end
    end
    Bridge.require(false,
      "no such route is open: it needs a known city in range, at peace and not yet served "
      .. "from here; food needs a granary here, and production a workshop", "x")
  end,

  send = function(order, memo)
    local unit = Bridge.own_unit(order.id)
    for index, cargo in pairs(CARGOES) do
      if cargo == memo.kind then
        Bridge.push_mission(unit, MissionTypes.MISSION_ESTABLISH_TRADE_ROUTE, memo.plot, index - 1)
      end
    end
  end,

  confirm = function(_, memo)
    local count, turns = running(memo.city)
    if count > memo.count then
      return { city = memo.city, kind = memo.kind, yields = memo.yields, turns = turns }
    end
  end,
}

Bridge.verbs.unit_plunder = {
  offers = function(args)
    return Bridge.sole_offer("unit_plunder", args.id, function()
      return { id = args.id }
    end)
  end,

  check = function(order)
    local unit = Bridge.unit_to_order(order.id)
    local rule = "plunder takes a soldier or a warship on the plot of an enemy's trade unit"
    Bridge.require(Bridge.can_start(unit, MissionTypes.MISSION_PLUNDER_TRADE_ROUTE), rule)
    Bridge.require_moves(unit)
    return { gold = Bridge.me():GetGold() }
  end,

  send = function(order)
    Bridge.push_mission(Bridge.own_unit(order.id), MissionTypes.MISSION_PLUNDER_TRADE_ROUTE)
  end,

  confirm = function(_, memo)
    local loot = Bridge.me():GetGold() - memo.gold
    return loot > 0 and { loot = loot } or nil
  end,
}
