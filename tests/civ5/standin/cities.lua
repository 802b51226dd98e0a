-- Cities: queues, purchases, citizens, conquest, bombardment and great works.
local S = ...
local City, Game, Network, Player, UI = S.City, S.Game, S.Network, S.Player, S.UI
local Orders, Tasks, Yields, info = S.OrderTypes, S.TaskTypes, S.YieldTypes, S.info

S.named("Buildings", "BUILDING_", "BARRACKS MUSEUM AMPHITHEATER PYRAMIDS PAGODA")
for name, row in pairs({
  PALACE = { GreatWorkSlotType = "GREAT_WORK_SLOT_ART_ARTIFACT", GreatWorkCount = 1 },
  MUSEUM = { Cost = 300, GreatWorkSlotType = "GREAT_WORK_SLOT_ART_ARTIFACT", GreatWorkCount = 2 },
  AMPHITHEATER = { Cost = 100, GreatWorkSlotType = "GREAT_WORK_SLOT_LITERATURE", GreatWorkCount = 1 },
  MONUMENT = { Cost = 40, GoldMaintenance = 1 },
  GRANARY = { Cost = 60, GoldMaintenance = 1 },
  BARRACKS = { Cost = 75, GoldMaintenance = 1 },
  LIBRARY = { Cost = 75, SpecialistType = "SPECIALIST_SCIENTIST", SpecialistCount = 2 },
  PYRAMIDS = { Cost = 185, HurryCostModifier = -1 },
  PAGODA = { FaithCost = 200 },
}) do
  row.Type, row.BuildingClass = "BUILDING_" .. name, "BUILDINGCLASS_" .. name
  S.rows("Buildings", { row })
end
S.named("BuildingClasses", "BUILDINGCLASS_", "PALACE MUSEUM AMPHITHEATER MONUMENT GRANARY BARRACKS")
S.named("BuildingClasses", "BUILDINGCLASS_", "LIBRARY PYRAMIDS PAGODA")
S.rows("BuildingClasses", { { Type = "BUILDINGCLASS_PYRAMIDS", MaxGlobalInstances = 1 } })
S.named("Processes", "PROCESS_", "WEALTH")
S.named("Projects", "PROJECT_", "MANHATTAN_PROJECT")
S.named("Specialists", "SPECIALIST_", "CITIZEN SCIENTIST")
S.rows("Specialists", { { Type = "SPECIALIST_SCIENTIST", GreatPeopleRateChange = 3 } })
S.defines.CITY_ATTACK_RANGE = 2

local UNIT_COSTS = { UNIT_SETTLER = 106, UNIT_WORKER = 70, UNIT_WARRIOR = 40, UNIT_SCOUT = 25 }

table.insert(S.on_new.City, function(city)
  city.queue, city.worked, city.locked, city.specialists, city.forced, city.works = {}, {}, {}, {}, {}, {}
  city.focus, city.damage, city.resistance, city.slackers, city.founder = -1, 0, 0, 0, city.owner
end)

local function mine(id)
  for _, city in ipairs(S.me().cities) do
    if city.id == id then
      return city
    end
  end
  S.violate("no city of mine has id " .. id)
end

local function constants(values)
  for method, value in pairs(values) do
    City[method] = function() return value end
  end
end

local function flags(names)
  for method, field in pairs(names) do
    City[method] = function(self) return self[field] or false end
  end
end

constants({
  GetJONSCulturePerTurn = 2, GetFaithPerTurn = 0,
  GetFood = 10, GrowthThreshold = 40, GetJONSCultureStored = 5, GetJONSCultureThreshold = 20,
  GetProduction = 0, GetNumCityPlots = 37, GetWeLoveTheKingDayCounter = 0, GetCultureFromSpecialist = 0,
  GetBaseYieldRateFromReligion = 0, GetBaseYieldRateFromMisc = 0, GetJONSCulturePerTurnFromBuildings = 2,
  GetFaithPerTurnFromBuildings = 0, GetBaseYieldRateFromBuildings = 0, IsNoOccupiedUnhappiness = false,
  GetProjectProductionNeeded = 750, RangeCombatDamage = 25,
})
flags({
  IsRazing = "razing", IsOccupied = "occupied", IsForcedAvoidGrowth = "avoid_growth",
  IsProductionAutomated = "puppet", IsNoAutoAssignSpecialists = "manual",
  HasPerformedRangedStrikeThisTurn = "struck",
})
S.fields(City, { GetResistanceTurns = "resistance", GetFocusType = "focus" })
function City:GetResourceDemanded() return self.demands or -1 end
function City:GetReligiousMajority() return self.religion or -1 end

