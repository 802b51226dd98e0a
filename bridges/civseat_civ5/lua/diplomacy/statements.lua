-- Friendship, denouncing, and what else I can say to a leader.
local Bridge = ...

function Bridge.peaceful_rival(id)
  local other = Bridge.other_player(id)
  Bridge.require(not Bridge.at_war(other), Bridge.reasons.at_war(Bridge.player_name(other)), "id")
  Bridge.require(other:GetTeam() ~= Bridge.team_id(), Bridge.player_name(other) .. " is on your team", "id")
  Bridge.require_no_visitor()
  return other
end

local function simple(event, check, result)
  return Bridge.talking({ offers = Bridge.offer_if(check), check = check }, function(order)
    return { Bridge.greeting(order.id), Bridge.diplo_event(event, order.id) }
  end, result)
end

Bridge.verbs.civ_friendship = simple("HUMAN_DISCUSSION_WORK_WITH_US", function(order)
  local other = Bridge.peaceful_rival(order.id)
  Bridge.require(not other:IsDoF(Bridge.my_id()), "you are declared friends already", "id")
  Bridge.require(not other:IsDoFMessageTooSoon(Bridge.my_id()), "friendship was discussed too lately", "id")
end, function(order)
  return { outcome = Bridge.me():IsDoF(order.id) and "accepted" or "declined" }
end)

Bridge.verbs.civ_denounce = simple("DENOUNCE", function(order)
  local name = Bridge.player_name(Bridge.peaceful_rival(order.id))
  Bridge.require(not Bridge.me():IsDenouncedPlayer(order.id), Bridge.reasons.denounced_already(name), "id")
end, function(order)
  return Bridge.me():IsDenouncedPlayer(order.id) and { denounced = Bridge.player_name(Players[order.id]) }
end)

local LATELY = "you have asked that already"

-- Each refuses, or returns the event's data if it has any.
local STATEMENTS = {
  dont_settle = function(other)
    Bridge.require(not other:IsDontSettleMessageTooSoon(Bridge.my_id()), LATELY, "event")
  end,
  stop_spying = function(other)
    Bridge.require(other:GetEspionageSpies()[1], "they have no spies", "event")
    Bridge.require(not other:IsStopSpyingMessageTooSoon(Bridge.my_id()), LATELY, "event")
  end,
  stop_spreading_religion = function(other)
    local harm = Bridge.me():GetNegativeReligiousConversionPoints(other:GetID())
    Bridge.require(harm > 0, "they have converted none of your cities", "event")
    Bridge.require(not other:IsAskedToStopConverting(Bridge.my_id()), LATELY, "event")
  end,
  stop_digging = function(other)
    local harm = Bridge.me():GetNegativeArchaeologyPoints(other:GetID())
    Bridge.require(harm > 0, "they have dug up none of your artifacts", "event")
    Bridge.require(not other:IsAskedToStopDigging(Bridge.my_id()), LATELY, "event")
  end,
  share_intrigue = function(other, third)
    local known = Bridge.me():HasRecentIntrigueAbout(other:GetID())
    Bridge.require(known, "your spies know of no plot against them", "event")
    local plotter, plot = Bridge.me():GetRecentIntrigueInfo(other:GetID())
    local reason = "the plot that your spies know of is by " .. Bridge.player_name(Players[plotter])
    Bridge.require(not third or third:GetID() == plotter, reason, "against")
    return { first = plotter, second = plot }
  end,
  joint_war = function(other, third)
    Bridge.require(third, "a joint war needs against, the civilization to attack", "against")
    local team = third:GetTeam()
    local free = Bridge.team():CanDeclareWar(team) and Teams[other:GetTeam()]:CanDeclareWar(team)
    Bridge.require(free, "both of you must be free to declare war on " .. Bridge.player_name(third),
      "against")
    return { name = "COOP_WAR_OFFER", first = third:GetID(), second = -1 }
  end,
}

local function check_event(order)
  local other = Bridge.peaceful_rival(order.id)
  local third = order.against and Bridge.other_player(order.against, false, "against")
  local memo = STATEMENTS[order.event](other, third)
  Bridge.require(memo or not third, order.event .. " concerns no third party", "against")
  memo = memo or {}
  memo.name = memo.name or "HUMAN_DISCUSSION_" .. order.event:upper()
  return memo
end

local function event_offers(args)
  Bridge.other_player(args.id)
  local orders = {}
  for event in Bridge.each(Bridge.declared.words.Statement) do
    orders[#orders + 1] = { event = event }
  end
  for third in Bridge.each(Bridge.acquaintances()) do
    orders[#orders + 1] = { event = "joint_war", against = third:GetID() }
  end
  return Bridge.legal("civ_event", args.id, orders)
end

Bridge.verbs.civ_event = Bridge.talking({ offers = event_offers, check = check_event }, function(order, memo)
  return { Bridge.greeting(order.id), Bridge.diplo_event(memo.name, order.id, memo.first, memo.second) }
end, function(_, memo)
  return { said = memo.said }
end)
