-- My cities as rows, and what the cities' other files share.
local Bridge = ...

local Cities = Bridge.cities

local function output(city)
  local own = {
    food = city:FoodDifferenceTimes100(true, nil) / 100,
    production = city:GetCurrentProductionDifferenceTimes100(false, false) / 100,
    culture = city:GetJONSCulturePerTurn(),
    faith = city:GetFaithPerTurn(),
  }
  return Bridge.yields(function(yield, name)
    return own[name] or city:GetYieldRateTimes100(yield, false) / 100
  end)
end

Cities.orders = {
  Units = "ORDER_TRAIN", Buildings = "ORDER_CONSTRUCT",
  Projects = "ORDER_CREATE", Processes = "ORDER_MAINTAIN",
}

-- The queue, as items: { row, table }.
function Cities.queue(city)
  local queue = {}
  for index = 0, city:GetOrderQueueLength() - 1 do
    local order, id = city:GetOrderFromQueue(index)
    for table_name, order_name in pairs(Cities.orders) do
      if OrderTypes[order_name] == order then
        queue[#queue + 1] = { row = GameInfo[table_name][id], table = table_name }
      end
    end
  end
  return queue
end

function Cities.names(items)
  return Bridge.map(items, function(item)
    return Bridge.name(item.row)
  end)
end

-- Without production, the game's counts of turns are meaningless.
function Cities.productive(city)
  return city:GetCurrentProductionDifferenceTimes100(false, false) > 0
end

function Cities.buildings(city)
  local rows = {}
  for row in GameInfo.Buildings() do
    rows[#rows + 1] = city:IsHasBuilding(row.ID) and row or nil
  end
  return rows
end

-- The building of this name that the city has.
function Cities.building(city, name, arg)
  local function has(row, table_name)
    return table_name == "Buildings" and city:IsHasBuilding(row.ID)
  end
  local row, table_name = Bridge.find("item", name, has)
  Bridge.require(has(row, table_name), Bridge.city_name(city) .. " has no building " .. name, arg)
  return row
end

function Cities.governed(id)
  local city = Bridge.own_city(id)
  Bridge.require(not city:IsPuppet(), Bridge.reasons.puppet(Bridge.city_name(city)))
  return city
end

function Cities.task(id, task, first, second, option)
  Network.SendDoTask(id, TaskTypes[task], first or -1, second or -1, option or false, false, false, false)
end

function Bridge.city_needs_production(city)
  return city:GetOrderQueueLength() == 0 and not city:IsPuppet() and not city:IsProductionAutomated()
end

function Bridge.city_row(city)
  local yields, head = output(city), Cities.queue(city)[1]
  local finishes = head and head.table ~= "Processes" and Cities.productive(city)
  return {
    id = city:GetID(),
    name = Bridge.city_name(city),
    x = city:GetX(),
    y = city:GetY(),
    pop = city:GetPopulation(),
    capital = city:IsCapital(),
    yields = yields,
    grows_in = (yields.food or 0) > 0 and not city:IsForcedAvoidGrowth() and city:GetFoodTurnsLeft() or nil,
    producing = head and Bridge.name(head.row),
    turns = finishes and city:GetProductionTurnsLeft() or nil,
    damage = Bridge.nonzero(city:GetDamage()),
    status = city:IsRazing() and "razing"
      or city:IsPuppet() and "puppet"
      or city:IsOccupied() and not city:IsNoOccupiedUnhappiness() and "occupied"
      or nil,
    resistance = Bridge.nonzero(city:GetResistanceTurns()),
  }
end

function Bridge.facts.cities()
  return Bridge.map(Bridge.my_cities(), Bridge.city_row)
end
