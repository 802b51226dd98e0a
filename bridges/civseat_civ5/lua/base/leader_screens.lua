-- The leader screens: what they show, closing them, and carrying on a conversation of mine.
local Bridge = ...

-- The topmost first, each with the label that holds the leader's words.
local SCREENS = {
  { "DiscussionDialog", "LeaderSpeech" }, { "DiploTrade", "DiscussionText" },
  { "LeaderHeadRoot", "LeaderSpeech" },
}
local message -- the latest, unless the screen opened before this code arrived
local awaited, reply, told, looked

Bridge.listen(Events.AILeaderMessage, function(player, state, text)
  message = { player = player, state = state, text = Bridge.text(text) }
  if awaited and (awaited.player or player) == player and awaited.turn == Game.GetGameTurn() then
    message.mine = awaited.mine and Bridge.me():IsTurnActive()
    reply, awaited = message, nil
  end
end)

function Bridge.said_in(said, state)
  return said.state == DiploUIStateTypes["DIPLO_UI_STATE_" .. state]
end

-- mine: the reply belongs to a conversation that I began, and so asks nothing.
function Bridge.await_leader(player, mine)
  awaited, reply = { player = player, mine = mine, turn = Game.GetGameTurn() }, nil
end

function Bridge.leader_reply()
  return reply
end

-- Two replies only open a panel that asks again.
local function press(screen, number)
  screen.buttons[number]()
  for panel, yes in pairs(screen.confirms) do
    if not screen.controls[panel]:IsHidden() then
      yes()
    end
  end
end

local function buttons(screen)
  local shown = {}
  for number = 1, 8 do
    local button = screen.controls["Button" .. number]
    if button and not button:IsHidden() then
      local label = Bridge.text(screen.controls["Button" .. number .. "Label"]:GetText())
      shown[#shown + 1] = { label = label, press = function() press(screen, number) end }
    end
  end
  return shown
end

-- The leader on show: { screen, text, who, player, state, mine, asks, buttons }.
function Bridge.leader_visit()
  for entry in Bridge.each(SCREENS) do
    local name, said = entry[1], message or {}
    local screen = Bridge.open_screens(name)[1]
    if screen then
      local visit = { screen = screen, player = said.player, state = said.state, mine = said.mine }
      visit.text = said.text or Bridge.text(screen.controls[entry[2]]:GetText() or "")
      if name == "DiploTrade" then
        local deal = UI.GetScratchDeal()
        local offered = not message or Bridge.said_in(said, "TRADE_AI_MAKES_OFFER")
          or Bridge.said_in(said, "TRADE_AI_MAKES_DEMAND") or Bridge.said_in(said, "TRADE_AI_MAKES_REQUEST")
        visit.player = visit.player or deal:GetOtherPlayer(Bridge.my_id())
        visit.asks = offered and not said.mine and deal:GetNumItems() > 0 and "deal"
      elseif name == "DiscussionDialog" and not said.mine
        and not Bridge.said_in(said, "DISCUSS_HUMAN_INVOKED") then
        visit.buttons = buttons(screen)
        visit.asks = visit.buttons[1] and "statement"
      end
      local speaker, title = Players[visit.player or -1], screen.controls.TitleText
      visit.who = speaker and Bridge.player_name(speaker) or title and Bridge.text(title:GetText() or "")
      return visit
    end
  end
end

function Bridge.leader_on_screen()
  return Bridge.leader_visit() ~= nil
end

local function close(visit)
  (visit.screen.name:find("LeaderHeadRoot") and visit.screen.leave or visit.screen.back)()
end

-- Closes a leader screen that asks nothing, and says whether it did.
function Bridge.tend_leaders()
  local visit = Bridge.leader_visit()
  if not visit or visit.asks then
    return false
  end
  local words = (visit.who or "A leader") .. ": " .. visit.text
  if not visit.mine and visit.text ~= "" and told ~= (message or words) then
    told = message or words
    Bridge.tell(words)
  end
  if message then
    message.closed = true
  end
  close(visit)
  return true
end

-- Time stands still behind a leader, so every request sends away one who asks nothing. A talk of
-- mine may go on, unless the request turns to something else.
function Bridge.dismiss_visitor(even_mine)
  local visit = Bridge.leader_visit()
  if not (visit or looked) then
    UI.RequestLeaveLeader() -- one who was on screen when the last game was left may still count as there
  end
  looked = true
  local talking = visit and (visit.mine or awaited and awaited.player == visit.player)
  return visit and (even_mine or not talking) and Bridge.tend_leaders()
end

function Bridge.leader_asks()
  local visit = Bridge.leader_visit()
  return visit ~= nil and visit.asks and true or false
end

function Bridge.require_no_visitor()
  Bridge.require(not Bridge.leader_asks(), "a leader is waiting for your answer; see the tool question")
end

-- Takes the next step of a conversation, and returns true once it is over and its screens are closed.
-- Each step gets the leader's last reply, and either draws another or returns false to break off.
function Bridge.converse(id, memo, steps)
  if not memo.over then
    if not memo.step and Bridge.tend_leaders() or memo.step and not (reply and reply.player == id) then
      return false
    end
    local last = memo.step and reply
    if last and last.closed and steps[memo.step + 1] then
      return false -- it was broken off, and what was checked then may no longer hold
    end
    memo.step, memo.said = (memo.step or 0) + 1, last and last.text
    Bridge.await_leader(id, true)
    if steps[memo.step] and steps[memo.step](last) ~= false then
      return false
    end
    memo.over, awaited = true, nil
  end
  return not Bridge.tend_leaders() and not Game.IsProcessingMessages()
end

-- The send and confirm of a verb that is a conversation.
function Bridge.talking(verb, steps, result)
  function verb.send(order, memo)
    Bridge.converse(order.id, memo, steps(order, memo))
  end
  function verb.confirm(order, memo)
    return Bridge.converse(order.id, memo, steps(order, memo)) and result(order, memo) or nil
  end
  return verb
end

function Bridge.greeting(id)
  return function()
    Players[id]:DoBeginDiploWithHuman()
  end
end

function Bridge.diplo_event(name, id, first, second)
  return function()
    local event = FromUIDiploEventTypes["FROM_UI_DIPLO_EVENT_" .. name]
    Game.DoFromUIDiploEvent(event, id, first or 0, second or 0)
  end
end