-- Citizens
local function ring(city)
  local plots = { [0] = S.plot(city.x, city.y) }
  for distance = 1, 3 do
    for y = city.y - 3, city.y + 3 do
      for x = city.x - 3, city.x + 3 do
        if S.plot(x, y) and S.distance(city.x, city.y, x, y) == distance then
          table.insert(plots, S.plot(x, y))
        end
      end
    end
  end
  return plots
end

local function total(counts)
  local sum = 0
  for _, count in pairs(counts) do
    sum = sum + (count == true and 1 or count)
  end
  return sum
end

function City:GetCityIndexPlot(index) return ring(self)[index] end
function City:GetCityPlotIndex(plot)
  for index, other in pairs(ring(self)) do
    if other == plot then
      return index
    end
  end
  return -1
end
function City:CanWork(plot) return plot.owner == self.owner and City.GetCityPlotIndex(self, plot) >= 0 end
function City:IsWorkingPlot(plot) return self.worked[plot.index] or plot == City.Plot(self) end
function City:IsForcedWorkingPlot(plot) return self.locked[plot.index] or false end
function City:GetNumSpecialistsInBuilding(building) return self.specialists[building] or 0 end
function City:IsCanAddSpecialistToBuilding(building)
  local slots = info.Buildings[building].SpecialistCount
  return (self.specialists[building] or 0) < math.min(self.population, slots)
end
function City:GetSpecialistYield(_, yield) return yield == Yields.YIELD_SCIENCE and 3 or 0 end
function City:GetBaseYieldRateFromSpecialists(yield)
  return total(self.specialists) * City.GetSpecialistYield(self, 1, yield)
end
function City:GetBaseYieldRateFromTerrain(yield)
  return yield == Yields.YIELD_FOOD and 2 * total(self.worked) + 4 or 0
end
function City:GetYieldRateTimes100(yield)
  return 100 * (self.population + City.GetBaseYieldRateFromSpecialists(self, yield))
end
function City:FoodDifferenceTimes100()
  return 100 * (City.GetBaseYieldRateFromTerrain(self, Yields.YIELD_FOOD) - 2 * self.population)
end
function City:GetFoodTurnsLeft() return math.ceil(3000 / math.max(1, City.FoodDifferenceTimes100(self))) end
function City:GetCurrentProductionDifferenceTimes100() return self.resistance > 0 and 0 or 500 end

local function employed(city)
  return total(city.worked) + total(city.specialists) + city.slackers
end

local function free_a_citizen(city)
  local worst
  for _, plot in ipairs(ring(city)) do
    if city.worked[plot.index] and (not worst or city.locked[worst] or not city.locked[plot.index]) then
      worst = plot.index
    end
  end
  if worst and employed(city) >= city.population then
    city.worked[worst], city.locked[worst] = nil, nil
  end
end

-- As in the core, this dismisses the specialists that the governor chose.
local function reallocate(city)
  city.worked, city.specialists = {}, {}
  for index in pairs(city.locked) do
    city.worked[index] = true
  end
  for building, count in pairs(city.forced) do
    city.specialists[building] = count
  end
  for _, plot in ipairs(ring(city)) do
    if employed(city) < city.population and plot.owner == city.owner then
      city.worked[plot.index] = true
    end
  end
end

function Network.SendSetCityAIFocus(id, focus) S.later(function() mine(id).focus = focus end) end
function Network.SendSetCityAvoidGrowth(id, on) S.later(function() mine(id).avoid_growth = on end) end

local function plot_price(city, x, y) return 25 * S.distance(city.x, city.y, x, y) end
City.GetBuyPlotCost = plot_price
function City:CanBuyPlotAt(x, y, ignore_cost)
  local affordable = ignore_cost or plot_price(self, x, y) <= S.me().gold
  return S.plot(x, y).owner == -1 and S.distance(self.x, self.y, x, y) == 2 and affordable
end
function Network.SendCityBuyPlot(id, x, y)
  S.later(function()
    if City.CanBuyPlotAt(mine(id), x, y) then
      S.me().gold, S.plot(x, y).owner = S.me().gold - plot_price(mine(id), x, y), S.ME
    end
  end)
end

