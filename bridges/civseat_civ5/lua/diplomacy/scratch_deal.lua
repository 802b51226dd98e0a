-- The scratch deal, which is the trade screen's table. A term is one of its lines as the game holds it.
local Bridge = ...

-- Each kind's item type, its adder, and the term's fields that the adder takes after the giver.
local KINDS = {
  gold = { "GOLD", "AddGoldTrade", "a" },
  gold_per_turn = { "GOLD_PER_TURN", "AddGoldPerTurnTrade", "a", "turns" },
  resource = { "RESOURCES", "AddResourceTrade", "a", "b", "turns" },
  city = { "CITIES", "AddCityTrade", "city" },
  embassy = { "ALLOW_EMBASSY", "AddAllowEmbassy" },
  open_borders = { "OPEN_BORDERS", "AddOpenBorders", "turns" },
  peace = { "PEACE_TREATY", "AddPeaceTreaty", "turns" },
  friendship = { "DECLARATION_OF_FRIENDSHIP", "AddDeclarationOfFriendship" },
  research_agreement = { "RESEARCH_AGREEMENT", "AddResearchAgreement", "turns" },
  defensive_pact = { "DEFENSIVE_PACT", "AddDefensivePact", "turns" },
  war_on = { "THIRD_PARTY_WAR", "AddThirdPartyWar", "a" },
  peace_with = { "THIRD_PARTY_PEACE", "AddThirdPartyPeace", "a", "turns" },
  vote = { "VOTE_COMMITMENT", "AddVoteCommitment", "a", "b", "c", "flag" },
}
local ROLES = { "FromPlayer", "ToPlayer", "SurrenderingPlayer", "DemandingPlayer", "RequestingPlayer" }

local Table = {}
Bridge.trade_table = Table
Table.TREATIES = { peace = true, friendship = true, research_agreement = true, defensive_pact = true }

function Table.item_type(kind)
  return TradeableItems["TRADE_ITEM_" .. KINDS[kind][1]]
end

local function city_at(term)
  return Map.GetPlot(term.a, term.b):GetPlotCity()
end

function Table.terms()
  local deal, terms = UI.GetScratchDeal(), {}
  deal:ResetIterator()
  for _ = 1, deal:GetNumItems() do
    local item_type, turns, last, a, b, c, flag, from = deal:GetNextItem()
    for kind in pairs(KINDS) do
      if Table.item_type(kind) == item_type then
        terms[#terms + 1] = { kind = kind, turns = turns, last = last, a = a, b = b, c = c, flag = flag,
          from = from }
      end
    end
  end
  return terms
end

-- Whether the term went on the table: the game drops an illegal one without a word.
function Table.add(term)
  local deal, kind, values = UI.GetScratchDeal(), KINDS[term.kind], {}
  local before = deal:GetNumItems()
  for place = 3, #kind do
    values[place - 2] = term[kind[place]]
  end
  if term.kind == "city" then
    local city = city_at(term)
    if not city or city:GetOwner() ~= term.from then
      return false
    end
    values[1] = city:GetID()
  end
  deal[kind[2]](deal, term.from, unpack(values))
  return deal:GetNumItems() > before
end

function Table.clear(id)
  local deal = UI.GetScratchDeal()
  deal:ClearItems()
  deal:SetFromPlayer(Bridge.my_id())
  deal:SetToPlayer(id)
end

-- Runs work, and puts back what an open trade screen had on the table, even after a refusal.
function Table.borrow(work)
  local deal, roles, whole = UI.GetScratchDeal(), {}, true
  local terms = Bridge.open_screens("DiploTrade")[1] and Table.terms() or {}
  for role in Bridge.each(ROLES) do
    roles[role] = deal["Get" .. role](deal)
  end
  local done, result = pcall(work)
  deal = UI.GetScratchDeal()
  deal:ClearItems()
  for role in Bridge.each(ROLES) do
    deal["Set" .. role](deal, roles[role])
  end
  for term in Bridge.each(terms) do
    whole = Table.add(term) and whole
  end
  if not whole then
    Bridge.tell("The offer on the table lost an item that can no longer be traded; read the question again.")
  end
  if not done then
    error(result, 0)
  end
  return result
end

-- Every vote that could be promised: { a = proposal, b = choice, flag = repeal, name, choice }.
function Table.votes()
  local league, votes = Bridge.league(), {}
  for place = 1, league and 2 or 0 do
    local repeal = place == 2
    local proposals = repeal and league:GetRepealProposals() or league:GetEnactProposals()
    for measure in Bridge.each(Bridge.league_measures(league, proposals, repeal)) do
      for choice in Bridge.each(Bridge.league_choices(league, measure.decision)) do
        votes[#votes + 1] =
          { a = measure.id, b = choice.id, flag = repeal, name = measure.label, choice = choice.label }
      end
    end
  end
  return votes
end

function Table.item(term)
  local kind = term.kind
  local side = Table.TREATIES[kind] and "both" or term.from == Bridge.my_id() and "give" or "get"
  local item = { kind = kind, side = side }
  if kind == "gold" or kind == "gold_per_turn" then
    item.amount = term.a
  elseif kind == "resource" then
    item.name, item.amount = Bridge.name(GameInfo.Resources[term.a]), term.b
  elseif kind == "city" then
    local city = city_at(term)
    item.name = city and Bridge.knows_city(city) and Bridge.city_name(city) or "an unseen city"
  elseif kind == "war_on" or kind == "peace_with" then
    for player in Bridge.each(Bridge.players()) do
      item.name = item.name or player:GetTeam() == term.a and Bridge.player_name(player) or nil
    end
  elseif kind == "vote" then
    for vote in Bridge.each(Table.votes()) do
      if vote.a == term.a and vote.b == term.b and vote.flag == term.flag then
        item.name, item.choice = vote.name, vote.choice
      end
    end
  end
  return item
end

-- The game holds a treaty once for each side.
function Table.items(terms)
  local listed = {}
  return Bridge.map(terms, function(term)
    local item, again = Table.item(term), Table.TREATIES[term.kind] and listed[term.kind]
    listed[term.kind] = true
    return not again and item.amount ~= 0 and item or nil
  end)
end

-- Shows visit the other side and the terms of each current deal of mine.
function Table.each_deal(visit)
  local me = Bridge.my_id()
  if UI.GetNumCurrentDeals(me) > 0 then
    Table.borrow(function()
      for index = 0, UI.GetNumCurrentDeals(me) - 1 do
        UI.LoadCurrentDeal(me, index)
        visit(UI.GetScratchDeal():GetOtherPlayer(me), Table.terms())
      end
    end)
  end
end

function Bridge.facts.deals()
  local now, deals = Game.GetGameTurn(), {}
  Table.each_deal(function(id, terms)
    local last = now
    local items = Table.items(Bridge.map(terms, function(term)
      last = math.max(last, term.last)
      return term.turns > 0 and term.last >= now and term or nil
    end))
    local deal = { civ = id, who = Bridge.player_name(Players[id]), items = items, turns_left = last - now }
    deals[#deals + 1] = items[1] and deal
  end)
  return deals
end
