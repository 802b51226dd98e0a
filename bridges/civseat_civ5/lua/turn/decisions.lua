-- What I hold, and the decisions that keep my turn from ending.
local Seat = ...

function Seat.facts.holdings()
  local held = Seat.map(Seat.my_cities(), function(city)
    return { name = Seat.city_name(city), x = city:GetX(), y = city:GetY(), city = true }
  end)
  for unit in Seat.each(Seat.my_units()) do
    local hp = Seat.hp_if_wounded(unit)
    held[#held + 1] = { name = Seat.unit_name(unit), x = unit:GetX(), y = unit:GetY(), hp = hp }
  end
  return held
end

local function offers(verb, id)
  local list = Seat.verbs[verb].offers({ id = id })
  return list[1] and list or nil
end

-- Listing a unit's options is dear, so a resting one is asked only with an enemy near.
local function enemy_near(unit, foreigners)
  local reach = unit:MovesLeft() > 0 and math.max(unit:Range(), math.ceil(Seat.unit_moves(unit))) or -1
  for other in Seat.each(foreigners) do
    if Seat.distance(unit, other) <= reach and Seat.hostile(other) then
      return true
    end
  end
end

local function units()
  local foreigners = Seat.foreign_units()
  return Seat.map(Seat.my_units(), function(unit)
    if Seat.unit_is_idle(unit) or Seat.can_promote(unit) or enemy_near(unit, foreigners) then
      return Seat.facts.unit_options({ id = unit:GetID() })
    end
  end)
end

function Seat.facts.decisions()
  local open, me = { production = {}, strikes = {} }, Seat.me()
  if not Seat.facts.clock().my_turn then
    return open
  end
  for city in Seat.each(Seat.my_cities()) do
    local items = Seat.city_needs_production(city) and offers("city_produce", city:GetID())
    open.production[#open.production + 1] = items and { name = Seat.city_name(city), items = items } or nil
    for strike in Seat.each(offers("city_strike", city:GetID()) or {}) do
      table.insert(open.strikes, strike)
    end
  end
  if me:GetCurrentResearch() == -1 and me:GetNumCities() > 0 then
    open.research = offers("empire_research")
  end
  local policies = offers("empire_policy")
  local stand = policies and Seat.facts.policy_choices({})
  if stand and ((stand.free or 0) > 0 or not Seat.saves_policies()) then
    open.policies, open.culture, open.policy_cost = policies, stand.culture, stand.cost
  end
  open.ideologies, open.reformations = offers("empire_ideology"), offers("empire_reformation")
  open.religions, open.enhancements = offers("empire_religion"), offers("empire_enhance_religion")
  -- A religion founded without a pantheon takes one, so the two calls would clash.
  open.pantheons = not open.religions and offers("empire_pantheon") or nil
  open.proposals, open.votes = offers("league_propose"), offers("league_vote")
  open.units = units()
  return open
end
