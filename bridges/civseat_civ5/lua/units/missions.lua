-- The mission verb. A plan names the mission (type) or the command to send, and its data, a and b.
local Bridge = ...

-- Name, the game's mission, the rule, and for a great person what it gains and the getter of that.
local IN_PLACE = {
  { "found", "FOUND", "a settler, free land away from other cities, and an empire not very unhappy" },
  { "fortify", "FORTIFY", "a land soldier that can dig in, alone on its plot" },
  { "sleep", "SLEEP", "a unit that is awake, is not stacked and cannot fortify" },
  { "skip", "SKIP", "a unit that is not stacked with another of its kind" },
  { "heal", "HEAL", "a wounded unit, where it can heal" },
  { "intercept", "AIRPATROL", "a fighter that is awake" },
  { "pillage", "PILLAGE", "a soldier on an unharmed improvement or route, in enemy or unowned land" },
  { "set_up", "SET_UP_FOR_RANGED_ATTACK", "a siege unit that is not yet set up" },
  { "spaceship", "SPACESHIP", "a spaceship part in the capital" },
  { "discover", "DISCOVER", "a great scientist", "science", "GetDiscoverAmount" },
  { "hurry", "HURRY", "a great engineer in my city, with something to speed", "production" },
  { "trade_mission", "TRADE", "a great merchant in the land of a city-state at peace", "influence" },
  { "golden_age", "GOLDEN_AGE", "a great artist", "golden_age_turns", "GetGoldenAgeTurns" },
  { "spread_religion", "SPREAD_RELIGION", "a preacher in or beside a city that no inquisitor guards" },
  { "remove_heresy", "REMOVE_HERESY", "an inquisitor in or beside my city that has another religion" },
  { "great_work", "CREATE_GREAT_WORK", "a great writer, artist or musician, and a free slot for the work" },
  { "treatise", "GIVE_POLICIES", "a great writer", "culture", "GetGivePoliciesCulture" },
  { "concert_tour", "ONE_SHOT_TOURISM", "a great musician in a rival's land", "tourism", "GetBlastTourism" },
  { "repair_fleet", "REPAIR_FLEET", "a great admiral" },
  { "buy_city_state", "BUY_CITY_STATE", "a Merchant of Venice in the land of a city-state at peace" },
  { "sell_goods", "SELL_EXOTIC_GOODS", "a Nau with its cargo, beside foreign land" },
}
local STANDING = { fortify = true, sleep = true, skip = true, heal = true, intercept = true }
local names, planners = {}, {}

