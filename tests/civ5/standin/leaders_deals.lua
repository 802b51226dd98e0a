-- The scratch deal, what may go in it, and what a rival thinks that it is worth.
local S = ...
local Deal, UI, Game = S.Deal, S.UI, S.Game
local TURNS, PEACE_TURNS, AGREEMENT_COST = 30, 10, 200

local function blank()
  return { class = "Deal", items = {}, from = -1, to = -1, surrendering = -1, demanding = -1,
    requesting = -1 }
end

table.insert(S.setups, function(world)
  world.scratch, world.deals = blank(), {}
  for _, player in pairs(world.players) do
    player.spare = {}
  end
  world.players[S.ME].spare[S.ids.RESOURCE_MARBLE] = 2
  world.players[S.RIVAL].spare[S.ids.RESOURCE_SILK] = 2
end)

function UI.GetScratchDeal() return S.world.scratch end
function UI.GetNumCurrentDeals() return #S.world.deals end
function S.League:GetCoreVotesForMember() return 2 end
function Game.GetDealDuration() return TURNS end
function Game.GetPeaceDuration() return PEACE_TURNS end
function Game.GetResearchAgreementCost() return AGREEMENT_COST end

local function copy(deal, into)
  for key, value in pairs(deal) do
    into[key] = value
  end
  into.items = { unpack(deal.items) }
  return into
end

function UI.LoadCurrentDeal(_, index) copy(S.world.deals[index + 1], S.world.scratch) end

for _, role in ipairs({ "From", "To", "Surrendering", "Demanding", "Requesting" }) do
  Deal["Get" .. role .. "Player"] = function(self) return self[role:lower()] end
  Deal["Set" .. role .. "Player"] = function(self, id) self[role:lower()] = id end
end

function Deal:GetOtherPlayer(id) return self.from == id and self.to or self.from end
function Deal:GetNumItems() return #self.items end
function Deal:GetNumResource(id, resource) return S.world.players[id].spare[resource] or 0 end
function Deal:ClearItems() self.items, self.surrendering, self.demanding, self.requesting = {}, -1, -1, -1 end

local place = 0 -- all deals share it
function Deal:ResetIterator() place = 0 end
function Deal:GetNextItem()
  place = place + 1
  local item = self.items[place]
  if item then
    local kind = S.TradeableItems["TRADE_ITEM_" .. item.kind]
    return kind, item.turns, item.last or -1, item.a, item.b, item.c, item.flag, item.from
  end
end

local function held(deal, kind, from)
  for _, item in ipairs(deal.items) do
    if item.kind == kind and item.from == (from or item.from) then
      return item
    end
  end
end

function Deal:GetGoldAvailable(id, changing)
  local sum = changing ~= S.TradeableItems.TRADE_ITEM_GOLD and held(self, "GOLD", id)
  local pays = changing ~= S.TradeableItems.TRADE_ITEM_RESEARCH_AGREEMENT
    and held(self, "RESEARCH_AGREEMENT", id)
  return S.world.players[id].gold - (sum and sum.a or 0) - (pays and AGREEMENT_COST or 0)
end

local function embassies(from, to)
  return S.tie(from, "embassy", to) and S.tie(to, "embassy", from)
end

local function both_met(from, to, third)
  return third ~= from and S.world.teams[from].met[third] and S.world.teams[to].met[third]
end

-- Like the game's, these rules let most things in twice, and know nothing of fog.
local RULES = {
  GOLD = function(deal, from, to, sum)
    return (held(deal, "PEACE_TREATY") or S.tie(from, "friend", to))
      and sum <= Deal.GetGoldAvailable(deal, from, S.TradeableItems.TRADE_ITEM_GOLD)
  end,
  GOLD_PER_TURN = function(_, from, _, sum)
    return sum * 100 <= S.Player.CalculateGoldRateTimes100(S.world.players[from])
  end,
  RESOURCES = function(deal, from, _, resource, count)
    return count <= Deal.GetNumResource(deal, from, resource)
  end,
  CITIES = function(_, from, _, x, y)
    local city = S.on_plot("cities", { x = x, y = y })[1]
    return city and city.owner == from and not city.capital
  end,
  ALLOW_EMBASSY = function(_, from, to) return not S.tie(to, "embassy", from) end,
  OPEN_BORDERS = function(_, from, to) return S.tie(from, "embassy", to) end,
  DEFENSIVE_PACT = function(_, from, to) return embassies(from, to) end,
  RESEARCH_AGREEMENT = function(deal, from, to)
    return embassies(from, to) and S.tie(from, "friend", to) and AGREEMENT_COST
      <= Deal.GetGoldAvailable(deal, from, S.TradeableItems.TRADE_ITEM_RESEARCH_AGREEMENT)
  end,
  PEACE_TREATY = function(_, from, to) return S.world.teams[from].wars[to] end,
  THIRD_PARTY_WAR = function(_, from, to, third)
    return both_met(from, to, third) and S.Team.CanDeclareWar(S.world.teams[from], third)
  end,
  THIRD_PARTY_PEACE = function(_, from, to, third)
    return both_met(from, to, third) and S.world.teams[from].wars[third] and (from ~= S.ME or third >= 22)
  end,
  VOTE_COMMITMENT = function(deal, from, to)
    return S.tie(from, "votes", to) and not held(deal, "VOTE_COMMITMENT", from)
  end,
}

