-- What the seat can do for a city-state, or to it.
local Bridge = ...

local function minor_of(args)
  return Bridge.other_player(args.id, true)
end

local function influence(minor)
  return minor:GetMinorCivFriendshipWithMajor(Bridge.my_id())
end

local function favor(minor)
  local me, points = Bridge.my_id(), influence(minor)
  local status = Bridge.at_war(minor) and "war"
    or minor:IsAllies(me) and "ally"
    or minor:IsFriends(me) and "friend"
    or points < GameDefines.FRIENDSHIP_THRESHOLD_NEUTRAL and "angry"
    or "neutral"
  return { influence = points, status = status, pledged = minor:IsProtectedByMajor(me) }
end

local function at_peace(minor)
  Bridge.require(not Bridge.at_war(minor), Bridge.reasons.at_war(Bridge.player_name(minor)), "id")
end

-- Each step gets the city-state first. options lists the calls worth checking.
local function define(name, steps)
  local function check(order)
    local minor = minor_of(order)
    local memo = steps.check(minor, order) or {}
    memo.influence, memo.gold = influence(minor), Bridge.me():GetGold()
    return memo
  end
  Bridge.verbs["city_state_" .. name] = {
    offers = function(args)
      local minor = minor_of(args)
      return Bridge.legal("city_state_" .. name, args.id, steps.options and steps.options(minor) or { {} })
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
    return Bridge.map(gift_sizes(), function(amount)
      return { amount = amount, influence = minor:GetFriendshipFromGoldGift(Bridge.my_id(), amount) }
    end)
  end,
  check = function(minor, order)
    local sizes, amount = gift_sizes(), order.amount
    at_peace(minor)
    table.sort(sizes, function(one, other)
      local lead = math.abs(other - amount) - math.abs(one - amount)
      return lead > 0 or lead == 0 and one < other
    end)
    if amount ~= sizes[1] then
      local blanks = { name = "amount", got = amount, nearest = sizes[1] }
      Bridge.refuse("not_on_offer", blanks, { arg = "amount", choices = sizes })
    end
    Bridge.afford("the gift", amount, "gold", Bridge.me():GetGold(), "amount")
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
    return Bridge.map(Bridge.my_units(), function(unit)
      return { unit = unit:GetID() }
    end)
  end,
  check = function(minor, order)
    local unit = Bridge.own_unit(order.unit, "unit")
    at_peace(minor)
    local turns = minor:GetIncomingUnitCountdown(Bridge.my_id())
    Bridge.require(turns < 0, "your last gift is still " .. turns .. " turns away")
    Bridge.require(unit:CanDistanceGift(order.id), "it takes only fighting units, and no scouts", "unit")
  end,
  send = function(order)
    Network.SendGiftUnit(order.id, order.unit)
  end,
  confirm = function(minor, order)
    return not Bridge.find_unit(order.unit) and favor(minor)
  end,
})

define("gift_improvement", {
  options = function(minor)
    local capital, cost = minor:GetCapitalCity(), minor:GetGiftTileImprovementCost(Bridge.my_id())
    local near = capital and minor:IsAllies(Bridge.my_id()) and Bridge.plots_within(capital:Plot(), 5)
    return Bridge.map(near or {}, function(plot)
      return plot:GetOwner() == minor:GetID() and { x = plot:GetX(), y = plot:GetY(), cost = cost } or nil
    end)
  end,
  check = function(minor, order)
    local plot, me = Bridge.plot(order.x, order.y), Bridge.my_id()
    local cost = minor:GetGiftTileImprovementCost(me)
    at_peace(minor)
    Bridge.require(minor:IsAllies(me), "only its ally can give it an improvement")
    Bridge.afford("the improvement", cost, "gold", Bridge.me():GetGold())
    -- The core's own test also finds resources that the seat has not discovered.
    local known = Bridge.visible(plot) and plot:GetResourceType(Bridge.team_id()) ~= -1
    local lacking = known and minor:CanMajorGiftTileImprovementAtPlot(me, order.x, order.y)
    Bridge.require(lacking, "you see no unimproved luxury or strategic resource of its there", "x")
    return { cost = cost, before = plot:GetImprovementType() }
  end,
  send = function(order)
    Game.DoMinorGiftTileImprovement(Bridge.my_id(), order.id, order.x, order.y)
  end,
  confirm = function(_, order, memo)
    local made = Map.GetPlot(order.x, order.y):GetImprovementType()
    local done = made ~= -1 and (made ~= memo.before or Bridge.me():GetGold() <= memo.gold - memo.cost)
    return done and { improvement = Bridge.name(GameInfo.Improvements[made]), cost = memo.cost }
  end,
})

