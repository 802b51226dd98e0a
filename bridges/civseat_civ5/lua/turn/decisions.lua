-- The decisions that keep my turn from ending.
local Bridge = ...

local function offers(verb, id)
  local list = Bridge.verbs[verb].offers({ id = id })
  return list[1] and list or nil
end

-- Listing a unit's options is dear, so a resting one is asked only with an enemy near.
local function units()
  local enemies = Bridge.enemy_plots()
  return Bridge.map(Bridge.my_units(), function(unit)
    if Bridge.unit_is_idle(unit) or Bridge.can_promote(unit) or Bridge.targets_near(unit, enemies)[1] then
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
