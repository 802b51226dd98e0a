-- Popups, notifications, what blocks the end of a turn, and the rivals' turn.
local S = ...
local Game, Player, Network, UI = S.Game, S.Player, S.Network, S.UI

S.blockers = S.blockers or {} -- each returns the name of an ENDTURN_BLOCKING_ type, or nil
S.on_ai_turn = S.on_ai_turn or {}
S.on_my_turn = S.on_my_turn or {}
S.AI_FRAMES = 4

S.named("Victories", "VICTORY_", "TIME SPACE_RACE DOMINATION CULTURAL DIPLOMATIC")

table.insert(S.setups, 1, function(world)
  world.popups, world.notifications, world.blocking = {}, {}, -1
end)

-- Popups. A screen shows one at a time: the generic one drops the next, and the others queue it.
local SCREENS = {
  BUTTONPOPUP_CITY_CAPTURED = "GenericPopup",
  BUTTONPOPUP_RETURN_CIVILIAN = "GenericPopup",
  BUTTONPOPUP_ANNEX_CITY = "GenericPopup",
  BUTTONPOPUP_CONFIRMCOMMAND = "GenericPopup",
  BUTTONPOPUP_DECLAREWARMOVE = "DeclareWarPopup",
  BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD = "ChooseGoodyHutReward",
  BUTTONPOPUP_CHOOSE_ARCHAEOLOGY = "ChooseArchaeologyPopup",
  BUTTONPOPUP_FOUND_RELIGION = "ChooseReligionPopup",
  BUTTONPOPUP_TECH_AWARD = "TechAwardPopup",
  BUTTONPOPUP_GOODY_HUT_REWARD = "GoodyHutPopup",
  BUTTONPOPUP_LEAGUE_SPLASH = "LeagueSplash",
  BUTTONPOPUP_TEXT = "TextPopup",
}

function S.popup(name, info)
  local screen = SCREENS[name] or "TextPopup"
  info = info or {}
  info.Type = S.ButtonPopupTypes[name]
  S.world.popups[screen] = S.world.popups[screen] or {}
  if not (screen == "GenericPopup" and S.world.open[screen]) then
    table.insert(S.world.popups[screen], info)
    S.world.open[screen] = true
  end
  S.Events.SerialEventGameMessagePopup(info)
end

function S.close_screen(screen)
  local queue = S.world.popups[screen] or {}
  local info = table.remove(queue, 1)
  S.world.open[screen] = queue[1] and true or nil
  if info then
    S.Events.SerialEventGameMessagePopupProcessed(info.Type, 0)
  end
end

for _, screen in pairs(SCREENS) do
  S.screen(screen, function(globals)
    local in_closures = screen == "GenericPopup" or screen == "DeclareWarPopup"
    globals[in_closures and "HideWindow" or "OnClose"] = function()
      S.close_screen(screen)
    end
  end)
end

-- Ending the turn.
local function blocker()
  for _, blocks in ipairs(S.blockers) do
    local name = blocks()
    if name then
      return S.EndTurnBlockingTypes[name:find("^ENDTURN") and name or "ENDTURN_BLOCKING_" .. name]
    end
  end
  for _, unit in ipairs(S.me().units) do
    if unit.promotion_ready then
      return S.EndTurnBlockingTypes.ENDTURN_BLOCKING_UNIT_PROMOTION
    end
  end
  for _, unit in ipairs(S.me().units) do
    if S.Unit.IsReadyToMove(unit) then
      return S.EndTurnBlockingTypes.ENDTURN_BLOCKING_UNITS
    end
  end
  return -1
end

-- Outside the world, so that a frame's passing is no change to it.
local blocking, next_blocking = -1, -1

local function leader_up()
  local open = S.world.open
  return open.DiscussionDialog or open.DiploTrade or open.LeaderHeadRoot
end

local function run(steps)
  for _, step in ipairs(steps) do
    step()
  end
end

table.insert(S.on_frame, function()
  local world = S.world
  if world.ai_frames and not leader_up() then
    world.ai_frames = world.ai_frames - 1
    if world.ai_frames <= 0 then
      world.ai_frames, world.turn, S.me().active = nil, world.turn + 1, true
      run(S.on_my_turn)
      S.look_around()
      S.Events.ActivePlayerTurnStart()
    end
  end
  blocking, next_blocking = next_blocking, blocker()
end)

function Player:GetEndTurnBlockingType() return blocking end
function Player:GetEndTurnBlockingNotificationIndex() return S.world.blocking end
function UI.CanEndTurn() return blocking == -1 end
function Network.HasSentNetTurnComplete() return S.world.turn_sent or false end

-- The message names no turn: a second one would end whichever turn is open when it lands.
local function complete_turn()
  S.world.turn_sent = nil
  if S.me().active then
    S.me().active, S.world.ai_frames = false, S.AI_FRAMES
    S.Events.ActivePlayerTurnEnd()
    run(S.on_ai_turn)
  end
end

function Game.DoControl(control)
  local forced = control == S.ControlTypes.CONTROL_FORCEENDTURN
  assert(forced or control == S.ControlTypes.CONTROL_ENDTURN, "stand-in: no such control")
  local free = blocking == -1 or forced and blocking == S.EndTurnBlockingTypes.ENDTURN_BLOCKING_UNITS
  if free and not next(S.world.open) then
    S.world.turn_sent = not S.silent or nil
    S.later(complete_turn)
  end
end

function Game.GetWinner() return S.world.winner or -1 end
function Game.GetVictory() return S.world.victory or -1 end
function Game.GetGameState()
  return S.GameplayGameStateTypes[S.world.state or S.world.winner and "GAMESTATE_OVER" or "GAMESTATE_ON"]
end
function S.Team:GetLeaderID() return self.id end

function Game.IsGameMultiPlayer() return S.world.multiplayer or false end
