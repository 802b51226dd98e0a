-- What a visiting leader asks: a deal, or a reply to a statement.
local Seat = ...

local function asker(kind, fill)
  return function()
    local visit = Seat.leader_visit()
    if not visit or visit.asks ~= kind then
      return {}
    end
    local question = { text = visit.text, who = visit.who, visit = visit }
    fill(question, visit)
    question.key = Seat.to_json({ Game.GetGameTurn(), visit.who or "", visit.text, question.items })
    return { question }
  end
end

-- Whether the question is gone, and so is every screen after it that asks nothing.
local function settled(kind, memo)
  local open = Seat.askers[kind].ask()[1]
  return not (open and open.key == memo.key) and not Seat.tend_leaders() and not Game.IsProcessingMessages()
end

Seat.askers.deal = {
  ask = asker("deal", function(question)
    question.items = Seat.trade_table.items(Seat.trade_table.terms())
    question.choices, question.unlisted = { "reject", "accept" }, { "counter" }
  end),

  check = function(question, choice, order)
    local deal, id = UI.GetScratchDeal(), question.visit.player
    local memo = { key = question.key, deals = UI.GetNumCurrentDeals(Seat.my_id()) }
    local fixed = deal:GetDemandingPlayer() == id or deal:GetRequestingPlayer() == id
    memo.draws_reply = fixed or choice ~= "reject"
    if choice == "counter" then
      Seat.require(not fixed, "a demand or a request can only be accepted or rejected", "choice")
      Seat.require(order.items and order.items[1], "a counter needs items: the whole deal", "items")
      memo.terms = Seat.deal_terms(Players[id], order.items)
    else
      Seat.require(not (order.items and order.items[1]), "only a counter-offer takes items", "items")
    end
    return memo
  end,

  send = function(question, choice, memo)
    local visit = question.visit
    Seat.await_leader(visit.player)
    if choice == "reject" then
      return visit.screen.back()
    end
    assert(not memo.terms or Seat.set_table(visit.player, memo.terms), "the game dropped an item")
    visit.screen.propose()
  end,

  confirm = function(_, memo)
    local made = UI.GetNumCurrentDeals(Seat.my_id()) > memo.deals
    if (not memo.draws_reply or made or Seat.leader_reply()) and settled("deal", memo) then
      return { outcome = made and "accepted" or "declined" }
    end
  end,
}

-- In these the first button commits me to a war or a denunciation.
local function yes_comes_first(visit)
  return Seat.said_in(visit, "DISCUSS_COOP_WAR_TIME") or Seat.said_in(visit, "DISCUSS_AI_REQUEST_DENOUNCE")
end

Seat.askers.statement = {
  ask = asker("statement", function(question, visit)
    question.choices = {}
    for button in Seat.each(visit.buttons) do
      table.insert(question.choices, yes_comes_first(visit) and 1 or #question.choices + 1, button.label)
    end
  end),

  check = function(question)
    return { key = question.key }
  end,

  send = function(question, choice)
    for button in Seat.each(question.visit.buttons) do
      if button.label == choice then
        return button.press()
      end
    end
  end,

  confirm = function(_, memo)
    return settled("statement", memo) and {} or nil
  end,
}
