-- The three leader screens, and what a leader says on them.
local S = ...
local UI, Player = S.UI, S.Player

function S.show_leader(name)
  local open = S.world.open
  open.DiscussionDialog, open.DiploTrade, open.LeaderHeadRoot = nil, nil, nil
  if name then
    open[name] = true
  else
    S.world.talk = nil
  end
end

-- The leader speaks at once. A screen that I opened lies over the root screen, and returns to it.
function S.speak(id, state, text, buttons, third)
  local root = state == "DEFAULT_ROOT" or state == "WAR_DECLARED_BY_HUMAN"
  local trade = state:find("^TRADE") or state == "HUMAN_DEMAND"
  buttons = state == "DISCUSS_HUMAN_INVOKED" and { "Shall we be friends?" } or buttons or {}
  local over_root = root or (S.world.talk or {}).over_root
  S.world.talk = { id = id, state = state, text = text, buttons = buttons, over_root = over_root }
  S.show_leader(root and "LeaderHeadRoot" or trade and "DiploTrade" or "DiscussionDialog")
  S.Events.AILeaderMessage(id, S.DiploUIStateTypes["DIPLO_UI_STATE_" .. state], text, 0, third or -1)
end

-- A rival comes with a deal. lay(deal) fills the table; state is MAKES_OFFER unless given.
function S.offer(id, lay, state)
  local deal = S.world.scratch
  S.Deal.ClearItems(deal)
  deal.from, deal.to, deal.demanding = id, S.ME, state == "MAKES_DEMAND" and id or -1
  lay(deal)
  S.speak(id, "TRADE_AI_" .. (state or "MAKES_OFFER"), "What do you say?")
end

-- Opening a screen takes a frame, and is no order.
local function soon(...)
  S.world.next_speech = { ... }
end

table.insert(S.on_frame, function()
  local speech = S.world.next_speech
  if speech then
    S.world.next_speech = nil
    S.speak(unpack(speech))
  end
end)

function UI.RequestLeaveLeader() S.world.leader_stuck = nil end
function Player:DoBeginDiploWithHuman() soon(self.id, "DEFAULT_ROOT", "Greetings.") end
function UI.OnHumanOpenedTradeScreen(id) soon(id, "TRADE", "Make your offer.") end
function UI.OnHumanDemand(id) soon(id, "HUMAN_DEMAND", "What do you want?") end

function Player:DoTradeScreenOpened()
  local deal = S.world.scratch
  if S.world.teams[S.ME].wars[self.id] then
    S.Deal.ClearItems(deal)
    deal.from, deal.to = S.ME, self.id
    S.Deal.AddPeaceTreaty(deal, self.id, 10)
    S.Deal.AddPeaceTreaty(deal, S.ME, 10)
    for _, id in ipairs(S.world.order) do
      if S.world.players[id].ally == self.id then
        S.Deal.AddThirdPartyPeace(deal, S.ME, id, 10)
      end
    end
  end
end

local control = S.control

local function speech()
  return control(function() return S.world.talk.text end)
end

local function back()
  S.show_leader(S.world.talk.over_root and "LeaderHeadRoot" or nil)
end

S.screen("LeaderHeadRoot", function(globals)
  globals.Controls = { LeaderSpeech = speech() }
  function globals.OnReturn() S.show_leader(nil) end
end)

S.screen("DiscussionDialog", function(globals)
  local title = control(function() return S.world.players[S.world.talk.id].name end)
  globals.Controls = { LeaderSpeech = speech(), TitleText = title }
  for number = 1, 8 do
    local button = control(function() return S.world.talk.buttons[number] end)
    globals.Controls["Button" .. number], globals.Controls["Button" .. number .. "Label"] = button, button
    globals["OnButton" .. number] = function()
      local talk = S.world.talk
      local id = talk.id
      if talk.state == "CONFRONT_YOU_KILLED_MY_SPY" and number > 2 then
        talk.confirming = number == 3 and "DenounceConfirm" or "WarConfirm"
        return
      end
      S.call = { "a reply to" }
      S.later(function()
        S.world.players[id].answered = number
        S.speak(id, "BLANK_DISCUSSION", "So be it.")
      end)
    end
  end
  for panel, yes in pairs({ DenounceConfirm = "OnDenonceConfirmYes", WarConfirm = "OnWarConfirmYes" }) do
    globals.Controls[panel] = control(function() return S.world.talk.confirming == panel or nil end)
    globals[yes] = function()
      local event = panel == "WarConfirm" and "HUMAN_DECLARES_WAR" or "DENOUNCE"
      S.world.talk.confirming = nil
      S.Game.DoFromUIDiploEvent(S.FromUIDiploEventTypes["FROM_UI_DIPLO_EVENT_" .. event], S.world.talk.id)
    end
  end
  globals.OnBack = back
end)

S.screen("DiploTrade", function(globals)
  globals.Controls = { DiscussionText = speech() }
  globals.OnPropose = UI.DoProposeDeal
  function globals.OnBack()
    local talk = S.world.talk
    S.Deal.ClearItems(S.world.scratch)
    if talk.state == "TRADE_AI_MAKES_DEMAND" then -- the screen stays until the leader has replied
      return S.later(function() S.speak(talk.id, "BLANK_DISCUSSION_MEAN_HUMAN", "You will regret it.") end)
    end
    back()
  end
end)
