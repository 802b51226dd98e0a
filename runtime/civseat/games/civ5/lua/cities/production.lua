-- What a city builds, buys and sells.
local Seat = ...

Seat.cities = Seat.cities or {}
local Cities = Seat.cities

local LONGEST_QUEUE = 6
local WORDS = { Units = "Unit", Buildings = "Building", Projects = "Project" }

local function items(tables)
  local all = {}
  for table_name in Seat.each(tables) do
    for row in GameInfo[table_name]() do
      all[#all + 1] = { row = row, table = table_name }
    end
  end
  return all
end

-- continuing is 1 for what the city has queued already.
local function buildable(city, item, continuing)
  local id = item.row.ID
  if item.table == "Units" then
    return city:CanTrain(id, continuing, 0, 0, 0)
  elseif item.table == "Buildings" then
    return city:CanConstruct(id, continuing, 0, 0)
  elseif item.table == "Projects" then
    return city:CanCreate(id, continuing, 0)
  end
  return city:CanMaintain(id, continuing)
end

-- The item of this name, or my civilization's replacement for it.
local function named(city, name)
  local row, table_name = Seat.find("item", name, function(row, table_name)
    return buildable(city, { row = row, table = table_name }, 1)
  end)
  local word = WORDS[table_name]
  local class = word == "Unit" and row.Class or word == "Building" and row.BuildingClass
  if class and not buildable(city, { row = row, table = table_name }, 1) then
    local civ = GameInfo.Civilizations[Seat.me():GetCivilizationType()].Type
    local wanted = { CivilizationType = civ, [word .. "ClassType"] = class }
    for override in GameInfo["Civilization_" .. word .. "ClassOverrides"](wanted) do
      row = override[word .. "Type"] and GameInfo[table_name][override[word .. "Type"]] or row
    end
  end
  return { row = row, table = table_name }
end

local function same(one, other)
  return one.table == other.table and one.row.ID == other.row.ID
end

local function signature(queue)
  return table.concat(Cities.names(queue), "|")
end

-- The queue that an order leaves: it replaces the first item only.
local function planned(city, item, append)
  local queue, queued = append and {} or { item }, false
  local old = Cities.queue(city)
  for place = 1, #old do
    local twice = same(old[place], item)
    local moved = twice and item.table ~= "Units"
    queued = queued or twice
    Seat.require(not (append and moved), Seat.name(item.row) .. " is in the queue already", "item")
    if append or place > 1 and not moved and buildable(city, old[place], 1) then
      queue[#queue + 1] = old[place]
    end
  end
  local can = buildable(city, item, queued and not append and 1 or 0)
  Seat.require(can, Seat.text(city:GetName()) .. " cannot build " .. Seat.name(item.row) .. " now", "item")
  queue[#queue + 1] = append and item or nil
  Seat.require(#queue <= LONGEST_QUEUE, "a queue holds at most " .. LONGEST_QUEUE .. " items", "append")
  return queue
end

local function queue_is(order, memo)
  local city = Seat.find_city(order.id)
  if city and signature(Cities.queue(city)) == memo.queue then
    return { queue = Cities.names(Cities.queue(city)), turns = Seat.city_row(city).turns }
  end
end

local function kind(item)
  local class = item.table == "Buildings" and GameInfo.BuildingClasses[item.row.BuildingClass]
  if class and ((class.MaxGlobalInstances or 0) > 0 or (class.MaxPlayerInstances or 0) > 0) then
    return "wonder"
  end
  return (WORDS[item.table] or "process"):lower()
end

Seat.verbs.city_produce = {
  offers = function(args)
    local city = Seat.own_city(args.id)
    local all = items({ "Units", "Buildings", "Projects", "Processes" })
    return Cities.legal("city_produce", args.id, Seat.map(all, function(item)
      if buildable(city, item, 1) then
        local offer, word = { item = Seat.name(item.row), kind = kind(item) }, WORDS[item.table]
        offer.cost = word and city["Get" .. word .. "ProductionNeeded"](city, item.row.ID)
        if word and Cities.productive(city) then
          offer.turns = city["Get" .. word .. "ProductionTurnsLeft"](city, item.row.ID, 0)
        end
        return offer
      end
    end))
  end,

  check = function(order)
    local city = Cities.governed(order.id)
    return { queue = signature(planned(city, named(city, order.item), order.append)) }
  end,

  send = function(order)
    local city = Seat.own_city(order.id)
    local queue = planned(city, named(city, order.item), order.append)
    for place = order.append and #queue or 1, #queue do
      local item, clears = queue[place], place == 1 and not order.append
      Game.CityPushOrder(city, OrderTypes[Cities.orders[item.table]], item.row.ID, false, clears, true)
    end
  end,

  confirm = queue_is,
}

Seat.verbs.city_dequeue = {
  offers = function(args)
    local index = -1
    local names = Cities.names(Cities.queue(Seat.own_city(args.id)))
    return Cities.legal("city_dequeue", args.id, Seat.map(names, function(name)
      index = index + 1
      return { index = index, item = name }
    end))
  end,

  check = function(order)
    local queue = Cities.queue(Cities.governed(order.id))
    Seat.require(order.index < #queue, "the queue holds " .. #queue .. " items, counted from 0", "index")
    table.remove(queue, order.index + 1)
    return { queue = signature(queue) }
  end,

  send = function(order)
    UI.SelectCity(Seat.own_city(order.id))
    local message = GameMessageTypes.GAMEMESSAGE_POP_ORDER
    Game.SelectedCitiesGameNetMessage(message, order.index, -1, -1, false, false, false, false)
    UI.ClearSelectedCities()
  end,

  confirm = queue_is,
}

local function purse(currency)
  return currency == "gold" and Seat.me():GetGold() or Seat.me():GetFaith()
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

-- Why it cannot be bought now, the treasury aside.
local function barred(city, item, currency)
  local name, place = Seat.name(item.row), Seat.text(city:GetName())
  if not price(city, item, currency) then
    return currency .. " does not buy " .. name
  elseif city:IsPuppet() and not Seat.me():MayNotAnnex() then
    return place .. " is a puppet, and governs itself"
  elseif not for_sale(city, item, currency, false) then
    return place .. " does not meet the requirements to buy " .. name .. " with " .. currency
  elseif city:GetResistanceTurns() > 0 or city:IsRazing() then
    return place .. " sells nothing while it resists or is being razed"
  elseif item.table == "Units" and not city:CanPlaceUnitHere(item.row.ID) then
    return "another unit of its kind stands in " .. place .. "; move it first"
  end
end

function Seat.facts.city_prices(args)
  local city, prices = Seat.own_city(args.id), {}
  for item in Seat.each(args.item and { named(city, args.item) } or items({ "Units", "Buildings" })) do
    for currency in Seat.each({ "gold", "faith" }) do
      if args.item or for_sale(city, item, currency, false) then
        local entry = { item = Seat.name(item.row), yield_type = currency }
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

Seat.verbs.city_purchase = {
  offers = function(args)
    return Cities.legal("city_purchase", args.id, Seat.facts.city_prices({ id = args.id }))
  end,

  check = function(order)
    local city, currency = Seat.own_city(order.id), order.yield_type
    local item = named(city, order.item)
    local reason, cost = barred(city, item, currency), price(city, item, currency)
    Seat.require(not reason, reason, "item")
    Seat.afford(Seat.name(item.row), cost, currency, purse(currency), "item")
    Seat.require(for_sale(city, item, currency, true), "the game does not sell it now", "item")
    local memo = { cost = cost, word = WORDS[item.table], item = item.row.ID, units = {} }
    for unit in Seat.each(Seat.my_units()) do
      memo.units["u" .. unit:GetID()] = unit:GetUnitType() == memo.item or nil
    end
    return memo
  end,

  send = function(order, memo)
    local yield = YieldTypes["YIELD_" .. order.yield_type:upper()]
    Game["CityPurchase" .. memo.word](Seat.own_city(order.id), memo.item, yield)
  end,

  confirm = function(order, memo)
    local city, bought = Seat.find_city(order.id), nil
    for unit in Seat.each(memo.word == "Unit" and Seat.my_units() or {}) do
      bought = unit:GetUnitType() == memo.item and not memo.units["u" .. unit:GetID()] and unit or bought
    end
    if city and (bought or memo.word == "Building" and city:IsHasBuilding(memo.item)) then
      local unit, idle = bought and Seat.unit_row(bought), Seat.city_needs_production(city)
      return { cost = memo.cost, left = purse(order.yield_type), unit = unit, idle = idle }
    end
  end,
}
