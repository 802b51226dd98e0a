-- Buying units and buildings, with gold or faith.
local Bridge = ...

local Cities = Bridge.cities

local function purse(currency)
  return currency == "gold" and Bridge.me():GetGold() or Bridge.me():GetFaith()
end

local function for_sale(city, item, currency, now)
  local id, unit = item.row.ID, item.table == "Units"
  local yield = YieldTypes["YIELD_" .. currency:upper()]
  return city:IsCanPurchase(now, true, unit and id or -1, unit and -1 or id, -1, yield)
end

local function price(city, item, currency)
  local id, cost = item.row.ID, 0
  if item.table == "Units" then
    cost = currency == "gold" and city:GetUnitPurchaseCost(id) or city:GetUnitFaithPurchaseCost(id, true)
  elseif item.table == "Buildings" then
    cost = currency == "gold" and city:GetBuildingPurchaseCost(id) or city:GetBuildingFaithPurchaseCost(id)
  end
  return cost > 0 and cost or nil
end

local function queuing_city(unit)
  for city in Bridge.each(Bridge.my_cities()) do
    for place = 0, city:GetOrderQueueLength() - 1 do
      local order, id = city:GetOrderFromQueue(place)
      if order == OrderTypes.ORDER_TRAIN and id == unit.ID then
        return Bridge.city_name(city)
      end
    end
  end
end

-- My religion, if one of its beliefs sells the building and the city does not follow it.
local function religion_needed(city, item)
  local mine = Bridge.me():GetReligionCreatedByPlayer()
  local astray = mine > ReligionTypes.RELIGION_PANTHEON and city:GetReligiousMajority() ~= mine
  if astray and item.table == "Buildings" then
    for id in Bridge.each(Game.GetBeliefsInReligion(mine)) do
      local belief = GameInfo.Beliefs[id].Type
      for row in Bridge.each(Bridge.rows_with("Belief_BuildingClassFaithPurchase", "BeliefType", belief)) do
        if row.BuildingClassType == item.row.BuildingClass then
          return Bridge.text(Game.GetReligionName(mine))
        end
      end
    end
  end
end

-- Why it cannot be bought now, the treasury aside.
local function barred(city, item, currency)
  local name, place = Bridge.name(item.row), Bridge.city_name(city)
  local faith = currency == "faith" and religion_needed(city, item)
  if faith then
    return Bridge.reasons.lacks_religion(place, faith, name)
  elseif not price(city, item, currency) then
    return currency .. " does not buy " .. name
  elseif city:IsPuppet() and not Bridge.me():MayNotAnnex() then
    return Bridge.reasons.puppet(place)
  elseif not for_sale(city, item, currency, false) then
    local queuing = item.table == "Units" and item.row.SpaceshipProject and queuing_city(item.row)
    return queuing and "queued parts count towards the limit; take it off the queue of " .. queuing
      or place .. " does not meet the requirements to buy " .. name .. " with " .. currency
  elseif city:GetResistanceTurns() > 0 or city:IsRazing() then
    return place .. " sells nothing while it resists or is being razed"
  elseif item.table == "Units" and not city:CanPlaceUnitHere(item.row.ID) then
    return "another unit of its kind stands in " .. place .. "; move it first"
  end
end

function Bridge.facts.city_prices(args)
  local city, prices = Bridge.own_city(args.id), {}
  local items = args.item and { Cities.named(city, args.item) } or Cities.items({ "Units", "Buildings" })
  for item in Bridge.each(items) do
    for currency in Bridge.each(Bridge.declared.words.Currency) do
      if args.item or for_sale(city, item, currency, false) then
        local entry = { item = Bridge.name(item.row), yield_type = currency }
        entry.cost = price(city, item, currency)
        if args.item then
          entry.barred = barred(city, item, currency)
            or entry.cost > purse(currency) and "you have " .. purse(currency) .. " " .. currency
            or nil
        end
        prices[#prices + 1] = (args.item or entry.cost) and entry or nil
      end
    end
  end
  return prices
end

Bridge.verbs.city_purchase = {
  offers = function(args)
    return Bridge.legal("city_purchase", args.id, Bridge.facts.city_prices({ id = args.id }))
  end,

  check = function(order)
    local city, currency = Bridge.own_city(order.id), order.yield_type
    local item = Cities.named(city, order.item)
    local reason, cost = barred(city, item, currency), price(city, item, currency)
    Bridge.require(not reason, reason, "item")
    Bridge.afford(Bridge.name(item.row), cost, currency, purse(currency), "item")
    Bridge.require(for_sale(city, item, currency, true), "the game does not sell it now", "item")
    local id = item.row.ID
    return { cost = cost, word = Cities.words[item.table], item = id, roll = Bridge.roll_call(id) }
  end,

  send = function(order, memo)
    local yield = YieldTypes["YIELD_" .. order.yield_type:upper()]
    Game["CityPurchase" .. memo.word](Bridge.own_city(order.id), memo.item, yield)
  end,

  confirm = function(order, memo)
    local city, unit = Bridge.find_city(order.id), memo.word == "Unit" and Bridge.new_unit(memo.roll) or nil
    if city and (unit or memo.word == "Building" and city:IsHasBuilding(memo.item)) then
      local idle = Bridge.city_needs_production(city)
      return { cost = memo.cost, left = purse(order.yield_type), unit = unit, idle = idle }
    end
  end,
}
