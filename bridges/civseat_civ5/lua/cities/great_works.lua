-- Great work slots, and moving works between them.
local Bridge = ...

local Cities = Bridge.cities

local HOLDS = { GREAT_WORK_SLOT_LITERATURE = "writing", GREAT_WORK_SLOT_MUSIC = "music" }

local function class_of(row)
  return GameInfo.BuildingClasses[row.BuildingClass].ID
end

local function slot_row(city, row, slot)
  local work = city:GetBuildingGreatWork(class_of(row), slot)
  local entry = { city = city:GetID(), building = Bridge.name(row), slot = slot }
  entry.holds = HOLDS[row.GreatWorkSlotType] or "art"
  entry.theming = Bridge.nonzero(city:GetThemingBonus(class_of(row)))
  if work >= 0 then
    entry.work, entry.era = Bridge.text(Game.GetGreatWorkName(work)),
      Bridge.text(Game.GetGreatWorkEraShort(work))
    entry.civ = Bridge.player_name(Players[Game.GetGreatWorkCreator(work)])
  end
  return entry
end

local function slot_count(row)
  return row.GreatWorkSlotType and row.GreatWorkCount or 0
end

function Bridge.facts.screen_culture_works()
  local slots = {}
  for city in Bridge.each(Bridge.my_cities()) do
    for row in Bridge.each(Cities.buildings(city)) do
      for slot = 0, slot_count(row) - 1 do
        slots[#slots + 1] = slot_row(city, row, slot)
      end
    end
  end
  return { slots = slots }
end

local function slot_at(id, name, slot, prefix)
  local city = Bridge.own_city(id, prefix == "" and "id" or "to_city")
  local row = Cities.building(city, name, prefix .. "building")
  local count = slot_count(row)
  Bridge.require(
    slot < count, name .. " has " .. count .. " great work slots, counted from 0", prefix .. "slot"
  )
  local shown = slot_row(city, row, slot)
  return {
    id = id, class = class_of(row), work = city:GetBuildingGreatWork(class_of(row), slot), row = shown,
  }
end

local function both(order)
  return slot_at(order.id, order.building, order.slot, ""),
    slot_at(order.to_city or order.id, order.to_building, order.to_slot, "to_")
end

Bridge.verbs.city_great_work = {
  offers = function(args)
    Bridge.own_city(args.id)
    local slots = Bridge.facts.screen_culture_works().slots
    return Bridge.map(slots, function(from)
      local best
      for to in Bridge.each(from.work and from.city == args.id and slots or {}) do
        if to ~= from and to.holds == from.holds and (not best or best.work and not to.work) then
          best = to
        end
      end
      return best and {
        id = args.id, building = from.building, slot = from.slot, work = from.work,
        to_city = best.city ~= args.id and best.city or nil, to_building = best.building, to_slot = best.slot,
      }
    end)
  end,

  check = function(order)
    local from, to = both(order)
    local kinds = "one slot holds " .. from.row.holds .. " and the other " .. to.row.holds
    Bridge.require(from.row.holds == to.row.holds, kinds, "to_building")
    Bridge.require(from.work ~= to.work, "a swap needs two different slots, and a work in one", "to_slot")
    return { work = from.work }
  end,

  send = function(order)
    local from, to = both(order)
    Network.SendMoveGreatWorks(Bridge.my_id(), from.id, from.class, order.slot, to.id, to.class,
      order.to_slot)
  end,

  confirm = function(order, memo)
    if Bridge.passes(both, order) then
      local from, to = both(order)
      return to.work == memo.work and { slots = { from.row, to.row } } or nil
    end
  end,
}
