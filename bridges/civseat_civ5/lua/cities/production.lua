-- A city's production queue.
local Bridge = ...

local Cities = Bridge.cities

local LONGEST_QUEUE = 6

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
    local again = Bridge.reasons.queued_already(Bridge.name(item.row), Bridge.city_name(city))
    Bridge.require(not (append and moved), again, "item")
    if append or place > 1 and not moved and Cities.buildable(city, old[place], 1) then
      queue[#queue + 1] = old[place]
    end
  end
  local can = Cities.buildable(city, item, queued and not append and 1 or 0)
  Bridge.require(can, Bridge.city_name(city) .. " cannot build " .. Bridge.name(item.row) .. " now", "item")
  queue[#queue + 1] = append and item or nil
  Bridge.require(#queue <= LONGEST_QUEUE, Bridge.reasons.queue_full(LONGEST_QUEUE))
  return queue
end

local function queue_is(order, memo)
  local city = Bridge.find_city(order.id)
  if city and signature(Cities.queue(city)) == memo.queue then
    return { queue = Cities.names(Cities.queue(city)), turns = Bridge.city_row(city).turns }
  end
end

local function kind(item)
  local class = item.table == "Buildings" and GameInfo.BuildingClasses[item.row.BuildingClass]
  if class and ((class.MaxGlobalInstances or 0) > 0 or (class.MaxPlayerInstances or 0) > 0) then
    return "wonder"
  end
  return (Cities.words[item.table] or "process"):lower()
end

Bridge.verbs.city_produce = {
  offers = function(args)
    local city = Bridge.own_city(args.id)
    local all = Cities.items({ "Units", "Buildings", "Projects", "Processes" })
    return Bridge.legal("city_produce", args.id, Bridge.map(all, function(item)
      if Cities.buildable(city, item, 1) then
        local offer, word = { item = Bridge.name(item.row), kind = kind(item) }, Cities.words[item.table]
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
    return { queue = signature(planned(city, Cities.named(city, order.item), order.append)) }
  end,

  send = function(order)
    local city = Bridge.own_city(order.id)
    local queue = planned(city, Cities.named(city, order.item), order.append)
    for place = order.append and #queue or 1, #queue do
      local item, clears = queue[place], place == 1 and not order.append
      Game.CityPushOrder(city, OrderTypes[Cities.orders[item.table]], item.row.ID, false, clears, true)
    end
  end,

  confirm = queue_is,
}

Bridge.verbs.city_dequeue = {
  offers = function(args)
    local index = -1
    local names = Cities.names(Cities.queue(Bridge.own_city(args.id)))
    return Bridge.legal("city_dequeue", args.id, Bridge.map(names, function(name)
      index = index + 1
      return { index = index, item = name }
    end))
  end,

  check = function(order)
    local city = Cities.governed(order.id)
    local queue, name = Cities.queue(city), Bridge.city_name(city)
    Bridge.require(queue[1], Bridge.reasons.queue_empty(name))
    if order.index >= #queue then
      local places, reason = {}, Bridge.reasons.queue_index(name, #queue - 1)
      for place = #queue - 1, 0, -1 do
        places[#places + 1] = place
      end
      Bridge.refuse("not_allowed", { reason = reason }, { arg = "index", choices = places })
    end
    table.remove(queue, order.index + 1)
    return { queue = signature(queue) }
  end,

  send = function(order)
    UI.SelectCity(Bridge.own_city(order.id))
    local message = GameMessageTypes.GAMEMESSAGE_POP_ORDER
    Game.SelectedCitiesGameNetMessage(message, order.index, -1, -1, false, false, false, false)
    UI.ClearSelectedCities()
  end,

  confirm = queue_is,
}
