-- Whose turn it is, and ending mine.
local Seat = ...

function Seat.facts.clock()
  return { turn = Game.GetGameTurn(), my_turn = Seat.me():IsTurnActive() }
end
