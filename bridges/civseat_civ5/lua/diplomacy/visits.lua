-- What a visiting leader asks: a deal, or a reply to a statement.
local Bridge = ...

local function asker(kind, fill)
  return function()
    local visit = Bridge.leader_visit()
    if not visit or visit.asks ~= kind then
      return {}
    end
    local question = { text = visit.text, who = visit.who, visit = visit }
    fill(question, visit)
    question.key = Bridge.to_json({ Game.GetGameTurn(), visit.who or "", visit.text, question.items })
    return { question }
  end
end

-- Whether the question is gone, and so is every screen after it that asks nothing.
local function settled(kind, memo)
  local open = Bridge.popup_questions[kind].ask()[1]
  return not (open and open.key == memo.key) and not Bridge.tend_leaders() and not Game.IsProcessingMessages()
end

Bridge.popup_questions.deal = {
  ask = asker("deal", function(question)
    question.items = Bridge.trade_table.items(Bridge.trade_table.terms())
    question.choices, question.unlisted = { "reject", "accept" }, { "counter" }
  end),

  check = function(question, choice, order)
    local deal, id = UI.GetScratchDeal(), question.visit.player
    local memo = { key = question.key, deals = UI.GetNumCurrentDeals(Bridge.my_id()) }
    local fixed = deal:GetDemandingPlayer() == id or deal:GetRequestingPlayer() == id
    memo.draws_reply = fixed or choice ~= "reject"
    if choice == "counter" then
      Bridge.require(not fixed, "a demand or a request can only be accepted or rejected", "choice")
      Bridge.require(order.items and order.items[1], "a counter needs items: the whole deal", "items")
      memo.terms = Bridge.deal_terms(Players[id], order.items)
    else
      Bridge.require(not (order.items and order.items[1]), Bridge.reasons.items_need_counter(), "items")
    end
    return memo
  end,

  send = function(question, choice, memo)
    local visit = question.visit
    Bridge.await_leader(visit.player)
    if choice == "reject" then
      return visit.screen.back()
    end
    assert(not memo.terms or Bridge.set_table(visit.player, memo.terms), "the game dropped an item")
    visit.screen.propose()
  end,

  confirm = function(_, memo)
    local made = UI.GetNumCurrentDeals(Bridge.my_id()) > memo.deals
    if (not memo.draws_reply or made or Bridge.leader_reply()) and settled("deal", memo) then
      return { outcome = made and "accepted" or "declined" }
    end
  end,
}

-- In these the first button commits me to a war or a denunciation.
local function yes_comes_first(visit)
  return Bridge.said_in(visit, "DISCUSS_COOP_WAR_TIME")
    or Bridge.said_in(visit, "DISCUSS_AI_REQUEST_DENOUNCE")
end

Bridge.popup_questions.statement = {
  ask = asker("statement", function(question, visit)
    question.choices = {}
    for button in Bridge.each(visit.buttons) do
      table.insert(question.choices, yes_comes_first(visit) and 1 or #question.choices + 1, button.label)
    end
  end),

  check = function(question)
    return { key = question.key }
  end,

  send = function(question, choice)
    for button in Bridge.each(question.visit.buttons) do
      if button.label == choice then
        return button.press()
      end
    end
  end,

  confirm = function(_, memo)
    return settled("statement", memo) and {} or nil
  end,
}
