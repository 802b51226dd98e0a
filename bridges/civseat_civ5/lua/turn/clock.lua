-- Whose turn it is, and whether the game is over.
local Bridge = ...

local function game_over()
  local winner = Game.GetWinner()
  if winner ~= -1 and Game.GetGameState() ~= GameplayGameStateTypes.GAMESTATE_EXTENDED then
    local victory = GameInfo.Victories[Game.GetVictory()]
    return {
      won = winner == Bridge.team_id(),
      winner = Bridge.player_name(Players[Teams[winner]:GetLeaderID()]),
      how = victory and Bridge.name(victory) or "victory",
    }
  elseif not Bridge.me():IsAlive() then
    return { won = false, how = "eliminated" }
  elseif Game.GetGameState() == GameplayGameStateTypes.GAMESTATE_OVER then
    return { won = false, how = "the game ended without a winner" }
  end
end

function Bridge.facts.clock()
  local over = game_over()
  local mine = not over and Bridge.me():IsTurnActive() and not Network.HasSentNetTurnComplete()
  return { turn = Game.GetGameTurn(), my_turn = mine, game_over = over }
end
