-- Starting a trade route, and plundering one.
local Seat = ...

local CARGOES = { "gold", "food", "production" } -- the game's connection types, which count from 0

local function yields(route, mine, theirs)
  return Seat.yields(function(yield)
    local both = route.Yields[yield + 1]
    return both and (both.Mine * mine + both.Theirs * theirs) / 100 or 0
  end)
end

local function routes(unit)
  local open = unit:IsTrade() and not unit:IsAutomated() and unit:MovesLeft() > 0
  local possible = open and Seat.me():GetPotentialInternationalTradeRouteDestinations(unit) or {}
  return Seat.map(possible, function(route)
    local city = Map.GetPlot(route.X, route.Y):GetPlotCity()
    local home, theirs = city:GetOwner() == Seat.my_id(), yields(route, 0, 1)
    return {
      id = unit:GetID(), x = route.X, y = route.Y, kind = CARGOES[route.TradeConnectionType + 1],
      city = Seat.city_name(city), owner = Seat.player_name(Players[city:GetOwner()]),
      yields = yields(route, 1, home and 1 or 0), theirs = not home and next(theirs) and theirs or nil,
    }
  end)
end

-- How many of my routes lead to a city, and the turns left of the newest.
local function running(city)
  local count, turns = 0, 0
  for route in Seat.each(Seat.me():GetTradeRoutes()) do
    if route.ToCityName == city then
      count, turns = count + 1, math.max(turns, route.TurnsLeft)
    end
  end
  return count, turns
end

Seat.verbs.unit_trade_route = {
  offers = function(args)
    return routes(Seat.own_unit(args.id))
  end,

  check = function(order)
    local unit, plot = Seat.unit_to_order(order.id), Seat.plot(order.x, order.y)
    Seat.require(unit:IsTrade(), "only a caravan or a cargo ship runs a trade route", "id")
    Seat.require_moves(unit)
    for route in Seat.each(routes(unit)) do
      if route.x == order.x and route.y == order.y and route.kind == (order.kind or route.kind) then
        route.plot, route.count = plot:GetPlotIndex(), running(route.city)
        return route
      end
    end
    Seat.require(false, "no such route is open: it needs a known city in range, at peace and not yet served "
      .. "from here; food needs a granary here, and production a workshop", "x")
  end,

  send = function(order, memo)
    local unit = Seat.own_unit(order.id)
    for index, cargo in pairs(CARGOES) do
      if cargo == memo.kind then
        Seat.push_mission(unit, MissionTypes.MISSION_ESTABLISH_TRADE_ROUTE, memo.plot, index - 1)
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

Seat.verbs.unit_plunder = {
  offers = function(args)
    return Seat.sole_offer("unit_plunder", args.id, function()
      return { id = args.id }
    end)
  end,

  check = function(order)
    local unit = Seat.unit_to_order(order.id)
    local rule = "plunder takes a soldier or a warship on the plot of an enemy's trade unit"
    Seat.require(Seat.can_start(unit, MissionTypes.MISSION_PLUNDER_TRADE_ROUTE), rule)
    Seat.require_moves(unit)
    return { gold = Seat.me():GetGold() }
  end,

  send = function(order)
    Seat.push_mission(Seat.own_unit(order.id), MissionTypes.MISSION_PLUNDER_TRADE_ROUTE)
  end,

  confirm = function(_, memo)
    local loot = Seat.me():GetGold() - memo.gold
    return loot > 0 and { loot = loot } or nil
  end,
}
