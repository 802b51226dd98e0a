-- What can be traded, and a caller's items as the game's terms.
local Bridge = ...

local SIDES = { give = { "give" }, get = { "get" }, both = { "give", "get" } }
local PLAIN = { "embassy", "open_borders", "research_agreement", "defensive_pact" }

local function peace_terms(id)
  return Bridge.map({ Bridge.my_id(), id }, function(from)
    return { kind = "peace", from = from, turns = Game.GetPeaceDuration() }
  end)
end

-- Clears the table for a deal with this player, and returns the terms that a war calls for.
local function lay(other)
  Bridge.trade_table.clear(other:GetID())
  return Bridge.at_war(other) and peace_terms(other:GetID()) or {}
end

-- What the trade screen lists for one side, at the greatest amounts.
local function pocket(giver, taker)
  local deal, from, terms = UI.GetScratchDeal(), giver:GetID(), {}
  local function list(kind, a, b, c, flag)
    local term = { kind = kind, from = from, a = a or 0, b = b or 0, c = c or 0, flag = flag or false }
    term.turns = kind == "peace_with" and Game.GetPeaceDuration() or Game.GetDealDuration()
    local item_type = Bridge.trade_table.item_type(kind)
    -- A peace treaty allows a lump sum, but is not on the table yet.
    if kind == "gold" and Teams[giver:GetTeam()]:IsAtWar(taker:GetTeam())
      or deal:IsPossibleToTradeItem(from, taker:GetID(), item_type, term.a, term.b, term.c, term.flag) then
      local amount = Bridge.trade_table.item(term).amount
      terms[#terms + 1] = (amount or 1) > 0 and term or nil
    end
  end
  list("gold", deal:GetGoldAvailable(from, -1))
  list("gold_per_turn", math.floor(giver:CalculateGoldRateTimes100() / 100))
  for row in GameInfo.Resources() do
    if Bridge.knows_resource(row) then
      list("resource", row.ID, deal:GetNumResource(from, row.ID))
    end
  end
  for city in giver:Cities() do
    if Bridge.knows_city(city) then
      list("city", city:GetX(), city:GetY())
    end
  end
  Bridge.map(PLAIN, list)
  for third in Bridge.each(Bridge.acquaintances()) do
    if third:GetTeam() ~= giver:GetTeam() and third:GetTeam() ~= taker:GetTeam() then
      list("war_on", third:GetTeam())
      list("peace_with", third:GetTeam())
    end
  end
  for vote in Bridge.each(Bridge.trade_table.votes()) do
    list("vote", vote.a, vote.b, Game.GetActiveLeague():GetCoreVotesForMember(from), vote.flag)
  end
  return terms
end

local function require_audience(other)
  local name, from = Bridge.player_name(other), Bridge.peace_from(other)
  if Bridge.at_war(other) then
    Bridge.require(Bridge.team():CanChangeWarPeace(other:GetTeam()), "this game's rules forbid peace", "id")
    Bridge.require(not from, ("you are bound to the war on %s until turn %d"):format(name, from or 0), "id")
  end
end

function Bridge.facts.civ_trade_catalog(args)
  local other, Table = Bridge.other_player(args.id), Bridge.trade_table
  local view = { turns = Game.GetDealDuration(), peace_from = Bridge.peace_from(other), items = {} }
  if Bridge.passes(require_audience, other) then
    view.items = Table.borrow(function()
      local terms = lay(other)
      for side in Bridge.each({ pocket(Bridge.me(), other), pocket(other, Bridge.me()) }) do
        for term in Bridge.each(side) do
          terms[#terms + 1] = term
        end
      end
      -- The game asks only whether the giver can pay for a research agreement, but both must.
      local payers = #Bridge.map(terms, function(term)
        return term.kind == "research_agreement" or nil
      end)
      return Table.items(Bridge.map(terms, function(term)
        return (term.kind ~= "research_agreement" or payers == 2) and term or nil
      end))
    end)
  end
  for item in Bridge.each(view.items) do
    if item.kind == "research_agreement" then
      view.research_agreement_cost = Game.GetResearchAgreementCost(Bridge.my_id(), args.id)
    end
  end
  return view
end

local function label(item)
  return item.kind .. (item.name and " " .. item.name or "")
end

local function untradable(item, reason)
  Bridge.refuse("not_tradable", { item = label(item), reason = reason }, { arg = "items" })
end

local REASONS = {
  gold = "a lump sum needs gold in hand, and a declaration of friendship or a peace treaty",
  friendship = "offer it with the verb friendship",
  peace = "you are not at war",
  tech = "only the embedded game has such an item",
}
REASONS.map = REASONS.tech

-- The term in a side's pocket that the item names, at the item's amount.
local function pick(item, terms)
  for term in Bridge.each(terms) do
    local listed = term.kind == item.kind and Bridge.trade_table.item(term)
    if listed and listed.name == item.name and listed.choice == item.choice
      and (item.amount or 0) <= (listed.amount or 0) then
      if item.amount then
        term[item.kind == "resource" and "b" or "a"] = item.amount
      end
      return term
    end
  end
  untradable(item, REASONS[item.kind] or Bridge.reasons.none_to_offer())
end

-- Whether a term can stand beside the others: a side promises one vote, and pays all from one purse.
local function fits(term, terms, other)
  local spent, votes = 0, 0
  for given in Bridge.each({ term, unpack(terms) }) do
    if given.from == term.from then
      votes = votes + (given.kind == "vote" and 1 or 0)
      spent = spent + (given.kind == "gold" and given.a or given.kind == "research_agreement"
        and Game.GetResearchAgreementCost(Bridge.my_id(), other:GetID()) or 0)
    end
  end
  return votes <= 1 and spent <= math.max(0, UI.GetScratchDeal():GetGoldAvailable(term.from, -1))
end

-- The checked terms of a deal. In wartime they begin with peace. None is put on the table, since
-- adding an item with no trade screen open has crashed the game.
function Bridge.deal_terms(other, items)
  local Table = Bridge.trade_table
  require_audience(other)
  return Table.borrow(function()
    local terms = lay(other)
    local pockets = { give = pocket(Bridge.me(), other), get = pocket(other, Bridge.me()) }
    for item in Bridge.each(items) do
      for side in Bridge.each(SIDES[Table.TREATIES[item.kind] and "both" or item.side]) do
        if not (item.kind == "peace" and Bridge.at_war(other)) then
          local term = pick(item, pockets[side])
          terms[#terms + 1] = fits(term, terms, other) and term
            or untradable(item, "not with the items before it")
        end
      end
    end
    Bridge.require(terms[1], "a deal needs at least one item", "items")
    return terms
  end)
end

-- Puts checked terms on the table, and says whether all went on. When peace talks open,
-- the game itself lays out the treaty and peace for both sides' allies, and those stay.
function Bridge.set_table(id, terms)
  local Table, there, whole = Bridge.trade_table, {}, true
  local function key(term)
    return term.kind .. term.from .. ":" .. (term.kind == "peace_with" and term.a or "")
  end
  local kept = Bridge.map(Bridge.at_war(Players[id]) and Table.terms() or {}, function(term)
    return term.kind == "peace_with" and term or nil
  end)
  local deal = UI.GetScratchDeal()
  local surrendering = deal:GetSurrenderingPlayer()
  Table.clear(id)
  deal:SetSurrenderingPlayer(surrendering)
  for term in Bridge.each(terms) do
    whole, there[key(term)] = Table.add(term) and whole, true
  end
  for term in Bridge.each(kept) do
    if not there[key(term)] then
      Table.add(term)
    end
  end
  return whole
end
