-- Choosing beliefs: a pantheon, a religion, its enhancement and its reformation.
local Bridge = ...

local KINDS = { "pantheon", "founder", "follower", "enhancer", "reformation" }

local function free_beliefs(kind)
  local list = kind == "any" and "Bonus" or kind:gsub("^%l", string.upper)
  return Bridge.has_religion() and Game["GetAvailable" .. list .. "Beliefs"]() or {}
end

local function described(id)
  return { belief = Bridge.belief_name(id), effects = { Bridge.text(GameInfo.Beliefs[id].Description) } }
end

-- How many beliefs my religion has besides a reformation, and whether it has that.
local function my_beliefs()
  local me, count, reformed = Bridge.me(), 0, false
  local ids = me:HasCreatedReligion() and Game.GetBeliefsInReligion(me:GetReligionCreatedByPlayer()) or {}
  for id in Bridge.each(ids) do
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
  local me, slots = Bridge.me(), { "founder", "follower" }
  if me:HasCreatedReligion() then
    return nil, "you have founded a religion already"
  elseif not Bridge.has_religion() or Game.GetNumReligionsStillToFound() <= 0 then
    return nil, "no more religions can be founded"
  elseif not me:HasCreatedPantheon() then
    table.insert(slots, 1, "pantheon")
  end
  slots[#slots + 1] = me:IsTraitBonusReligiousBelief() and "any" or nil
  return slots
end

local function enhancing_slots()
  if not Bridge.me():HasCreatedReligion() then
    return nil, Bridge.reasons.no_religion("enhance")
  elseif my_beliefs() > 4 then -- no getter tells; a new religion has three or four
    return nil, Bridge.reasons.enhanced_already()
  end
  return { "follower", "enhancer" }
end

local function counted(slots)
  local counts = {}
  for kind in Bridge.each(slots or {}) do
    counts[kind] = 1
  end
  return counts
end

function Bridge.facts.belief_choices()
  local beliefs = {}
  for kind in Bridge.each(KINDS) do
    for choice in Bridge.each(Bridge.map(free_beliefs(kind), described)) do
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
  for kind in Bridge.each(slots) do
    local best, best_rank
    for id in Bridge.each(free_beliefs(kind)) do
      local place = rank[Bridge.belief_name(id)] or math.huge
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
  Bridge.require(ids, "the beliefs that this takes are all taken")
  if met ~= #slots or #wanted ~= #slots then
    local reason = "this takes one belief that nobody has of each kind: " .. table.concat(slots, ", ")
    Bridge.refuse("not_allowed", { reason = reason }, { arg = arg })
  end
  return ids
end

local function creed_with(beliefs, popup)
  local creed, held = Bridge.creed(Bridge.me()), {}
  for name in Bridge.each(creed.beliefs or {}) do
    held[name] = true
  end
  for id in Bridge.each(beliefs) do
    if not held[Bridge.belief_name(id)] then
      return nil
    end
  end
  Bridge.close_choice(popup)
  creed.faith = Bridge.me():GetFaith()
  return creed
end

local function single_belief(kind, require_open)
  return {
    offers = function()
      return Bridge.map(Bridge.passes(require_open) and free_beliefs(kind) or {}, described)
    end,

    check = function(order)
      require_open()
      return require_beliefs({ kind }, { order.belief }, "belief")
    end,

    send = function(_, memo)
      Network.SendFoundPantheon(Bridge.my_id(), memo[1])
    end,

    confirm = function(_, memo)
      return creed_with(memo, "FOUND_PANTHEON")
    end,
  }
end

Bridge.verbs.empire_pantheon = single_belief("pantheon", function()
  local me = Bridge.me()
  Bridge.require(not (me:HasCreatedPantheon() or me:HasCreatedReligion()), Bridge.reasons.pantheon_already())
  Bridge.require(Bridge.has_religion() and me:CanCreatePantheon(false), "no more pantheons can be founded")
  Bridge.afford("a pantheon", Game.GetMinimumFaithNextPantheon(), "faith", me:GetFaith())
end)

Bridge.verbs.empire_reformation = single_belief("reformation", function()
  local count, reformed = my_beliefs()
  Bridge.require(count > 0, Bridge.reasons.no_religion("reform"))
  Bridge.require(not reformed, "your religion is reformed already")
  for policy in GameInfo.Policies() do
    if policy.AddReformationBelief and Bridge.me():HasPolicy(policy.ID) then
      return
    end
  end
  Bridge.require(false, "none of your policies grants a reformation belief")
end)

-- Where a prophet was spent. Only the choice's popup tells.
local spent_at
Bridge.listen(Events.SerialEventGameMessagePopup, function(info)
  if info.Type == ButtonPopupTypes.BUTTONPOPUP_FOUND_RELIGION then
    spent_at = { x = info.Data1, y = info.Data2 }
  end
end)

-- The way to the choice: it is pending, or a prophet can open it.
local function opening(step)
  local notification = Bridge.pending_choice(step)
  if notification then
    return { notification = notification }
  end
  for unit in Bridge.each(Bridge.my_units()) do
    local ready = Bridge.unit_kind(unit).FoundReligion and unit:MovesLeft() > 0
    if ready and Bridge.can_start(unit, MissionTypes["MISSION_" .. step]) then
      return { prophet = unit:GetID(), x = unit:GetX(), y = unit:GetY() }
    end
  end
end

local function two_steps(step, slots_of, where, verb, choose)
  local check_more = verb.check

  function verb.check(order)
    local slots, reason = slots_of()
    Bridge.require(slots, reason)
    local memo = opening(step)
    Bridge.require(memo, Bridge.reasons.no_prophet(where))
    if memo.prophet and Bridge.find_unit(memo.prophet):IsBusy() then
      Bridge.busy()
    end
    memo.beliefs = require_beliefs(slots, order.beliefs, "beliefs")
    check_more(order, memo)
    return memo
  end

  function verb.send(_, memo)
    if memo.prophet then
      Bridge.push_mission(Bridge.find_unit(memo.prophet), MissionTypes["MISSION_" .. step], -1, -1)
    elseif not memo.x then
      spent_at = nil
      UI.ActivateNotification(memo.notification)
    end
  end

  function verb.confirm(order, memo)
    local creed, place = creed_with(memo.beliefs, "FOUND_RELIGION"), memo.x and memo or spent_at
    if not (creed or memo.chosen) and place and slots_of() and Bridge.pending_choice(step) then
      memo.chosen = true
      choose(order, memo, place)
    end
    return creed
  end

  return verb
end

local function open_religions()
  local taken, open = { [ReligionTypes.RELIGION_PANTHEON] = true }, {}
  for player in Bridge.each(Bridge.majors(true)) do
    taken[player:GetReligionCreatedByPlayer()] = true
  end
  for row in GameInfo.Religions() do
    open[#open + 1] = not taken[row.ID] and row or nil
  end
  return open
end

Bridge.verbs.empire_religion = two_steps("FOUND_RELIGION", founding_slots, "a city of yours", {
  offers = function()
    local slots = founding_slots()
    local way = slots and opening("FOUND_RELIGION")
    local ids = way and fill(slots, {})
    return Bridge.map(ids and open_religions() or {}, function(row)
      local city = way.x and Bridge.name_if_found(Map.GetPlot(way.x, way.y):GetPlotCity())
      local beliefs = Bridge.map(ids, Bridge.belief_name)
      return { religion = Bridge.name(row), beliefs = beliefs, holy_city = city or "where the prophet was" }
    end)
  end,

  check = function(order, memo)
    for row in Bridge.each(open_religions()) do
      memo.religion = Bridge.name(row) == order.religion and row.ID or memo.religion
    end
    Bridge.require(memo.religion, Bridge.reasons.religion_taken(order.religion), "religion")
    Bridge.require(#(order.name or "") < 128, "the game keeps at most 127 bytes of a name", "name")
  end,
}, function(order, memo, place)
  local name, ids = (order.name or ""):gsub("%c", " "):match("%S.*"), memo.beliefs
  Network.SendFoundReligion(Bridge.my_id(), memo.religion, name, ids[1], ids[2], ids[3] or -1, ids[4] or -1,
    place.x, place.y)
end)

Bridge.verbs.empire_enhance_religion = two_steps("ENHANCE_RELIGION", enhancing_slots, "your holy city", {
  offers = function()
    local slots = enhancing_slots()
    return Bridge.map(slots and opening("ENHANCE_RELIGION") and free_beliefs("enhancer") or {}, function(id)
      local ids = fill(slots, { Bridge.belief_name(id) })
      return ids and { beliefs = Bridge.map(ids, Bridge.belief_name),
        religion = Bridge.creed(Bridge.me()).religion }
    end)
  end,

  check = function(_, memo)
    memo.religion = Bridge.me():GetReligionCreatedByPlayer()
    local city = Game.GetHolyCityForReligion(memo.religion, -1)
    if city then
      memo.x, memo.y = city:GetX(), city:GetY()
    end
  end,
}, function(_, memo, place)
  local ids = memo.beliefs
  Network.SendEnhanceReligion(Bridge.my_id(), memo.religion, nil, ids[1], ids[2], place.x, place.y)
end)
