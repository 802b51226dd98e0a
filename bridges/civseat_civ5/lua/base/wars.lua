-- Declaring war, on a rival or on a city-state.
local Bridge = ...

-- The offers of a verb that needs no more than an id.
function Bridge.offer_if(check, minor)
  return function(args)
    Bridge.other_player(args.id, minor)
    return Bridge.passes(check, { id = args.id }) and { { id = args.id } } or {}
  end
end

function Bridge.peace_from(player)
  local locked = Bridge.at_war(player) and Bridge.team():GetNumTurnsLockedIntoWar(player:GetTeam()) or 0
  return locked > 0 and Game.GetGameTurn() + locked or nil
end

function Bridge.war_verb(minor)
  local function check(order)
    local other = Bridge.other_player(order.id, minor)
    local name, team = Bridge.player_name(other), other:GetTeam()
    Bridge.require(not Bridge.at_war(other), Bridge.reasons.at_war(name), "id")
    Bridge.require(not Bridge.team():IsForcePeace(team), "a peace treaty forbids war on " .. name, "id")
    Bridge.require(Bridge.team():CanDeclareWar(team), "this game's rules forbid war on " .. name, "id")
    Bridge.require_no_visitor()
    local enemies = {}
    for player in Bridge.each(Bridge.players()) do
      enemies["p" .. player:GetID()] = Bridge.at_war(player) or nil
    end
    return { enemies = enemies }
  end

  local function declare(order)
    Network.SendChangeWar(Players[order.id]:GetTeam(), true)
  end

  local function declared(order, memo)
    local enemies = Bridge.map(Bridge.acquaintances(), function(player)
      local new = Bridge.at_war(player) and not memo.enemies["p" .. player:GetID()]
      return new and Bridge.player_name(player) or nil
    end)
    local other = Players[order.id]
    return Bridge.at_war(other) and { enemies = enemies, peace_from = Bridge.peace_from(other) } or nil
  end

  local verb = { offers = Bridge.offer_if(check, minor), check = check, send = declare, confirm = declared }
  if not minor then
    -- The leader is told only of a war that has begun.
    function verb.confirm(order, memo)
      local steps = { Bridge.diplo_event("HUMAN_DECLARES_WAR", order.id) }
      local begun = Bridge.at_war(Players[order.id])
      return begun and Bridge.converse(order.id, memo, steps) and declared(order, memo) or nil
    end
  end
  return verb
end

Bridge.verbs.civ_declare_war = Bridge.war_verb(false)
