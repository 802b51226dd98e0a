-- Buying plots and selling buildings.
local Bridge = ...

local Cities = Bridge.cities

Bridge.verbs.city_buy_plot = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    return Bridge.legal("city_buy_plot", args.id, Bridge.map(Cities.plots(city), function(plot)
      if city:CanBuyPlotAt(plot:GetX(), plot:GetY(), false) then
        local offer = Cities.plot_offer(plot)
        offer.cost = city:GetBuyPlotCost(offer.x, offer.y)
        return offer
      end
    end))
  end,

  check = function(order)
    local city, x, y = Cities.governed(order.id), order.x, order.y
    local open = Bridge.revealed(Bridge.plot(x, y)) and city:CanBuyPlotAt(x, y, true)
    Bridge.require(open, Bridge.reasons.plot_unsold(Bridge.city_name(city), 3))
    Bridge.afford("the plot", city:GetBuyPlotCost(x, y), "gold", Bridge.me():GetGold(), "x")
    return { cost = city:GetBuyPlotCost(x, y) }
  end,

  send = function(order)
    Network.SendCityBuyPlot(order.id, order.x, order.y)
  end,

  confirm = function(order, memo)
    if Map.GetPlot(order.x, order.y):GetOwner() == Bridge.my_id() then
      return { cost = memo.cost, left = Bridge.me():GetGold() }
    end
  end,
}

Bridge.verbs.city_sell_building = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    return Bridge.legal("city_sell_building", args.id, Bridge.map(Cities.buildings(city), function(row)
      if city:IsBuildingSellable(row.ID) then
        return {
          item = Bridge.name(row), gold = city:GetSellBuildingRefund(row.ID), upkeep = row.GoldMaintenance,
        }
      end
    end))
  end,

  check = function(order)
    local city = Cities.governed(order.id)
    local id = Cities.building(city, order.item, "item").ID
    local rule =
      "a city sells one building a turn: one that costs upkeep, was not free and holds no great work"
    Bridge.require(city:IsBuildingSellable(id), rule, "item")
    return { building = id, gained = city:GetSellBuildingRefund(id) }
  end,

  send = function(order, memo)
    Network.SendSellBuilding(order.id, memo.building)
  end,

  confirm = function(order, memo)
    local city = Bridge.find_city(order.id)
    if city and not city:IsHasBuilding(memo.building) then
      return { gained = memo.gained, gold = Bridge.me():GetGold() }
    end
  end,
}
