-- The players, and what the seat may know of them.
local Bridge = ...

-- Every living player, barbarians included.
function Bridge.players()
  local alive = {}
  for id = 0, GameDefines.MAX_PLAYERS - 1 do
    if Players[id] and Players[id]:IsAlive() then
      alive[#alive + 1] = Players[id]
    end
  end
  return alive
end

function Bridge.met(player)
  local team = player:GetTeam()
  return team == Bridge.team_id() or player:IsBarbarian() or Bridge.team():IsHasMet(team)
end

function Bridge.at_war(player)
  return player:GetTeam() ~= Bridge.team_id() and Bridge.team():IsAtWar(player:GetTeam())
end

-- Of a unit or a city.
function Bridge.hostile(thing)
  return Bridge.at_war(Players[thing:GetOwner()])
end

function Bridge.player_name(player)
  if not Bridge.met(player) then
    return "an unmet player"
  end
  return player:IsBarbarian() and "Barbarians" or Bridge.text(player:GetCivilizationShortDescription())
end

function Bridge.name_if_met(player)
  return Bridge.met(player) and Bridge.player_name(player) or nil
end

function Bridge.majors(with_fallen)
  local majors = {}
  for id = 0, GameDefines.MAX_MAJOR_CIVS - 1 do
    local player = Players[id]
    if player and (player:IsAlive() or with_fallen and player:IsEverAlive()) then
      majors[#majors + 1] = player
    end
  end
  return majors
end

function Bridge.acquaintances()
  return Bridge.map(Bridge.players(), function(player)
    return player:GetID() ~= Bridge.my_id() and not player:IsBarbarian() and Bridge.met(player) and player
      or nil
  end)
end

function Bridge.civ_row(player)
  local minor = player:IsMinorCiv()
  return {
    id = player:GetID(), name = Bridge.player_name(player), minor = minor,
    score = not minor and player:GetScore(false, false) or nil, at_war = Bridge.at_war(player) or nil,
  }
end

function Bridge.facts.civs()
  return Bridge.map(Bridge.acquaintances(), Bridge.civ_row)
end