local function pledging(name, pledged, check)
  define(name, {
    check = check,
    send = function(order)
      Game.DoMinorPledgeProtection(Bridge.my_id(), order.id, pledged)
    end,
    confirm = function(minor)
      return minor:IsProtectedByMajor(Bridge.my_id()) == pledged and favor(minor)
    end,
  })
end

pledging("pledge", true, function(minor)
  at_peace(minor)
  local again = Bridge.reasons.pledged_already(Bridge.player_name(minor))
  Bridge.require(not minor:IsProtectedByMajor(Bridge.my_id()), again, "id")
  local rule = "a pledge needs %d influence (you have %d), and 20 turns since you last broke one"
  local least = GameDefines.FRIENDSHIP_THRESHOLD_CAN_PLEDGE_TO_PROTECT
  Bridge.require(minor:CanMajorStartProtection(Bridge.my_id()), rule:format(least, influence(minor)))
end)

pledging("revoke_pledge", false, function(minor)
  local me = Bridge.my_id()
  Bridge.require(minor:IsProtectedByMajor(me), Bridge.reasons.not_pledged(Bridge.player_name(minor)), "id")
  local turns = minor:GetTurnLastPledgedProtectionByMajor(me) + 10 - Game.GetGameTurn()
  Bridge.require(minor:CanMajorWithdrawProtection(me), Bridge.reasons.pledge_binds(turns), "id")
end)

local function require_fear(minor, afraid, details)
  local reason = Bridge.reasons.unafraid(Bridge.player_name(minor))
  Bridge.require(afraid, reason .. ". " .. Bridge.text(details), "id")
end

define("bully_gold", {
  options = function(minor)
    return { { gold = minor:GetMinorCivBullyGoldAmount(Bridge.my_id()) } }
  end,
  check = function(minor)
    local me = Bridge.my_id()
    at_peace(minor)
    require_fear(minor, minor:CanMajorBullyGold(me), minor:GetMajorBullyGoldDetails(me))
    return { tribute = minor:GetMinorCivBullyGoldAmount(me) }
  end,
  send = function(order)
    Game.DoMinorBullyGold(Bridge.my_id(), order.id)
  end,
  confirm = function(minor, _, memo)
    local reply = favor(minor)
    reply.gold = memo.tribute
    return reply.influence < memo.influence and Bridge.me():GetGold() > memo.gold and reply
  end,
})

define("bully_unit", {
  check = function(minor)
    local me = Bridge.my_id()
    at_peace(minor)
    require_fear(minor, minor:CanMajorBullyUnit(me), minor:GetMajorBullyUnitDetails(me))
    return { roll = Bridge.roll_call(GameInfoTypes.UNIT_WORKER) }
  end,
  send = function(order)
    Game.DoMinorBullyUnit(Bridge.my_id(), order.id)
  end,
  confirm = function(minor, _, memo)
    local reply = favor(minor)
    reply.unit = Bridge.new_unit(memo.roll)
    return reply.unit and reply.influence < memo.influence and reply
  end,
})

define("make_peace", {
  check = function(minor)
    local team = Bridge.team_id()
    Bridge.require(Bridge.at_war(minor), Bridge.reasons.not_at_war(Bridge.player_name(minor)), "id")
    local fixed = minor:IsMinorPermanentWar(team) or not Bridge.team():CanChangeWarPeace(minor:GetTeam())
    Bridge.require(not fixed, "this war is permanent")
    if minor:IsPeaceBlocked(team) then
      Bridge.require(false, Bridge.reasons.ally_at_war(Bridge.player_name(Players[minor:GetAlly()])), "id")
    end
    local locked = Bridge.team():GetNumTurnsLockedIntoWar(minor:GetTeam())
    Bridge.require(locked <= 0, "you are bound to this war for " .. locked .. " more turns")
  end,
  send = function(order)
    Network.SendChangeWar(Players[order.id]:GetTeam(), false)
  end,
  confirm = function(minor)
    return not Bridge.at_war(minor) and favor(minor)
  end,
})

Bridge.verbs.city_state_declare_war = Bridge.war_verb(true)

Bridge.favor = favor
