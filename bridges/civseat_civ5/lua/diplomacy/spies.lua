-- The seat's spies.
local Bridge = ...

local TASKS = {
  UNASSIGNED = "idle",
  TRAVELLING = "traveling",
  SURVEILLANCE = "settling_in",
  MAKING_INTRODUCTIONS = "settling_in",
  GATHERING_INTEL = "stealing",
  RIGGING_ELECTION = "rigging",
  COUNTER_INTEL = "counterspy",
  SCHMOOZING = "diplomat",
  DEAD = "dead",
}

local function doing(spy)
  return TASKS[spy.State:match("STATE_(.*)")]
end

local function own_spy(id)
  for spy in Bridge.each(Bridge.me():GetEspionageSpies()) do
    if spy.AgentID == id then
      return spy
    end
  end
  Bridge.refuse("unknown_id", { kind = "spy", id = id }, { arg = "id" })
end

local function city_of(spy)
  return spy.CityX >= 0 and Map.GetPlot(spy.CityX, spy.CityY):GetPlotCity() or nil
end

local function spy_row(spy)
  local city = city_of(spy)
  return {
    id = spy.AgentID,
    name = Bridge.text(spy.Name),
    rank = spy.Rank:match("%d$") + 1,
    doing = doing(spy),
    turns = spy.TurnsLeft > 0 and spy.TurnsLeft or nil,
    city = city and Bridge.city_name(city),
    x = city and spy.CityX,
    y = city and spy.CityY,
  }
end

-- The core's list also holds cities founded in the fog, and is not empty for a dead spy.
local function destinations(spy)
  local entries = doing(spy) ~= "dead" and Bridge.me():GetAvailableSpyRelocationCities(spy.AgentID)
  return Bridge.map(entries or {}, function(entry)
    local city = Players[entry.PlayerID]:GetCityByID(entry.CityID)
    return Bridge.knows_city(city) and city or nil
  end)
end

local function takes_diplomat(city)
  local owner = Players[city:GetOwner()]
  local rival = city:GetTeam() ~= Bridge.team_id() and not owner:IsMinorCiv()
  return rival and city:IsCapital() and not Bridge.at_war(owner)
end

Bridge.verbs.spy_move = {
  offers = function(args)
    local spy, offers = own_spy(args.id), {}
    for city in Bridge.each(destinations(spy)) do
      for role = 1, takes_diplomat(city) and 2 or 1 do
        offers[#offers + 1] = {
          id = args.id,
          x = city:GetX(),
          y = city:GetY(),
          diplomat = role == 2,
          city = Bridge.city_name(city),
          owner = Bridge.player_name(Players[city:GetOwner()]),
        }
      end
    end
    offers[#offers + 1] = city_of(spy) and { id = args.id, recall = true }
    return offers
  end,
  check = function(order)
    local spy = own_spy(order.id)
    Bridge.require(doing(spy) ~= "dead", Bridge.reasons.spy_dead(), "id")
    if order.recall then
      Bridge.require(not order.x, Bridge.reasons.plot_or_recall())
      Bridge.require(not order.diplomat, "recall goes with no diplomat", "recall")
      Bridge.require(city_of(spy), "this spy is already at home", "recall")
      return { owner = -1, city = -1 }
    end
    if not order.x then
      Bridge.refuse("missing_argument", { owner = "spy move", name = "x and y, or recall" })
    end
    Bridge.require(Bridge.known_city(Bridge.plot(order.x, order.y)), Bridge.reasons.no_city())
    for city in Bridge.each(destinations(spy)) do
      if city:GetX() == order.x and city:GetY() == order.y then
        local rule = "a diplomat goes only to the capital of a rival with whom you are at peace"
        Bridge.require(not order.diplomat or takes_diplomat(city), rule, "diplomat")
        return { owner = city:GetOwner(), city = city:GetID() }
      end
    end
    Bridge.require(false, "a spy goes only to a city of a met player that has no spy of yours")
  end,
  send = function(order, memo)
    Network.SendMoveSpy(Bridge.my_id(), order.id, memo.owner, memo.city, order.diplomat or false)
  end,
  confirm = function(order)
    local spy = own_spy(order.id)
    return spy.CityX == (order.x or -1) and spy.CityY == (order.y or -1) and spy_row(spy) or nil
  end,
}

local function coup(spy)
  if doing(spy) ~= "dead" and Bridge.me():CanSpyStageCoup(spy.AgentID) then
    return { id = spy.AgentID, chance = Bridge.me():GetCoupChanceOfSuccess(city_of(spy)) }
  end
end

Bridge.verbs.spy_coup = {
  offers = function(args)
    return { (coup(own_spy(args.id))) }
  end,
  check = function(order)
    local spy = own_spy(order.id)
    local offer = coup(spy)
    Bridge.require(offer, Bridge.reasons.no_coup(), "id")
    local minor = city_of(spy):GetOwner()
    return { chance = offer.chance, minor = minor, ally = Players[minor]:GetAlly() }
  end,
  send = function(order)
    Network.SendStageCoup(Bridge.my_id(), order.id)
  end,
  confirm = function(order, memo)
    local died = doing(own_spy(order.id)) == "dead"
    if died or Players[memo.minor]:GetAlly() ~= memo.ally then
      return { succeeded = not died, chance = memo.chance }
    end
  end,
}

function Bridge.facts.agents()
  return Bridge.map(Bridge.me():GetEspionageSpies(), function(spy)
    return { spy = spy_row(spy), coup = coup(spy) }
  end)
end

function Bridge.facts.intrigue()
  local reports = {}
  for message in Bridge.each(Bridge.me():GetIntrigueMessages()) do -- newest first
    local report = { turn = message.Turn, spy = Bridge.text(message.SpyName),
      text = Bridge.text(message.String) }
    table.insert(reports, 1, report)
  end
  return reports
end
