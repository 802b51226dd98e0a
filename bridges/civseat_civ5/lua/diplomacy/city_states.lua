-- What the seat can do for a city-state, or to it.
local Seat = ...

local function minor_of(args)
  return Seat.other_player(args.id, true)
end

local function influence(minor)
  return minor:GetMinorCivFriendshipWithMajor(Seat.my_id())
end

local function favor(minor)
  local me, points = Seat.my_id(), influence(minor)
  local status = Seat.at_war(minor) and "war"
    or minor:IsAllies(me) and "ally"
    or minor:IsFriends(me) and "friend"
    or points < GameDefines.FRIENDSHIP_THRESHOLD_NEUTRAL and "angry"
    or "neutral"
  return { influence = points, status = status, pledged = minor:IsProtectedByMajor(me) }
end

local function at_peace(minor)
  Seat.require(not Seat.at_war(minor), "you are at war with " .. Seat.player_name(minor))
end

-- Each step gets the city-state first. options lists the calls worth checking.
local function define(name, steps)
  local function check(order)
    local minor = minor_of(order)
    local memo = steps.check(minor, order) or {}
    memo.influence, memo.gold = influence(minor), Seat.me():GetGold()
    return memo
  end
  Seat.verbs["city_state_" .. name] = {
    offers = function(args)
      local minor = minor_of(args)
      return Seat.legal("city_state_" .. name, args.id, steps.options and steps.options(minor) or { {} })
    end,
    check = check,
    send = steps.send,
    confirm = function(order, memo)
      return steps.confirm(Players[order.id], order, memo) or nil
    end,
  }
end

local function gift_sizes()
  local defines = GameDefines
  return { defines.MINOR_GOLD_GIFT_SMALL, defines.MINOR_GOLD_GIFT_MEDIUM, defines.MINOR_GOLD_GIFT_LARGE }
end

define("gift_gold", {
  options = function(minor)
    return Seat.map(gift_sizes(), function(amount)
      return { amount = amount, influence = minor:GetFriendshipFromGoldGift(Seat.my_id(), amount) }
    end)
  end,
  check = function(minor, order)
    local sizes, amount = gift_sizes(), order.amount
    at_peace(minor)
    local usual = amount == sizes[1] or amount == sizes[2] or amount == sizes[3]
    Seat.require(usual, ("a gift is %d, %d or %d gold"):format(unpack(sizes)), "amount")
    Seat.afford("the gift", amount, "gold", Seat.me():GetGold(), "amount")
  end,
  send = function(order)
    Game.DoMinorGoldGift(order.id, order.amount)
  end,
  confirm = function(minor, _, memo)
    return influence(minor) > memo.influence and favor(minor)
  end,
})

define("gift_unit", {
  options = function()
    return Seat.map(Seat.my_units(), function(unit)
      return { unit = unit:GetID() }
    end)
  end,
  check = function(minor, order)
    local unit = Seat.own_unit(order.unit, "unit")
    at_peace(minor)
    local turns = minor:GetIncomingUnitCountdown(Seat.my_id())
    Seat.require(turns < 0, "your last gift is still " .. turns .. " turns away")
    Seat.require(unit:CanDistanceGift(order.id), "it takes only fighting units, and no scouts", "unit")
  end,
  send = function(order)
    Network.SendGiftUnit(order.id, order.unit)
  end,
  confirm = function(minor, order)
    return not Seat.find_unit(order.unit) and favor(minor)
  end,
})

define("gift_improvement", {
  options = function(minor)
    local capital, cost = minor:GetCapitalCity(), minor:GetGiftTileImprovementCost(Seat.my_id())
    local near = capital and minor:IsAllies(Seat.my_id()) and Seat.plots_within(capital:Plot(), 5)
    return Seat.map(near or {}, function(plot)
      return plot:GetOwner() == minor:GetID() and { x = plot:GetX(), y = plot:GetY(), cost = cost } or nil
    end)
  end,
  check = function(minor, order)
    local plot, me = Seat.plot(order.x, order.y), Seat.my_id()
    local cost = minor:GetGiftTileImprovementCost(me)
    at_peace(minor)
    Seat.require(minor:IsAllies(me), "only its ally can give it an improvement")
    Seat.afford("the improvement", cost, "gold", Seat.me():GetGold())
    -- The core's own test also finds resources that the seat has not discovered.
    local known = Seat.visible(plot) and plot:GetResourceType(Seat.team_id()) ~= -1
    local lacking = known and minor:CanMajorGiftTileImprovementAtPlot(me, order.x, order.y)
    Seat.require(lacking, "you see no unimproved luxury or strategic resource of its there", "x")
    return { cost = cost, before = plot:GetImprovementType() }
  end,
  send = function(order)
    Game.DoMinorGiftTileImprovement(Seat.my_id(), order.id, order.x, order.y)
  end,
  confirm = function(_, order, memo)
    local made = Map.GetPlot(order.x, order.y):GetImprovementType()
    local done = made ~= -1 and (made ~= memo.before or Seat.me():GetGold() <= memo.gold - memo.cost)
    return done and { improvement = Seat.name(GameInfo.Improvements[made]), cost = memo.cost }
  end,
})