function Deal:IsPossibleToTradeItem(from, to, item_type, a, b)
  for kind, rule in pairs(RULES) do
    if S.TradeableItems["TRADE_ITEM_" .. kind] == item_type then
      return rule(self, from, to, a, b) and true or false
    end
  end
  return false
end

local function add(deal, kind, from, turns, a, b, c, flag)
  if RULES[kind](deal, from, Deal.GetOtherPlayer(deal, from), a, b) then
    local item = { kind = kind, from = from, turns = turns, a = a or 0, b = b or 0, c = c or 0 }
    item.flag = flag or false
    table.insert(deal.items, item)
  end
end

function Deal:AddGoldTrade(from, sum) add(self, "GOLD", from, 0, sum) end
function Deal:AddGoldPerTurnTrade(from, sum, turns) add(self, "GOLD_PER_TURN", from, turns, sum) end
function Deal:AddResourceTrade(from, id, count, turns) add(self, "RESOURCES", from, turns, id, count) end
function Deal:AddAllowEmbassy(from) add(self, "ALLOW_EMBASSY", from, 0) end
function Deal:AddOpenBorders(from, turns) add(self, "OPEN_BORDERS", from, turns) end
function Deal:AddDefensivePact(from, turns) add(self, "DEFENSIVE_PACT", from, turns) end
function Deal:AddResearchAgreement(from, turns) add(self, "RESEARCH_AGREEMENT", from, turns) end
function Deal:AddPeaceTreaty(from, turns) add(self, "PEACE_TREATY", from, turns) end
function Deal:AddThirdPartyWar(from, team) add(self, "THIRD_PARTY_WAR", from, 0, team) end
function Deal:AddThirdPartyPeace(from, team, turns) add(self, "THIRD_PARTY_PEACE", from, turns, team) end
function Deal:AddVoteCommitment(from, ...) add(self, "VOTE_COMMITMENT", from, 0, ...) end

function Deal:AddCityTrade(from, id)
  for _, city in ipairs(S.world.players[from].cities) do
    if city.id == id then
      return add(self, "CITIES", from, 0, city.x, city.y)
    end
  end
  S.violate("AddCityTrade crashes on a city that the giver lacks")
end

for kind in ([[GoldTrade GoldPerTurnTrade ResourceTrade AllowEmbassy OpenBorders DefensivePact CityTrade
  ResearchAgreement PeaceTreaty ThirdPartyWar ThirdPartyPeace VoteCommitment]]):gmatch("%a+") do
  S.crashes["Deal.Add" .. kind] = function()
    return not S.world.open.DiploTrade and "with no trade screen open"
  end
end

-- To the rival, in gold.
local function worth(deal)
  local total = 0
  for _, item in ipairs(deal.items) do
    local values = { GOLD = item.a, GOLD_PER_TURN = item.a * 25, RESOURCES = item.b * 90, CITIES = 5000 }
    total = total + (values[item.kind] or 25) * (item.from == S.ME and 1 or -1)
  end
  return total
end

local function enact(deal)
  local players = S.world.players
  for _, item in ipairs(deal.items) do
    local from, to = item.from, Deal.GetOtherPlayer(deal, item.from)
    item.last = item.turns > 0 and S.world.turn + item.turns or -1
    if item.kind == "GOLD" then
      players[from].gold, players[to].gold = players[from].gold - item.a, players[to].gold + item.a
    elseif item.kind == "RESOURCES" then
      players[from].spare[item.a] = players[from].spare[item.a] - item.b
    elseif item.kind == "ALLOW_EMBASSY" then
      S.set_tie(to, "embassy", from, true)
    elseif item.kind == "PEACE_TREATY" then
      S.set_war(from, to, false)
      S.set_tie(from, "treaty", to, true)
    elseif item.kind == "THIRD_PARTY_WAR" or item.kind == "THIRD_PARTY_PEACE" then
      S.set_war(from, item.a, item.kind == "THIRD_PARTY_WAR")
    end
  end
  table.insert(S.world.deals, deal)
  Deal.ClearItems(S.world.scratch)
end

-- Runs later with a copy of the table, and the rival's id.
local function judge(verdict)
  return function()
    local deal = copy(S.world.scratch, {})
    S.later(function() verdict(deal, Deal.GetOtherPlayer(deal, S.ME)) end)
  end
end

UI.DoProposeDeal = judge(function(deal, id)
  if worth(deal) < 0 then
    return S.speak(id, "TRADE_AI_REJECTS_OFFER", "That will not do.")
  end
  enact(deal)
  S.speak(id, "BLANK_DISCUSSION", "Agreed.")
end)

UI.DoDemand = judge(function(deal, id)
  if S.world.players[id].afraid then
    enact(deal)
  end
  S.speak(id, "BLANK_DISCUSSION_RETURN_TO_ROOT", "I will remember this.")
end)

UI.DoEqualizeDealWithHuman = judge(function(deal, id)
  local scratch = S.world.scratch
  if worth(deal) < 0 then
    Deal.AddGoldTrade(scratch, S.ME, -worth(deal))
  end
  S.speak(id, worth(scratch) < 0 and "TRADE_AI_REJECTS_OFFER" or "TRADE_AI_MAKES_OFFER", "My last word.")
end)