-- Production
local function place_in_queue(city, order, item)
  for place, entry in ipairs(city.queue) do
    if entry[1] == order and entry[2] == item then
      return place
    end
  end
end

function City:GetUnitProductionNeeded(unit)
  local row = info.Units[unit]
  return UNIT_COSTS[row.Type] or row.Cost or -1
end
function City:GetBuildingProductionNeeded(building) return info.Buildings[building].Cost or -1 end
function Player:GetUnitProductionNeeded(unit) return City.GetUnitProductionNeeded(nil, unit) end

-- Whether a row is the usual one of its class, and its technology known.
local function at_hand(row, kind, class)
  local usual = (info[kind .. "Classes"][class or "-"] or {})["Default" .. kind] or row.Type
  return usual == row.Type and (not row.PrereqTech or S.world.teams[S.ME].techs[S.ids[row.PrereqTech]])
    or false
end

-- A spaceship part counts towards its cap from the moment that any city queues it.
function City:CanTrain(unit, continuing)
  for _, city in ipairs(info.Units[unit].SpaceshipProject and continuing ~= 1 and S.me().cities or {}) do
    if place_in_queue(city, Orders.ORDER_TRAIN, unit) then
      return false
    end
  end
  return City.GetUnitProductionNeeded(self, unit) > 0
    and at_hand(info.Units[unit], "Unit", info.Units[unit].Class)
end

local function taken(building)
  local class = info.BuildingClasses[info.Buildings[building].BuildingClass or "-"]
  for _, player in pairs(class and class.MaxGlobalInstances == 1 and S.world.players or {}) do
    for _, city in ipairs(player.cities) do
      if city.buildings[building] then
        return true
      end
    end
  end
end

function City:CanConstruct(building, continuing)
  local row = info.Buildings[building]
  local queued = continuing ~= 1 and place_in_queue(self, Orders.ORDER_CONSTRUCT, building)
  return City.GetBuildingProductionNeeded(self, building) > 0 and not self.buildings[building] and not queued
    and not taken(building) and at_hand(row, "Building", row.BuildingClass)
end
function City:CanCreate(project, continuing)
  local queued = continuing ~= 1 and place_in_queue(self, Orders.ORDER_CREATE, project)
  return project == S.ids.PROJECT_MANHATTAN_PROJECT and not queued
end
function City:CanMaintain() return true end

local KINDS = {
  [Orders.ORDER_TRAIN] = { "Unit", City.CanTrain },
  [Orders.ORDER_CONSTRUCT] = { "Building", City.CanConstruct },
  [Orders.ORDER_CREATE] = { "Project", City.CanCreate },
  [Orders.ORDER_MAINTAIN] = { false, City.CanMaintain },
}
for _, kind in ipairs({ "Unit", "Building", "Project" }) do
  City["Get" .. kind .. "ProductionTurnsLeft"] = function(self, item)
    return math.ceil(City["Get" .. kind .. "ProductionNeeded"](self, item) / 5)
  end
end
local function needed(self)
  local kind = self.queue[1] and KINDS[self.queue[1][1]][1]
  return kind and City["Get" .. kind .. "ProductionNeeded"](self, self.queue[1][2]) or 2 ^ 31 - 1
end
function City:GetProductionTurnsLeft() return math.ceil(needed(self) / 5) end
function City:GetOrderQueueLength() return #self.queue end
function City:GetOrderFromQueue(index) return unpack(self.queue[index + 1] or { -1, 0 }) end

