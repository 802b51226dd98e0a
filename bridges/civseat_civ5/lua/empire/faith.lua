-- The world's religions, and what faith buys by itself.
local Bridge = ...

function Bridge.has_religion()
  return not Game.IsOption(GameOptionTypes.GAMEOPTION_NO_RELIGION)
end

function Bridge.belief_name(id)
  return Bridge.name_in("Beliefs", GameInfo.Beliefs[id])
end

-- A player's religion or pantheon; empty without one. The getters crash on one that is not founded.
function Bridge.creed(player)
  if player:HasCreatedReligion() then
    local id = player:GetReligionCreatedByPlayer()
    local religion, name = Bridge.name(GameInfo.Religions[id]), Bridge.text(Game.GetReligionName(id))
    return {
      religion = religion,
      name = name ~= religion and name or nil,
      holy_city = Bridge.met(player) and Bridge.name_if_found(Game.GetHolyCityForReligion(id, -1)) or nil,
      beliefs = Bridge.map(Game.GetBeliefsInReligion(id), Bridge.belief_name),
    }
  elseif player:HasCreatedPantheon() then
    local belief = Bridge.belief_name(player:GetBeliefInPantheon())
    return { religion = belief, beliefs = { belief } }
  end
  return {}
end

-- From the Industrial era on, prophets are bought like any other unit.
local function prophets_appear()
  local me = Bridge.me()
  return Bridge.has_religion() and me:GetCurrentEra() < GameInfoTypes.ERA_INDUSTRIAL
    and (me:HasCreatedReligion() or Game.GetNumReligionsStillToFound() > 0)
end

-- The setting that buys this, and the price; nothing if faith cannot.
local function purchase(row, source)
  local me, kinds, faith = Bridge.me(), FaithPurchaseTypes, YieldTypes.YIELD_FAITH
  local capital = Bridge.has_religion() and me:GetCapitalCity()
  local kind, index, cost = nil, row.ID, 0
  if source == "Units" and row.Type == "UNIT_PROPHET" and prophets_appear() then
    kind, index, cost = kinds.FAITH_PURCHASE_SAVE_PROPHET, 0, me:GetMinimumFaithNextGreatProphet()
  elseif capital and source == "Units" and me:IsCanPurchaseAnyCity(false, true, index, -1, faith) then
    kind = me:DoesUnitPassFaithPurchaseCheck(index) and kinds.FAITH_PURCHASE_UNIT
    cost = capital:GetUnitFaithPurchaseCost(index, true)
  elseif capital and source == "Buildings" and me:IsCanPurchaseAnyCity(false, true, -1, index, faith) then
    kind, cost = kinds.FAITH_PURCHASE_BUILDING, capital:GetBuildingFaithPurchaseCost(index)
  end
  return kind and cost > 0 and { kind = kind, index = index, cost = cost } or nil
end

local function buying()
  local kind, index = Bridge.me():GetFaithPurchaseType(), Bridge.me():GetFaithPurchaseIndex()
  local row = kind == FaithPurchaseTypes.FAITH_PURCHASE_SAVE_PROPHET and GameInfo.Units.UNIT_PROPHET
    or kind == FaithPurchaseTypes.FAITH_PURCHASE_UNIT and GameInfo.Units[index]
    or kind == FaithPurchaseTypes.FAITH_PURCHASE_BUILDING and GameInfo.Buildings[index]
  return row and Bridge.name(row) or nil
end

Bridge.verbs.empire_faith_purchase = {
  offers = function()
    local offers = {}
    for source in Bridge.each({ "Units", "Buildings" }) do
      for row in GameInfo[source]() do
        local found = purchase(row, source)
        offers[#offers + 1] = found and { item = Bridge.name(row), cost = found.cost }
      end
    end
    offers[#offers + 1] = {}
    return offers
  end,

  check = function(order)
    if not order.item then
      return { kind = FaithPurchaseTypes.NO_AUTOMATIC_FAITH_PURCHASE, index = 0 }
    end
    local found = purchase(Bridge.find("item", order.item, purchase))
    Bridge.require(found, "none of your cities can buy " .. order.item .. " with faith", "item")
    return found
  end,

  send = function(_, memo)
    Network.SendFaithPurchase(Bridge.my_id(), memo.kind, memo.index)
  end,

  confirm = function(_, memo)
    local me = Bridge.me()
    if me:GetFaithPurchaseType() == memo.kind and me:GetFaithPurchaseIndex() == memo.index then
      return { buying = buying(), cost = memo.cost, faith = me:GetFaith() }
    end
  end,
}

local function city_faith(city)
  local followers, majority = {}, city:GetReligiousMajority()
  for row in GameInfo.Religions() do
    followers[Bridge.name(row)] = Bridge.nonzero(city:GetNumFollowers(row.ID))
  end
  majority = majority >= 0 and Bridge.name(GameInfo.Religions[majority]) or nil
  return next(followers)
    and { id = city:GetID(), name = Bridge.city_name(city), majority = majority, followers = followers }
end

function Bridge.facts.screen_religion()
  local me, enabled = Bridge.me(), Bridge.has_religion()
  local religions = Bridge.map(Bridge.majors(true), function(player)
    local creed = Bridge.creed(player)
    creed.founder, creed.pantheon = Bridge.name_if_met(player), not player:HasCreatedReligion()
    if not creed.pantheon then
      creed.cities = Game.GetNumCitiesFollowing(player:GetReligionCreatedByPlayer())
    end
    return creed.religion and creed
  end)
  table.sort(religions, function(one, other) -- the players' order would tell of the unmet
    return one.religion < other.religion
  end)
  local mine = Bridge.creed(me).religion
  return {
    faith = me:GetFaith(),
    per_turn = me:GetTotalFaithPerTurn(),
    mine = mine,
    pantheon_cost = enabled and me:CanCreatePantheon(false) and Game.GetMinimumFaithNextPantheon() or nil,
    prophet_cost = prophets_appear() and me:GetMinimumFaithNextGreatProphet() or nil,
    religions_left = enabled and math.max(0, Game.GetNumReligionsStillToFound()) or 0,
    buying = buying(),
    religions = religions,
    cities = Bridge.map(Bridge.my_cities(), city_faith),
  }
end
