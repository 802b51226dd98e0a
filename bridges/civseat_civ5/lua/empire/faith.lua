-- The world's religions, and what faith buys by itself.
local Seat = ...

function Seat.has_religion()
  return not Game.IsOption(GameOptionTypes.GAMEOPTION_NO_RELIGION)
end

function Seat.belief_name(id)
  return Seat.name_in("Beliefs", GameInfo.Beliefs[id])
end

-- A player's religion or pantheon; empty without one. The getters crash on one that is not founded.
function Seat.creed(player)
  if player:HasCreatedReligion() then
    local id = player:GetReligionCreatedByPlayer()
    local religion, name = Seat.name(GameInfo.Religions[id]), Seat.text(Game.GetReligionName(id))
    return {
      religion = religion,
      name = name ~= religion and name or nil,
      holy_city = Seat.met(player) and Seat.name_if_found(Game.GetHolyCityForReligion(id, -1)) or nil,
      beliefs = Seat.map(Game.GetBeliefsInReligion(id), Seat.belief_name),
    }
  elseif player:HasCreatedPantheon() then
    local belief = Seat.belief_name(player:GetBeliefInPantheon())
    return { religion = belief, beliefs = { belief } }
  end
  return {}
end

-- From the Industrial era on, prophets are bought like any other unit.
local function prophets_appear()
  local me = Seat.me()
  return Seat.has_religion() and me:GetCurrentEra() < GameInfoTypes.ERA_INDUSTRIAL
    and (me:HasCreatedReligion() or Game.GetNumReligionsStillToFound() > 0)
end

-- The setting that buys this, and the price; nothing if faith cannot.
local function purchase(row, source)
  local me, kinds, faith = Seat.me(), FaithPurchaseTypes, YieldTypes.YIELD_FAITH
  local capital = Seat.has_religion() and me:GetCapitalCity()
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
  local kind, index = Seat.me():GetFaithPurchaseType(), Seat.me():GetFaithPurchaseIndex()
  local row = kind == FaithPurchaseTypes.FAITH_PURCHASE_SAVE_PROPHET and GameInfo.Units.UNIT_PROPHET
    or kind == FaithPurchaseTypes.FAITH_PURCHASE_UNIT and GameInfo.Units[index]
    or kind == FaithPurchaseTypes.FAITH_PURCHASE_BUILDING and GameInfo.Buildings[index]
  return row and Seat.name(row) or nil
end

Seat.verbs.empire_faith_purchase = {
  offers = function()
    local offers = {}
    for source in Seat.each({ "Units", "Buildings" }) do
      for row in GameInfo[source]() do
        local found = purchase(row, source)
        offers[#offers + 1] = found and { item = Seat.name(row), cost = found.cost }
      end
    end
    offers[#offers + 1] = {}
    return offers
  end,

  check = function(order)
    if not order.item then
      return { kind = FaithPurchaseTypes.NO_AUTOMATIC_FAITH_PURCHASE, index = 0 }
    end
    local found = purchase(Seat.find("item", order.item, purchase))
    Seat.require(found, "none of your cities can buy " .. order.item .. " with faith", "item")
    return found
  end,

  send = function(_, memo)
    Network.SendFaithPurchase(Seat.my_id(), memo.kind, memo.index)
  end,

  confirm = function(_, memo)
    local me = Seat.me()
    if me:GetFaithPurchaseType() == memo.kind and me:GetFaithPurchaseIndex() == memo.index then
      return { buying = buying(), cost = memo.cost, faith = me:GetFaith() }
    end
  end,
}

local function city_faith(city)
  local followers, majority = {}, city:GetReligiousMajority()
  for row in GameInfo.Religions() do
    followers[Seat.name(row)] = Seat.nonzero(city:GetNumFollowers(row.ID))
  end
  majority = majority >= 0 and Seat.name(GameInfo.Religions[majority]) or nil
  return next(followers)
    and { id = city:GetID(), name = Seat.city_name(city), majority = majority, followers = followers }
end

function Seat.facts.screen_religion()
  local me, enabled = Seat.me(), Seat.has_religion()
  local religions = Seat.map(Seat.majors(true), function(player)
    local creed = Seat.creed(player)
    creed.founder, creed.pantheon = Seat.name_if_met(player), not player:HasCreatedReligion()
    if not creed.pantheon then
      creed.cities = Game.GetNumCitiesFollowing(player:GetReligionCreatedByPlayer())
    end
    return creed.religion and creed
  end)
  table.sort(religions, function(one, other) -- the players' order would tell of the unmet
    return one.religion < other.religion
  end)
  local mine = Seat.creed(me).religion
  return {
    faith = me:GetFaith(),
    per_turn = me:GetTotalFaithPerTurn(),
    mine = mine,
    pantheon_cost = enabled and me:CanCreatePantheon(false) and Game.GetMinimumFaithNextPantheon() or nil,
    prophet_cost = prophets_appear() and me:GetMinimumFaithNextGreatProphet() or nil,
    religions_left = enabled and math.max(0, Game.GetNumReligionsStillToFound()) or 0,
    buying = buying(),
    religions = religions,
    cities = Seat.map(Seat.my_cities(), city_faith),
  }
end
