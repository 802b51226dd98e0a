-- The players, and what the seat may know of them.
local Seat = ...

-- Every living player, barbarians included.
function Seat.players()
  local alive = {}
  for id = 0, GameDefines.MAX_PLAYERS - 1 do
    if Players[id] and Players[id]:IsAlive() then
      alive[#alive + 1] = Players[id]
    end
  end
  return alive
end

function Seat.met(player)
  local team = player:GetTeam()
  return team == Seat.team_id() or player:IsBarbarian() or Seat.team():IsHasMet(team)
end

function Seat.at_war(player)
  return player:GetTeam() ~= Seat.team_id() and Seat.team():IsAtWar(player:GetTeam())
end

-- Of a unit or a city.
function Seat.hostile(thing)
  return Seat.at_war(Players[thing:GetOwner()])
end

function Seat.player_name(player)
  if not Seat.met(player) then
    return "an unmet player"
  end
  return player:IsBarbarian() and "Barbarians" or Seat.text(player:GetCivilizationShortDescription())
end

function Seat.name_if_met(player)
  return Seat.met(player) and Seat.player_name(player) or nil
end

function Seat.majors(with_fallen)
  local majors = {}
  for id = 0, GameDefines.MAX_MAJOR_CIVS - 1 do
    local player = Players[id]
    if player and (player:IsAlive() or with_fallen and player:IsEverAlive()) then
      majors[#majors + 1] = player
    end
  end
  return majors
end

function Seat.acquaintances()
  return Seat.map(Seat.players(), function(player)
    return player:GetID() ~= Seat.my_id() and not player:IsBarbarian() and Seat.met(player) and player or nil
  end)
end

function Seat.civ_row(player)
  local minor = player:IsMinorCiv()
  return {
    id = player:GetID(), name = Seat.player_name(player), minor = minor,
    score = not minor and player:GetScore(false, false) or nil, at_war = Seat.at_war(player) or nil,
  }
end

function Seat.facts.civs()
  return Seat.map(Seat.acquaintances(), Seat.civ_row)
end
