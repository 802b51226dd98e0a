-- Deals, peace and demands that I put to a leader.
local Bridge = ...

local function deal_count()
  return UI.GetNumCurrentDeals(Bridge.my_id())
end

local function check_deal(order)
  local other = Bridge.other_player(order.id)
  Bridge.require_no_visitor()
  local terms = Bridge.deal_terms(other, order.items or {})
  return { terms = terms, deals = deal_count(), war = Bridge.at_war(other) }
end

-- Greets the leader, opens the trade screen, lays out the terms and presses a button of UI.
local function bargain(button)
  return function(order, memo)
    local id = order.id
    local function open()
      Bridge.trade_table.clear(id)
      if memo.war then
        Bridge.diplo_event("HUMAN_NEGOTIATE_PEACE", id)()
      elseif button == "DoDemand" then
        UI.OnHumanDemand(id)
      else
        Players[id]:DoTradeScreenOpened()
        UI.OnHumanOpenedTradeScreen(id)
      end
    end
    local function press()
      if not Bridge.open_screens("DiploTrade")[1] or not Bridge.set_table(id, memo.terms) then
        return false
      end
      memo.put = Bridge.trade_table.items(Bridge.trade_table.terms())
      UI[button]()
    end
    local function hear(reply)
      local heard = not Bridge.said_in(reply, "TRADE_AI_REJECTS_OFFER")
      memo.left = heard and Bridge.trade_table.items(Bridge.trade_table.terms()) or nil
      return false
    end
    return { Bridge.greeting(id), open, press, button == "DoEqualizeDealWithHuman" and hear or nil }
  end
end

-- The leader's words do not tell whether a demand was met, but the list of deals does.
local function outcome(_, memo)
  return { outcome = deal_count() > memo.deals and "accepted" or "declined" }
end

local function check_peace(order)
  local other = Bridge.other_player(order.id)
  Bridge.require(Bridge.at_war(other), Bridge.reasons.not_at_war(Bridge.player_name(other)), "id")
  return check_deal(order)
end

local function check_demand(order)
  Bridge.peaceful_rival(order.id)
  return check_deal(order)
end

local function evened(order, memo)
  local items = memo.left and memo.left[1] and memo.left
  return {
    acceptable = items and Bridge.to_json(items) == Bridge.to_json(memo.put) or false,
    call = items and { to = "civ", id = order.id, action = "propose_deal", args = { items = items } },
  }
end

local verbs, propose = Bridge.verbs, bargain("DoProposeDeal")
verbs.civ_propose_deal = Bridge.talking({ check = check_deal }, propose, outcome)
verbs.civ_peace = Bridge.talking({ offers = Bridge.offer_if(check_peace), check = check_peace }, propose,
  outcome)
verbs.civ_demand = Bridge.talking({ check = check_demand }, bargain("DoDemand"), outcome)
verbs.civ_negotiate =
  Bridge.talking({ check = check_deal }, bargain("DoEqualizeDealWithHuman"), evened)
