-- Declaring war, on a rival or on a city-state.
local Seat = ...

-- The offers of a verb that needs no more than an id.
function Seat.offer_if(check, minor)
  return function(args)
    Seat.other_player(args.id, minor)
    return Seat.passes(check, { id = args.id }) and { { id = args.id } } or {}
  end
end

function Seat.peace_from(player)
  local locked = Seat.at_war(player) and Seat.team():GetNumTurnsLockedIntoWar(player:GetTeam()) or 0
  return locked > 0 and Game.GetGameTurn() + locked or nil
end

function Seat.war_verb(minor)
  local function check(order)
    local other = Seat.other_player(order.id, minor)
    local name, team = Seat.player_name(other), other:GetTeam()
    Seat.require(not Seat.at_war(other), "you are at war with " .. name .. " already", "id")
    Seat.require(not Seat.team():IsForcePeace(team), "a peace treaty forbids war on " .. name, "id")
    Seat.require(Seat.team():CanDeclareWar(team), "this game's rules forbid war on " .. name, "id")
    Seat.require_no_visitor()
    local enemies = {}
    for player in Seat.each(Seat.players()) do
      enemies["p" .. player:GetID()] = Seat.at_war(player) or nil
    end
    return { enemies = enemies }
  end

  local function declare(order)
    Network.SendChangeWar(Players[order.id]:GetTeam(), true)
  end

  local function declared(order, memo)
    local enemies = Seat.map(Seat.acquaintances(), function(player)
      local new = Seat.at_war(player) and not memo.enemies["p" .. player:GetID()]
      return new and Seat.player_name(player) or nil
    end)
    local other = Players[order.id]
    return Seat.at_war(other) and { enemies = enemies, peace_from = Seat.peace_from(other) } or nil
  end

  local verb = { offers = Seat.offer_if(check, minor), check = check, send = declare, confirm = declared }
  if not minor then
    -- The leader is told only of a war that has begun.
    function verb.confirm(order, memo)
      local steps = { Seat.diplo_event("HUMAN_DECLARES_WAR", order.id) }
      local begun = Seat.at_war(Players[order.id])
      return begun and Seat.converse(order.id, memo, steps) and declared(order, memo) or nil
    end
  end
  return verb
end

Seat.verbs.civ_declare_war = Seat.war_verb(false)
