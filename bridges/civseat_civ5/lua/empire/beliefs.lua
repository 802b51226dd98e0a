-- Choosing beliefs: a pantheon, a religion, its enhancement and its reformation.
local Seat = ...

local KINDS = { "pantheon", "founder", "follower", "enhancer", "reformation" }

local function free_beliefs(kind)
  local list = kind == "any" and "Bonus" or kind:gsub("^%l", string.upper)
  return Seat.has_religion() and Game["GetAvailable" .. list .. "Beliefs"]() or {}
end

local function described(id)
  return { belief = Seat.belief_name(id), effects = { Seat.text(GameInfo.Beliefs[id].Description) } }
end

-- How many beliefs my religion has besides a reformation, and whether it has that.
local function my_beliefs()
  local me, count, reformed = Seat.me(), 0, false
  local ids = me:HasCreatedReligion() and Game.GetBeliefsInReligion(me:GetReligionCreatedByPlayer()) or {}
  for id in Seat.each(ids) do
    if GameInfo.Beliefs[id].Reformation then
      reformed = true
    else
      count = count + 1
    end
  end
  return count, reformed
end

-- These two give the kinds of belief to choose, in the game's order, or else why none can be.
local function founding_slots()
  local me, slots = Seat.me(), { "founder", "follower" }
  if me:HasCreatedReligion() then
    return nil, "you have founded a religion already"
  elseif not Seat.has_religion() or Game.GetNumReligionsStillToFound() <= 0 then
    return nil, "no more religions can be founded"
  elseif not me:HasCreatedPantheon() then
    table.insert(slots, 1, "pantheon")
  end
  slots[#slots + 1] = me:IsTraitBonusReligiousBelief() and "any" or nil
  return slots
end

local function enhancing_slots()
  if not Seat.me():HasCreatedReligion() then
    return nil, "you have founded no religion to enhance"
  elseif my_beliefs() > 4 then -- no getter tells; a new religion has three or four
    return nil, "your religion is enhanced already"
  end
  return { "follower", "enhancer" }
end

local function counted(slots)
  local counts = {}
  for kind in Seat.each(slots or {}) do
    counts[kind] = 1
  end
  return counts
end

function Seat.facts.belief_choices()
  local beliefs = {}
  for kind in Seat.each(KINDS) do
    for choice in Seat.each(Seat.map(free_beliefs(kind), described)) do
      beliefs[#beliefs + 1], choice.kind = choice, kind
    end
  end
  return { to_found = counted(founding_slots()), to_enhance = counted(enhancing_slots()), beliefs = beliefs }
end

-- A free belief for each slot, a wanted one where it fits; and how many were wanted.
local function fill(slots, wanted)
  local ids, used, met, rank = {}, {}, 0, {}
  for place = #wanted, 1, -1 do
    rank[wanted[place]] = place
  end
  for kind in Seat.each(slots) do
    local best, best_rank
    for id in Seat.each(free_beliefs(kind)) do
      local place = rank[Seat.belief_name(id)] or math.huge
      if not used[id] and (not best or place < best_rank) then
        best, best_rank = id, place
      end
    end
    if not best then
      return nil
    end
    ids[#ids + 1], used[best], met = best, true, met + (best_rank < math.huge and 1 or 0)
  end
  return ids, met
end

local function require_beliefs(slots, wanted, arg)
  local ids, met = fill(slots, wanted)
  Seat.require(ids, "the beliefs that this takes are all taken")
  if met ~= #slots or #wanted ~= #slots then
    local reason = "this takes one belief that nobody has of each kind: " .. table.concat(slots, ", ")
    local fix = arg == "beliefs" and { beliefs = Seat.map(ids, Seat.belief_name) } or nil
    Seat.refuse("not_allowed", { reason = reason }, { arg = arg, fix = fix })
  end
  return ids
end

local function creed_with(beliefs, popup)
  local creed, held = Seat.creed(Seat.me()), {}
  for name in Seat.each(creed.beliefs or {}) do
    held[name] = true
  end
  for id in Seat.each(beliefs) do
    if not held[Seat.belief_name(id)] then
      return nil
    end
  end
  Seat.close_choice(popup)
  creed.faith = Seat.me():GetFaith()
  return creed
end

local function single_belief(kind, require_open)
  return {
    offers = function()
      return Seat.map(Seat.passes(require_open) and free_beliefs(kind) or {}, described)
    end,

    check = function(order)
      require_open()
      return require_beliefs({ kind }, { order.belief }, "belief")
    end,

    send = function(_, memo)
      Network.SendFoundPantheon(Seat.my_id(), memo[1])
    end,

    confirm = function(_, memo)
      return creed_with(memo, "FOUND_PANTHEON")
    end,
  }
end

Seat.verbs.empire_pantheon = single_belief("pantheon", function()
  local me = Seat.me()
  Seat.require(not (me:HasCreatedPantheon() or me:HasCreatedReligion()), "you have a pantheon already")
  Seat.require(Seat.has_religion() and me:CanCreatePantheon(false), "no more pantheons can be founded")
  Seat.afford("a pantheon", Game.GetMinimumFaithNextPantheon(), "faith", me:GetFaith())
end)

Seat.verbs.empire_reformation = single_belief("reformation", function()
  local count, reformed = my_beliefs()
  Seat.require(count > 0, "you have founded no religion to reform")
  Seat.require(not reformed, "your religion is reformed already")
  for policy in GameInfo.Policies() do
    if policy.AddReformationBelief and Seat.me():HasPolicy(policy.ID) then
      return
    end
  end
  Seat.require(false, "none of your policies grants a reformation belief")
end)

-- Where a prophet was spent. Only the choice's popup tells.
local spent_at
Seat.listen(Events.SerialEventGameMessagePopup, function(info)
  if info.Type == ButtonPopupTypes.BUTTONPOPUP_FOUND_RELIGION then
    spent_at = { x = info.Data1, y = info.Data2 }
  end
end)

-- The way to the choice: it is pending, or a prophet can open it.
local function opening(step)
  local notification = Seat.pending_choice(step)
  if notification then
    return { notification = notification }
  end
  for unit in Seat.each(Seat.my_units()) do
    local ready = Seat.unit_kind(unit).FoundReligion and unit:MovesLeft() > 0
    if ready and Seat.can_start(unit, MissionTypes["MISSION_" .. step]) then
      return { prophet = unit:GetID(), x = unit:GetX(), y = unit:GetY() }
    end
  end
end

local function two_steps(step, slots_of, where, verb, choose)
  local check_more = verb.check

  function verb.check(order)
    local slots, reason = slots_of()
    Seat.require(slots, reason)
    local memo = opening(step)
    Seat.require(memo, "this takes an unused Great Prophet with moves left, in " .. where)
    if memo.prophet and Seat.find_unit(memo.prophet):IsBusy() then
      Seat.busy()
    end
    memo.beliefs = require_beliefs(slots, order.beliefs, "beliefs")
    check_more(order, memo)
    return memo
  end

  function verb.send(_, memo)
    if memo.prophet then
      Seat.push_mission(Seat.find_unit(memo.prophet), MissionTypes["MISSION_" .. step], -1, -1)
    elseif not memo.x then
      spent_at = nil
      UI.ActivateNotification(memo.notification)
    end
  end

  function verb.confirm(order, memo)
    local creed, place = creed_with(memo.beliefs, "FOUND_RELIGION"), memo.x and memo or spent_at
    if not (creed or memo.chosen) and place and slots_of() and Seat.pending_choice(step) then
      memo.chosen = true
      choose(order, memo, place)
    end
    return creed
  end

  return verb
end

local function open_religions()
  local taken, open = { [ReligionTypes.RELIGION_PANTHEON] = true }, {}
  for player in Seat.each(Seat.majors(true)) do
    taken[player:GetReligionCreatedByPlayer()] = true
  end
  for row in GameInfo.Religions() do
    open[#open + 1] = not taken[row.ID] and row or nil
  end
  return open
end

Seat.verbs.empire_religion = two_steps("FOUND_RELIGION", founding_slots, "a city of yours", {
  offers = function()
    local slots = founding_slots()
    local way = slots and opening("FOUND_RELIGION")
    local ids = way and fill(slots, {})
    return Seat.map(ids and open_religions() or {}, function(row)
      local city = way.x and Seat.name_if_found(Map.GetPlot(way.x, way.y):GetPlotCity())
      local beliefs = Seat.map(ids, Seat.belief_name)
      return { religion = Seat.name(row), beliefs = beliefs, holy_city = city or "where the prophet was" }
    end)
  end,

  check = function(order, memo)
    for row in Seat.each(open_religions()) do
      memo.religion = Seat.name(row) == order.religion and row.ID or memo.religion
    end
    Seat.require(memo.religion, order.religion .. " is not free to be founded", "religion")
    Seat.require(#(order.name or "") < 128, "the game keeps at most 127 bytes of a name", "name")
  end,
}, function(order, memo, place)
  local name, ids = (order.name or ""):gsub("%c", " "):match("%S.*"), memo.beliefs
  Network.SendFoundReligion(Seat.my_id(), memo.religion, name, ids[1], ids[2], ids[3] or -1, ids[4] or -1,
    place.x, place.y)
end)

Seat.verbs.empire_enhance_religion = two_steps("ENHANCE_RELIGION", enhancing_slots, "your holy city", {
  offers = function()
    local slots = enhancing_slots()
    return Seat.map(slots and opening("ENHANCE_RELIGION") and free_beliefs("enhancer") or {}, function(id)
      local ids = fill(slots, { Seat.belief_name(id) })
      return ids and { beliefs = Seat.map(ids, Seat.belief_name), religion = Seat.creed(Seat.me()).religion }
    end)
  end,

  check = function(_, memo)
    memo.religion = Seat.me():GetReligionCreatedByPlayer()
    local city = Game.GetHolyCityForReligion(memo.religion, -1)
    if city then
      memo.x, memo.y = city:GetX(), city:GetY()
    end
  end,
}, function(_, memo, place)
  local ids = memo.beliefs
  Network.SendEnhanceReligion(Seat.my_id(), memo.religion, nil, ids[1], ids[2], place.x, place.y)
end)