local function pledging(name, pledged, check)
  define(name, {
    check = check,
    send = function(order)
      Game.DoMinorPledgeProtection(Seat.my_id(), order.id, pledged)
    end,
    confirm = function(minor)
      return minor:IsProtectedByMajor(Seat.my_id()) == pledged and favor(minor)
    end,
  })
end

pledging("pledge", true, function(minor)
  at_peace(minor)
  Seat.require(not minor:IsProtectedByMajor(Seat.my_id()), "you have already pledged to protect it")
  local rule = "a pledge needs %d influence (you have %d), and 20 turns since you last broke one"
  local least = GameDefines.FRIENDSHIP_THRESHOLD_CAN_PLEDGE_TO_PROTECT
  Seat.require(minor:CanMajorStartProtection(Seat.my_id()), rule:format(least, influence(minor)))
end)

pledging("revoke_pledge", false, function(minor)
  local me = Seat.my_id()
  Seat.require(minor:IsProtectedByMajor(me), "you have not pledged to protect it")
  local free = minor:GetTurnLastPledgedProtectionByMajor(me) + 10
  Seat.require(minor:CanMajorWithdrawProtection(me), "a pledge binds for 10 turns, until turn " .. free)
end)

local UNAFRAID = "it is not afraid enough of you: "

define("bully_gold", {
  options = function(minor)
    return { { gold = minor:GetMinorCivBullyGoldAmount(Seat.my_id()) } }
  end,
  check = function(minor)
    local me = Seat.my_id()
    at_peace(minor)
    Seat.require(minor:CanMajorBullyGold(me), UNAFRAID .. Seat.text(minor:GetMajorBullyGoldDetails(me)))
    return { tribute = minor:GetMinorCivBullyGoldAmount(me) }
  end,
  send = function(order)
    Game.DoMinorBullyGold(Seat.my_id(), order.id)
  end,
  confirm = function(minor, _, memo)
    local reply = favor(minor)
    reply.gold = memo.tribute
    return reply.influence < memo.influence and Seat.me():GetGold() > memo.gold and reply
  end,
})

define("bully_unit", {
  check = function(minor)
    local me = Seat.my_id()
    at_peace(minor)
    Seat.require(minor:CanMajorBullyUnit(me), UNAFRAID .. Seat.text(minor:GetMajorBullyUnitDetails(me)))
    return { roll = Seat.roll_call(GameInfoTypes.UNIT_WORKER) }
  end,
  send = function(order)
    Game.DoMinorBullyUnit(Seat.my_id(), order.id)
  end,
  confirm = function(minor, _, memo)
    local reply = favor(minor)
    reply.unit = Seat.new_unit(memo.roll)
    return reply.unit and reply.influence < memo.influence and reply
  end,
})

define("make_peace", {
  check = function(minor)
    local team = Seat.team_id()
    Seat.require(Seat.at_war(minor), "you are not at war with " .. Seat.player_name(minor))
    local fixed = minor:IsMinorPermanentWar(team) or not Seat.team():CanChangeWarPeace(minor:GetTeam())
    Seat.require(not fixed, "this war is permanent")
    Seat.require(not minor:IsPeaceBlocked(team), "its ally is still at war with you")
    local locked = Seat.team():GetNumTurnsLockedIntoWar(minor:GetTeam())
    Seat.require(locked <= 0, "you are bound to this war for " .. locked .. " more turns")
  end,
  send = function(order)
    Network.SendChangeWar(Players[order.id]:GetTeam(), false)
  end,
  confirm = function(minor)
    return not Seat.at_war(minor) and favor(minor)
  end,
})

Seat.verbs.city_state_declare_war = Seat.war_verb(true)

Seat.favor = favor
