-- Promoting, upgrading and disbanding.
local Bridge = ...

local function promotion_names(wanted)
  local names, listed = {}, {}
  for row in GameInfo.UnitPromotions() do
    local name = wanted(row) and Bridge.name(row)
    if name and not listed[name] then
      names[#names + 1], listed[name] = name, true
    end
  end
  return names
end

function Bridge.promotions_held(unit)
  return promotion_names(function(row)
    return unit:IsHasPromotion(row.ID)
  end)
end

local function earned(unit)
  return function(row)
    return Bridge.can_promote(unit) and unit:CanPromote(row.ID, -1)
  end
end

Bridge.verbs.unit_promote = {
  offers = function(args)
    return Bridge.map(promotion_names(earned(Bridge.own_unit(args.id))), function(name)
      return { id = args.id, promotion = name }
    end)
  end,

  check = function(order)
    local unit = Bridge.unit_to_order(order.id)
    local name, reasons = Bridge.unit_name(unit), Bridge.reasons
    local xp, needed = unit:GetExperience(), unit:ExperienceNeeded()
    local waiting = xp < needed and reasons.too_little_xp(name, xp, needed)
    Bridge.require(Bridge.can_promote(unit), waiting or "it can take its promotion next turn")
    local row = Bridge.find("promotion", order.promotion, earned(unit))
    Bridge.require(earned(unit)(row), reasons.promotion_closed(name, order.promotion), "promotion")
    return { promotion = row.ID, level = unit:GetLevel(), hp = unit:GetCurrHitPoints() }
  end,

  send = function(order, memo)
    Bridge.do_command(Bridge.own_unit(order.id), CommandTypes.COMMAND_PROMOTION, memo.promotion)
  end,

  confirm = function(order, memo)
    local unit = Bridge.find_unit(order.id)
    if unit and unit:GetLevel() > memo.level then
      local hp = unit:GetCurrHitPoints()
      return { promotions = Bridge.promotions_held(unit), hp = hp ~= memo.hp and hp or nil }
    end
  end,
}

Bridge.verbs.unit_upgrade = {
  offers = function(args)
    return Bridge.sole_offer("unit_upgrade", args.id, function(memo)
      return { id = args.id, into = Bridge.name(GameInfo.Units[memo.into]), cost = memo.cost }
    end)
  end,

  check = function(order)
    local unit = Bridge.unit_to_order(order.id)
    local into = unit:GetUpgradeUnitType()
    Bridge.require(into ~= -1 and unit:CanUpgradeRightNow(1), "it has no successor whose technology I know")
    Bridge.require_moves(unit)
    local cost = unit:UpgradePrice(into)
    Bridge.afford("the upgrade", cost, "gold", Bridge.me():GetGold())
    local rule = "it must be in my land, not stacked or embarked, and I need its successor's resources"
    Bridge.require(unit:CanUpgradeRightNow(0), rule)
    return { into = into, cost = cost, roll = Bridge.roll_call(into) }
  end,

  send = function(order)
    Bridge.do_command(Bridge.own_unit(order.id), CommandTypes.COMMAND_UPGRADE)
  end,

  confirm = function(order, memo)
    local unit = not Bridge.find_unit(order.id) and Bridge.new_unit(memo.roll)
    return unit and { unit = unit, cost = memo.cost, gold = Bridge.me():GetGold() } or nil
  end,
}

Bridge.verbs.unit_disband = {
  check = function(order)
    local unit = Bridge.unit_to_order(order.id)
    Bridge.require_moves(unit)
    Bridge.require(Bridge.can_command(unit, CommandTypes.COMMAND_DELETE),
      "it cannot be disbanded during a fight")
    return { gold = Bridge.me():GetGold() }
  end,

  send = function(order)
    Bridge.do_command(Bridge.own_unit(order.id), CommandTypes.COMMAND_DELETE)
  end,

  confirm = function(order, memo)
    return not Bridge.find_unit(order.id) and { refund = math.max(0, Bridge.me():GetGold() - memo.gold) }
      or nil
  end,
}