function Game.CityPushOrder(city, order, item, _, replace, append)
  S.later(function()
    city.queue = replace and {} or city.queue
    if KINDS[order][2](city, item, 0) then
      table.insert(city.queue, append and #city.queue + 1 or 1, { order, item })
    end
  end)
end

-- Purchases and sales
function City:GetUnitPurchaseCost(unit)
  return City.CanTrain(self, unit, 1) and 5 * City.GetUnitProductionNeeded(self, unit) or -1
end
function City:GetBuildingPurchaseCost(building)
  local row = info.Buildings[building]
  return row.Cost and row.HurryCostModifier ~= -1 and 5 * row.Cost or -1
end
function City:GetUnitFaithPurchaseCost(unit) return info.Units[unit].FaithCost or 0 end
function City:GetBuildingFaithPurchaseCost(building) return info.Buildings[building].FaithCost or 0 end
function City:CanPlaceUnitHere() return #S.on_plot("units", self) == 0 end

local function price(city, unit, building, yield)
  if yield == Yields.YIELD_FAITH then
    local sold = building >= 0 and City.GetReligiousMajority(city) > 0
    return sold and City.GetBuildingFaithPurchaseCost(city, building) or 0, "faith"
  end
  local cost = unit >= 0 and City.GetUnitPurchaseCost(city, unit)
  return cost or City.GetBuildingPurchaseCost(city, building), "gold"
end

function City:IsCanPurchase(now, _, unit, building, _, yield)
  local cost, purse = price(self, unit, building, yield)
  local crowded = unit >= 0 and not City.CanPlaceUnitHere(self)
  local barred = now and (self.resistance > 0 or self.razing or crowded or cost > S.me()[purse])
  return cost > 0 and not barred and (unit < 0 or City.CanTrain(self, unit))
    and not self.buildings[building] and (not self.puppet or S.me().no_annex == true)
end

local function purchase(city, unit, building, yield)
  S.later(function()
    if City.IsCanPurchase(city, true, true, unit, building, -1, yield) then
      local cost, purse = price(city, unit, building, yield)
      S.me()[purse] = S.me()[purse] - cost
      if unit >= 0 then
        return S.add_unit(S.ME, info.Units[unit].Type, city.x, city.y)
      end
      city.buildings[building] = true
      local queued = place_in_queue(city, Orders.ORDER_CONSTRUCT, building)
      return queued and table.remove(city.queue, queued)
    end
  end)
end
function Game.CityPurchaseUnit(city, unit, yield) purchase(city, unit, -1, yield) end
function Game.CityPurchaseBuilding(city, building, yield) purchase(city, -1, building, yield) end

function City:GetSellBuildingRefund(building) return math.floor(info.Buildings[building].Cost / 10) end
function City:IsBuildingSellable(building)
  return not self.sold and (info.Buildings[building].GoldMaintenance or 0) > 0
end
function Network.SendSellBuilding(id, building)
  S.later(function()
    local city = mine(id)
    if City.IsBuildingSellable(city, building) then
      city.buildings[building], city.sold = nil, true
      S.me().gold = S.me().gold + City.GetSellBuildingRefund(city, building)
    end
  end)
end

-- Great works. A city's are keyed by building class and slot.
function City:GetBuildingGreatWork(class, slot) return self.works[class .. ":" .. slot] or -1 end
function City:GetThemingBonus(class)
  return self.works[class .. ":1"] and self.works[class .. ":0"] and 2 or 0
end
function Game.GetGreatWorkName(work) return S.world.great_works[work].name end
function Game.GetGreatWorkCreator(work) return S.world.great_works[work].creator end
function Game.GetGreatWorkEraShort() return "TXT_KEY_ERA_ANCIENT" end
function Network.SendMoveGreatWorks(_, city, class, slot, other_city, other_class, other_slot)
  S.later(function()
    local one, other = mine(city).works, mine(other_city).works
    local from, to = class .. ":" .. slot, other_class .. ":" .. other_slot
    one[from], other[to] = other[to], one[from]
  end)
end

-- Bombardment
local function target(city, x, y)
  for _, unit in ipairs(S.on_plot("units", { x = x, y = y })) do
    if S.world.teams[city.owner].wars[unit.owner] then
      return unit
    end
  end
end
function City:CanRangeStrike() return not self.struck and not self.razing and self.resistance == 0 end
function City:CanRangeStrikeAt(x, y)
  return City.CanRangeStrike(self) and S.distance(self.x, self.y, x, y) <= 2 and target(self, x, y) ~= nil
end

-- Conquest. Until its fate is chosen, a captured city is left out of happiness.
function Player:MayNotAnnex() return self.no_annex or false end
function Player:CanRaze(city) return city.founder ~= self.id and not city.holy end
function Player:IsCapitalConnectedToCity(city) return city.connected or false end

local function counted(player, occupied)
  local count = 0
  for _, city in ipairs(player.cities) do
    count = count + (not city.undecided and (city.occupied or false) == occupied and 1 or 0)
  end
  return count
end
function Player:GetUnhappinessFromCityCount() return 300 * counted(self, false) end
function Player:GetUnhappinessForecast(annexed, puppet)
  return annexed and 5 + math.floor(annexed.population * 4 / 3) or 3 + puppet.population
end
function Player:GetUnhappinessFromCapturedCityCount() return 500 * counted(self, true) end

function S.capture_city(name, x, y, founder, liberates)
  local city = S.add_city(S.ME, name, x, y, 2)
  city.founder, city.occupied, city.undecided, city.resistance = founder, true, true, 2
  S.popup("BUTTONPOPUP_CITY_CAPTURED", {
    Data1 = city.id, Data2 = 30, Data3 = 0, Data4 = 0, Data5 = liberates or -1,
  })
  return city.id
end

function Network.SendLiberateMinor(player, id)
  S.later(function()
    for place, city in ipairs(S.me().cities) do
      if city.id == id then
        city.owner, city.undecided = player, nil
        table.insert(S.world.players[player].cities, table.remove(S.me().cities, place))
      end
    end
  end)
end

local tasks = {}
function tasks.TASK_CREATE_PUPPET(city) city.puppet, city.undecided = true, nil end
function tasks.TASK_ANNEX_PUPPET(city) city.puppet, city.undecided = nil, nil end
function tasks.TASK_UNRAZE(city) city.razing, city.puppet = nil, S.me().no_annex end
function tasks.TASK_RAZE(city)
  if Player.CanRaze(S.me(), city) then
    city.razing, city.undecided = true, nil
  end
end

function tasks.TASK_RANGED_ATTACK(city, x, y)
  if City.CanRangeStrikeAt(city, x, y) then
    local unit = target(city, x, y)
    city.struck, unit.damage = true, unit.damage + 27
    return unit.damage >= 100 and S.remove_unit(unit)
  end
end

function tasks.TASK_NO_AUTO_ASSIGN_SPECIALISTS(city, _, _, manual)
  if manual ~= (city.manual or false) then
    city.manual, city.forced = manual, manual and city.forced or {}
    reallocate(city)
  end
end

function tasks.TASK_ADD_SPECIALIST(city, _, building)
  if City.IsCanAddSpecialistToBuilding(city, building) then
    free_a_citizen(city)
    city.specialists[building] = (city.specialists[building] or 0) + 1
    city.forced[building] = (city.forced[building] or 0) + 1
  end
end

function tasks.TASK_REMOVE_SPECIALIST(city, _, building)
  city.forced[building] = city.forced[building] - 1
  reallocate(city)
end

-- A toggle: a worked plot's citizen is left idle.
function tasks.TASK_CHANGE_WORKING_PLOT(city, place)
  local index = ring(city)[place].index
  if city.worked[index] then
    city.worked[index], city.locked[index], city.slackers = nil, nil, city.slackers + 1
  else
    city.slackers = math.max(0, city.slackers - 1)
    free_a_citizen(city)
    city.worked[index], city.locked[index] = true, true
  end
end

function tasks.TASK_REMOVE_SLACKER(city)
  city.slackers = math.max(0, city.slackers - 1)
  reallocate(city)
end

function Network.SendDoTask(id, task, first, second, option)
  for name, run in pairs(tasks) do
    if Tasks[name] == task then
      return S.later(function() run(mine(id), first, second, option) end)
    end
  end
  S.violate("the stand-in lacks task " .. task)
end

function UI.SelectCity(city) S.world.selected_city = city.id end
function UI.ClearSelectedCities() S.world.selected_city = nil end
function Game.SelectedCitiesGameNetMessage(message, index)
  assert(message == S.GameMessageTypes.GAMEMESSAGE_POP_ORDER, "the stand-in lacks this city message")
  local city = mine(S.world.selected_city)
  S.later(function() table.remove(city.queue, index + 1) end)
end

table.insert(S.setups, function(world)
  local thebes, memphis = unpack(S.me().cities)
  for name in ("PALACE BARRACKS LIBRARY MUSEUM"):gmatch("%S+") do
    thebes.buildings[S.ids["BUILDING_" .. name]] = true
  end
  thebes.queue = { { Orders.ORDER_CONSTRUCT, S.ids.BUILDING_GRANARY } }
  thebes.queue[2] = { Orders.ORDER_TRAIN, S.ids.UNIT_WORKER }
  memphis.queue = { { Orders.ORDER_CONSTRUCT, S.ids.BUILDING_MONUMENT } }
  world.great_works = { [0] = { name = "TXT_KEY_WORK_BLUE_VASE", creator = S.ME } }
  thebes.works[S.ids.BUILDINGCLASS_PALACE .. ":0"] = 0
  reallocate(thebes)
  reallocate(memphis)
end)
