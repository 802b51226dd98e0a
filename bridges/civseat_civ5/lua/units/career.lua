-- Promoting, upgrading and disbanding.
local Seat = ...

local function promotion_names(wanted)
  local names, listed = {}, {}
  for row in GameInfo.UnitPromotions() do
    local name = wanted(row) and Seat.name(row)
    if name and not listed[name] then
      names[#names + 1], listed[name] = name, true
    end
  end
  return names
end

function Seat.promotions_held(unit)
  return promotion_names(function(row)
    return unit:IsHasPromotion(row.ID)
  end)
end

local function earned(unit)
  return function(row)
    return Seat.can_promote(unit) and unit:CanPromote(row.ID, -1)
  end
end

Seat.verbs.unit_promote = {
  offers = function(args)
    return Seat.map(promotion_names(earned(Seat.own_unit(args.id))), function(name)
      return { id = args.id, promotion = name }
    end)
  end,

  check = function(order)
    local unit = Seat.unit_to_order(order.id)
    local waiting = "it has no promotion to take this turn: it has %d of the %d experience needed"
    Seat.require(Seat.can_promote(unit), waiting:format(unit:GetExperience(), unit:ExperienceNeeded()))
    local row = Seat.find("promotion", order.promotion, earned(unit))
    Seat.require(earned(unit)(row), order.promotion .. " is not open to this unit", "promotion")
    return { promotion = row.ID, level = unit:GetLevel(), hp = unit:GetCurrHitPoints() }
  end,

  send = function(order, memo)
    Seat.do_command(Seat.own_unit(order.id), CommandTypes.COMMAND_PROMOTION, memo.promotion)
  end,

  confirm = function(order, memo)
    local unit = Seat.find_unit(order.id)
    if unit and unit:GetLevel() > memo.level then
      local hp = unit:GetCurrHitPoints()
      return { promotions = Seat.promotions_held(unit), hp = hp ~= memo.hp and hp or nil }
    end
  end,
}

Seat.verbs.unit_upgrade = {
  offers = function(args)
    return Seat.sole_offer("unit_upgrade", args.id, function(memo)
      return { id = args.id, into = Seat.name(GameInfo.Units[memo.into]), cost = memo.cost }
    end)
  end,

  check = function(order)
    local unit = Seat.unit_to_order(order.id)
    local into = unit:GetUpgradeUnitType()
    Seat.require(into ~= -1 and unit:CanUpgradeRightNow(1), "it has no successor whose technology I know")
    Seat.require_moves(unit)
    local cost = unit:UpgradePrice(into)
    Seat.afford("the upgrade", cost, "gold", Seat.me():GetGold())
    local rule = "it must be in my land, not stacked or embarked, and I need its successor's resources"
    Seat.require(unit:CanUpgradeRightNow(0), rule)
    return { into = into, cost = cost, roll = Seat.roll_call(into) }
  end,

  send = function(order)
    Seat.do_command(Seat.own_unit(order.id), CommandTypes.COMMAND_UPGRADE)
  end,

  confirm = function(order, memo)
    local unit = not Seat.find_unit(order.id) and Seat.new_unit(memo.roll)
    return unit and { unit = unit, cost = memo.cost, gold = Seat.me():GetGold() } or nil
  end,
}

Seat.verbs.unit_disband = {
  check = function(order)
    local unit = Seat.unit_to_order(order.id)
    Seat.require_moves(unit)
    Seat.require(Seat.can_command(unit, CommandTypes.COMMAND_DELETE), "it cannot be disbanded during a fight")
    return { gold = Seat.me():GetGold() }
  end,

  send = function(order)
    Seat.do_command(Seat.own_unit(order.id), CommandTypes.COMMAND_DELETE)
  end,

  confirm = function(order, memo)
    return not Seat.find_unit(order.id) and { refund = math.max(0, Seat.me():GetGold() - memo.gold) } or nil
  end,
}