local function add(name, planner)
  names[#names + 1], planners[name] = name, planner
end

local function gain(unit, what, getter)
  if getter then
    return unit[getter](unit)
  end
  local plot = unit:GetPlot()
  return what == "production" and unit:GetHurryProduction(plot) or unit:GetTradeInfluence(plot)
end

for entry in Bridge.each(IN_PLACE) do
  local name, mission, rule, gains, getter = unpack(entry)
  add(name, function(unit)
    -- The game's skip would cancel a long move or a build, which pass the turn as it is.
    local under_way = name == "skip" and (Bridge.unit_goal(unit) or unit:GetBuildType() ~= -1)
    if under_way or STANDING[name] and Bridge.unit_doing(unit) == name then
      return { already = true }
    end
    local owner = unit:GetPlot():GetOwner()
    local wrongs = name == "pillage" and owner ~= -1 and not Bridge.at_war(Players[owner])
    local can = not wrongs and Bridge.can_start(unit, MissionTypes["MISSION_" .. mission])
    if not can and STANDING[name] and name ~= "skip" and unit:IsWaiting() then
      Bridge.refuse("not_allowed", { reason = "it must be woken first" }, { arg = "mission" })
    end
    Bridge.require(can, name .. " takes " .. rule, "mission")
    if name ~= "skip" then -- without moves, the game turns any other standing order into a skip
      Bridge.require_moves(unit)
    end
    return { type = "MISSION_" .. mission, gained = gains and { [gains] = gain(unit, gains, getter) } }
  end)
end

for entry in Bridge.each({
  { "explore", "AUTOMATE_EXPLORE", "a soldier or a warship with somewhere left to explore" },
  { "automate", "AUTOMATE_BUILD", "a worker or a work boat" },
}) do
  local name, automation, rule = unpack(entry)
  add(name, function(unit)
    local id = GameInfo.Automates[automation].ID
    local can = Bridge.can_command(unit, CommandTypes.COMMAND_AUTOMATE, id)
    Bridge.require(can, name .. " takes " .. rule, "mission")
    return { command = "COMMAND_AUTOMATE", a = id, already = Bridge.unit_doing(unit) == name }
  end)
end

add("wake", function(unit)
  for command in Bridge.each({ "COMMAND_STOP_AUTOMATION", "COMMAND_CANCEL_ALL", "COMMAND_WAKE" }) do
    if Bridge.unit_doing(unit) and Bridge.can_command(unit, CommandTypes[command]) then
      return { command = command }
    end
  end
  Bridge.require(false, Bridge.reasons.no_standing_order(Bridge.unit_name(unit)), "mission")
end)

local function build_turns(unit, build)
  local rate = Bridge.unit_build(unit) == build.ID and 0 or unit:WorkRate(true)
  return math.max(1, unit:GetPlot():GetBuildTurnsLeft(build.ID, Bridge.my_id(), rate, rate))
end

add("build", function(unit, name)
  Bridge.require(name, Bridge.reasons.build_unnamed(), "build")
  local function fits(row)
    return Bridge.can_start(unit, MissionTypes.MISSION_BUILD, row.ID)
  end
  local build = Bridge.find("build", name, fits)
  Bridge.require(fits(build), name .. " needs the right unit, technology, terrain and borders", "build")
  local already = Bridge.unit_build(unit) == build.ID
  if not already then
    Bridge.require_moves(unit)
  end
  local old = build.ImprovementType and GameInfo.Improvements[unit:GetPlot():GetImprovementType()]
  local figures = { replaces = old and Bridge.name(old) }
  figures.turns = not build.Kill and build_turns(unit, build) or nil
  return { type = "MISSION_BUILD", a = build.ID, already = already, figures = figures }
end)

local function plan(unit, order)
  local aimed, plot = Bridge.aimed_missions[order.mission], order.x and Bridge.plot(order.x, order.y)
  local stray = order.build and order.mission ~= "build"
  Bridge.require(not stray, Bridge.reasons.stray_build(order.mission), "mission")
  if not aimed then
    if plot and Bridge.distance(unit, plot) > 0 then
      local blanks = { unit = Bridge.unit_name(unit), x = order.x, y = order.y }
      blanks.at_x, blanks.at_y = unit:GetX(), unit:GetY()
      Bridge.refuse("wrong_plot", blanks)
    end
    return planners[order.mission](unit, order.build)
  elseif not plot then
    Bridge.refuse("missing_argument", { owner = "the mission " .. order.mission, name = "x" }, { arg = "x" })
  end
  Bridge.require_moves(unit)
  local made = aimed.plan(unit, plot)
  made.a, made.b = order.x, order.y
  return made
end

local function candidates(unit, name)
  local aimed, list, listed = Bridge.aimed_missions[name], {}, {}
  if aimed then
    return Bridge.map(aimed.plots(unit), function(plot)
      return { x = plot:GetX(), y = plot:GetY() }
    end)
  elseif name ~= "build" then
    return { {} }
  end
  for build in GameInfo.Builds() do
    local title = Bridge.can_start(unit, MissionTypes.MISSION_BUILD, build.ID) and Bridge.build_name(build)
    if title and not listed[title] then
      list[#list + 1], listed[title] = { build = title }, true
    end
  end
  return list
end

-- A mission's offers, and the last refusal met on the way.
function Bridge.mission_offers(unit, name)
  local offers, refusal = {}, nil
  for offer in Bridge.each(candidates(unit, name)) do
    offer.id, offer.mission = unit:GetID(), name
    local passed, made = pcall(function()
      return plan(Bridge.unit_to_order(offer.id), offer)
    end)
    if not passed then
      refusal = type(made) == "table" and made or error(made, 0)
    elseif not made.already then
      for figure, value in pairs(made.figures or {}) do
        offer[figure] = value
      end
      offers[#offers + 1] = offer
    end
  end
  return offers, refusal
end

local function report(order, memo, unit)
  local reply, gold = { gone = not unit or nil, gained = memo.gained }, Bridge.me():GetGold() - memo.gold
  if unit then
    if order.build and unit:GetBuildType() ~= -1 then
      Bridge.note_build(unit, memo.a)
    end
    reply.doing = Bridge.unit_doing(unit)
    reply.moves = unit:MovesLeft() ~= memo.moves and Bridge.unit_moves(unit) or nil
    reply.hp = unit:GetCurrHitPoints() ~= memo.hp and unit:GetCurrHitPoints() or nil
    if unit:GetX() ~= memo.x or unit:GetY() ~= memo.y then
      reply.at = { x = unit:GetX(), y = unit:GetY() }
    end
  end
  if gold > 0 then
    reply.gained = reply.gained or {}
    reply.gained.gold = gold
  end
  if memo.foe then
    Bridge.tell_fight(reply, memo, unit)
  elseif order.mission == "found" then
    local city = Map.GetPlot(memo.x, memo.y):GetPlotCity()
    reply.city = city and Bridge.city_row(city)
    return city and reply
  elseif order.build and unit and unit:GetBuildType() ~= -1 then
    reply.turns = memo.figures.turns
  else
    reply.built = order.build
  end
  return reply
end

Bridge.verbs.unit_mission = {
  offers = function(args)
    local unit, offers = Bridge.own_unit(args.id), {}
    for list in Bridge.each({ { "attack" }, names, { "rebase" } }) do
      for name in Bridge.each(list) do
        for offer in Bridge.each((Bridge.mission_offers(unit, name))) do
          offers[#offers + 1] = offer
        end
      end
    end
    return offers
  end,

  check = function(order)
    local unit = Bridge.unit_to_order(order.id)
    local memo = plan(unit, order)
    memo.before, memo.gold = Bridge.unit_state(unit), Bridge.me():GetGold()
    memo.x, memo.y, memo.moves, memo.hp = unit:GetX(), unit:GetY(), unit:MovesLeft(), unit:GetCurrHitPoints()
    return memo
  end,

  send = function(order, memo)
    local unit = Bridge.own_unit(order.id)
    if memo.already then
      return
    elseif memo.command then
      return Bridge.do_command(unit, CommandTypes[memo.command], memo.a)
    elseif memo.sets_up then
      Bridge.push_mission(unit, MissionTypes.MISSION_SET_UP_FOR_RANGED_ATTACK)
    elseif memo.foe and memo.type == "MISSION_MOVE_TO" then
      Game.SetCombatWarned(true) -- or an advisor's popup may hold up the attack
    end
    Bridge.push_mission(unit, MissionTypes[memo.type], memo.a, memo.b, memo.sets_up)
  end,

  confirm = function(order, memo)
    local settled, unit = Bridge.unit_settled(order.id, memo.before)
    if memo.sets_up and unit then -- setting up alone takes one move
      settled = settled and unit:MovesLeft() < memo.moves - GameDefines.MOVE_DENOMINATOR
    end
    return (settled or memo.already) and report(order, memo, unit) or nil
  end,
}
