-- Ending the turn by the rules of the core's CvGame::update and updateMoves, and the rivals' turn.
local S = ...
local Game, Player, Unit, Network, UI = S.Game, S.Player, S.Unit, S.Network, S.UI

S.AI_FRAMES = 4

S.named("Victories", "VICTORY_", "TIME SPACE_RACE DOMINATION CULTURAL DIPLOMATIC")

table.insert(S.setups, 1, function(world)
  world.notifications, world.blocking = {}, -1
end)

local function any_unit(test)
  for _, unit in ipairs(S.me().units) do
    if test(unit) then
      return unit
    end
  end
end

local function holds_up(unit)
  return Unit.IsReadyToMove(unit) or unit.stalled == "blocks" and unit.moves > 0
end

local function blocker()
  for _, blocks in ipairs(S.blockers) do
    local name = blocks()
    if name then
      return (name:gsub("^ENDTURN_BLOCKING_", ""))
    end
  end
  local ready = any_unit(holds_up)
  return any_unit(Unit.IsPromotionReady) and "UNIT_PROMOTION"
    or ready and (S.missions.MISSION_SKIP.can(ready) and "UNITS" or "STACKED_UNITS")
end

-- Outside the world, so that a frame's passing is no change to it.
local blocking, next_blocking

function S.leader_up()
  local open = S.world.open
  return open.DiscussionDialog or open.DiploTrade or open.LeaderHeadRoot or S.world.leader_stuck
end

local function run(steps)
  for _, step in ipairs(steps) do
    step()
  end
end

-- world.ending is "sent", "received", and "moved" once the queued moves have been made.
function S.reopen_turn()
  if S.world.ending == "received" then
    S.world.ending = nil
  end
end

-- A forced end excuses one unit that is awake with moves left. Any other reopens the turn.
local function queued_moves(world)
  for _, unit in ipairs({ unpack(S.me().units) }) do
    S.go_on(unit)
    local awake = unit.moves > 0 and unit.activity == S.ActivityTypes.ACTIVITY_AWAKE and not unit.automated
    if awake and world.ending then
      world.ending, world.forced = world.forced and world.ending or nil, nil
    end
  end
  world.ending = world.ending and "moved"
end

local function update(world)
  for _, unit in ipairs(S.me().units) do
    unit.timer = unit.timer and unit.timer > 1 and unit.timer - 1 or nil
  end
  if world.ai_frames then
    world.ai_frames = world.ai_frames - 1
    if world.ai_frames <= 0 then
      world.ai_frames, world.turn, S.me().active = nil, world.turn + 1, true
      run(S.on_my_turn)
      S.look_around()
      S.Events.ActivePlayerTurnStart()
    end
  elseif world.ending == "received" and not any_unit(Unit.IsBusy) then
    queued_moves(world)
  elseif world.ending == "moved" and not any_unit(Unit.IsBusy) then
    world.ending, world.ai_frames, S.me().active = nil, S.AI_FRAMES, false
    S.Events.ActivePlayerTurnEnd()
    run(S.on_ai_turn)
  end
end

-- Time stands behind a leader and in a pause, and the blocker goes stale behind a popup too.
table.insert(S.on_frame, function()
  local world = S.world
  if not (S.leader_up() or world.paused or world.loading) then
    update(world)
    if not UI.IsPopupUp() then
      blocking, next_blocking = next_blocking, blocker()
    end
  end
end)

function Player:GetEndTurnBlockingType()
  return blocking and S.EndTurnBlockingTypes["ENDTURN_BLOCKING_" .. blocking] or -1
end
function Player:GetEndTurnBlockingNotificationIndex() return S.world.blocking end
function UI.CanEndTurn() return not (blocking or any_unit(Unit.IsBusy) or S.world.leader_stuck) end
function Network.HasSentNetTurnComplete() return S.world.ending ~= nil end

function Game.DoControl(control)
  local forced, turn = control == S.ControlTypes.CONTROL_FORCEENDTURN, S.world.turn
  assert(forced or control == S.ControlTypes.CONTROL_ENDTURN, "stand-in: no such control")
  local free = UI.CanEndTurn() or forced and (blocking or "UNITS") == "UNITS"
  if free and not (next(S.world.open) or UI.IsPopupUp()) then
    S.world.ending, S.world.forced = not S.silent and "sent" or nil, forced or S.world.forced
    S.later(function() -- the message names no turn
      if S.world.turn ~= turn then
        table.insert(S.violations, "an order to end turn " .. turn .. " ended the next")
      end
      S.world.ending = S.me().active and "received" or nil
    end)
  end
end

function Game.GetWinner() return S.world.winner or -1 end
function Game.GetVictory() return S.world.victory or -1 end
function Game.GetGameState()
  return S.GameplayGameStateTypes[S.world.state or S.world.winner and "GAMESTATE_OVER" or "GAMESTATE_ON"]
end
function S.Team:GetLeaderID() return self.id end

function Game.IsGameMultiPlayer() return S.world.multiplayer or false end
