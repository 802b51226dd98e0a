-- What I hold, and the decisions that keep my turn from ending.
local Bridge = ...

function Bridge.facts.holdings()
  local held = Bridge.map(Bridge.my_cities(), function(city)
    return { name = Bridge.city_name(city), x = city:GetX(), y = city:GetY(), city = true }
  end)
  for unit in Bridge.each(Bridge.my_units()) do
    local hp = Bridge.hp_if_wounded(unit)
    held[#held + 1] = { name = Bridge.unit_name(unit), x = unit:GetX(), y = unit:GetY(), hp = hp }
  end
  return held
end

local function offers(verb, id)
  local list = Bridge.verbs[verb].offers({ id = id })
  return list[1] and list or nil
end

-- Listing a unit's options is dear, so a resting one is asked only with an enemy near.
local function enemy_near(unit, foreigners)
  local reach = unit:MovesLeft() > 0 and math.max(unit:Range(), math.ceil(Bridge.unit_moves(unit))) or -1
  for other in Bridge.each(foreigners) do
    if Bridge.distance(unit, other) <= reach and Bridge.hostile(other) then
      return true
    end
  end
end

local function units()
  local foreigners = Bridge.foreign_units()
  return Bridge.map(Bridge.my_units(), function(unit)
    if Bridge.unit_is_idle(unit) or Bridge.can_promote(unit) or enemy_near(unit, foreigners) then
      return Bridge.facts.unit_options({ id = unit:GetID() })
    end
  end)
end

function Bridge.facts.decisions()
  local open, me = { production = {}, strikes = {} }, Bridge.me()
  if not Bridge.facts.clock().my_turn then
    return open
  end
  for city in Bridge.each(Bridge.my_cities()) do
    local items = Bridge.city_needs_production(city) and offers("city_produce", city:GetID())
    open.production[#open.production + 1] = items and { name = Bridge.city_name(city), items = items } or nil
    for strike in Bridge.each(offers("city_strike", city:GetID()) or {}) do
      table.insert(open.strikes, strike)
    end
  end
  if me:GetCurrentResearch() == -1 and me:GetNumCities() > 0 then
    open.research = offers("empire_research")
  end
  local policies = offers("empire_policy")
  local stand = policies and Bridge.facts.policy_choices({})
  if stand and ((stand.free or 0) > 0 or not Bridge.saves_policies()) then
    open.policies, open.culture, open.policy_cost = policies, stand.culture, stand.cost
  end
  open.ideologies, open.reformations = offers("empire_ideology"), offers("empire_reformation")
  open.religions, open.enhancements = offers("empire_religion"), offers("empire_enhance_religion")
  open.pantheons = offers("empire_pantheon")
  open.proposals, open.votes = offers("league_propose"), offers("league_vote")
  open.units = units()
  return open
end
