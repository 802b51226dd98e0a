-- Friendship, denouncing, and what else I can say to a leader.
local Seat = ...

function Seat.peaceful_rival(id)
  local other = Seat.other_player(id)
  Seat.require(not Seat.at_war(other), "you are at war with " .. Seat.player_name(other), "id")
  Seat.require(other:GetTeam() ~= Seat.team_id(), Seat.player_name(other) .. " is on your team", "id")
  Seat.require_no_visitor()
  return other
end

local function simple(event, check, result)
  return Seat.talking({ offers = Seat.offer_if(check), check = check }, function(order)
    return { Seat.greeting(order.id), Seat.diplo_event(event, order.id) }
  end, result)
end

Seat.verbs.civ_friendship = simple("HUMAN_DISCUSSION_WORK_WITH_US", function(order)
  local other = Seat.peaceful_rival(order.id)
  Seat.require(not other:IsDoF(Seat.my_id()), "you are declared friends already", "id")
  Seat.require(not other:IsDoFMessageTooSoon(Seat.my_id()), "friendship was discussed too lately", "id")
end, function(order)
  return { outcome = Seat.me():IsDoF(order.id) and "accepted" or "declined" }
end)

Seat.verbs.civ_denounce = simple("DENOUNCE", function(order)
  local name = Seat.player_name(Seat.peaceful_rival(order.id))
  Seat.require(not Seat.me():IsDenouncedPlayer(order.id), "you have denounced " .. name .. " already", "id")
end, function(order)
  return Seat.me():IsDenouncedPlayer(order.id) and { denounced = Seat.player_name(Players[order.id]) }
end)

local LATELY = "you have asked that already"

-- Each refuses, or returns the event's data if it has any.
local STATEMENTS = {
  dont_settle = function(other)
    Seat.require(not other:IsDontSettleMessageTooSoon(Seat.my_id()), LATELY, "event")
  end,
  stop_spying = function(other)
    Seat.require(not other:IsStopSpyingMessageTooSoon(Seat.my_id()), LATELY, "event")
  end,
  stop_spreading_religion = function(other)
    local harm = Seat.me():GetNegativeReligiousConversionPoints(other:GetID())
    Seat.require(harm > 0, "they have converted none of your cities", "event")
    Seat.require(not other:IsAskedToStopConverting(Seat.my_id()), LATELY, "event")
  end,
  stop_digging = function(other)
    local harm = Seat.me():GetNegativeArchaeologyPoints(other:GetID())
    Seat.require(harm > 0, "they have dug up none of your artifacts", "event")
    Seat.require(not other:IsAskedToStopDigging(Seat.my_id()), LATELY, "event")
  end,
  share_intrigue = function(other, third)
    local known = Seat.me():HasRecentIntrigueAbout(other:GetID())
    Seat.require(known, "your spies know of no plot against them", "event")
    local plotter, plot = Seat.me():GetRecentIntrigueInfo(other:GetID())
    local reason = "the plot that your spies know of is by " .. Seat.player_name(Players[plotter])
    Seat.require(not third or third:GetID() == plotter, reason, "against")
    return { first = plotter, second = plot }
  end,
  joint_war = function(other, third)
    Seat.require(third, "a joint war needs against, the civilization to attack", "against")
    local team = third:GetTeam()
    local free = Seat.team():CanDeclareWar(team) and Teams[other:GetTeam()]:CanDeclareWar(team)
    Seat.require(free, "both of you must be free to declare war on " .. Seat.player_name(third), "against")
    return { name = "COOP_WAR_OFFER", first = third:GetID(), second = -1 }
  end,
}

local function check_event(order)
  local other = Seat.peaceful_rival(order.id)
  local third = order.against and Seat.other_player(order.against, false, "against")
  local memo = STATEMENTS[order.event](other, third)
  Seat.require(memo or not third, order.event .. " concerns no third party", "against")
  memo = memo or {}
  memo.name = memo.name or "HUMAN_DISCUSSION_" .. order.event:upper()
  return memo
end

local function event_offers(args)
  Seat.other_player(args.id)
  local orders = {}
  for event in Seat.each(Seat.declared.words.Statement) do
    orders[#orders + 1] = { event = event }
  end
  for third in Seat.each(Seat.acquaintances()) do
    orders[#orders + 1] = { event = "joint_war", against = third:GetID() }
  end
  return Seat.legal("civ_event", args.id, orders)
end

Seat.verbs.civ_event = Seat.talking({ offers = event_offers, check = check_event }, function(order, memo)
  return { Seat.greeting(order.id), Seat.diplo_event(memo.name, order.id, memo.first, memo.second) }
end, function(_, memo)
  return { said = memo.said }
end)
