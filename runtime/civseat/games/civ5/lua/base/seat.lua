-- The way in for every request, and the tables that each subject's file adds to.
--
-- facts.NAME(args) returns a fact and changes nothing.
-- verbs.NAME holds:
--   offers(args)          the legal calls, with their figures; args.id is the subject
--   check(order)          refuses, or returns a memo: plain data on how things stand before
--   send(order, memo)     gives the order as the stock interface does, once
--   confirm(order, memo)  returns the reply once the order shows in the game, or else nil
-- The memo is stored outside the game, so confirm works after any restart, and may add to it.
local Seat = ...

Seat.facts, Seat.verbs, Seat.turn = {}, {}, {}
Seat.watchers = {} -- run before every answer, to notice news and remember what is in sight
Seat.notices = {} -- by popup name: a function from its info to a line of news

local LINE = 800 -- nobody has measured how long a printed line may be

-- The game's ipairs also yields index 0.
function Seat.each(list)
  local index = 0
  return function()
    index = index + 1
    return list[index]
  end
end

function Seat.map(list, change)
  local changed = {}
  for index = 1, #list do
    changed[#changed + 1] = change(list[index])
  end
  return changed
end

function Seat.tidy(number)
  return math.floor(number * 10 + 0.5) / 10
end

function Seat.nonzero(number)
  return number ~= 0 and Seat.tidy(number) or nil
end

-- more may hold arg, choices, fix, and instead = { VERB, arguments }.
function Seat.refuse(code, blanks, more)
  for blank in Seat.each(assert(Seat.declared.refusals[code], code)) do
    assert(blanks[blank] ~= nil, blank)
  end
  local refusal = more or {}
  refusal.refusal, refusal.blanks = code, blanks
  error(refusal, 0)
end

function Seat.require(condition, reason, arg)
  if not condition then
    Seat.refuse("not_allowed", { reason = reason }, { arg = arg })
  end
end

function Seat.afford(thing, cost, currency, have, arg)
  if cost > have then
    local blanks = { thing = thing, cost = cost, currency = currency, have = have }
    Seat.refuse("cannot_afford", blanks, { arg = arg })
  end
end

-- Not a refusal: the order is checked again in a moment.
function Seat.busy()
  error({ busy = true }, 0)
end

-- Whether a check passes, for listing offers.
function Seat.passes(check, ...)
  local passed, problem = pcall(check, ...)
  if not passed and type(problem) ~= "table" then
    error(problem, 0)
  end
  return passed
end

-- A listener that falls silent when a newer upload replaces this one.
function Seat.listen(event, listener)
  event.Add(function(...)
    if not Seat.retired then
      listener(...)
    end
  end)
end

-- News and sightings go out with every answer until a later request says that one arrived.
local answers, news, sightings, unsent, recalled = 0, {}, {}, {}, false

function Seat.tell(text, x, y, turn)
  local item = { turn = turn or Game.GetGameTurn(), text = text, x = x, y = y }
  news[#news + 1] = { item = item, answer = answers + 1 }
end

-- Text, a number or a boolean that outlives a reload of the same game.
function Seat.remember(name, value)
  if sightings[name] ~= value then
    sightings[name], unsent[name] = value, answers + 1
  end
end

function Seat.recall(name)
  return sightings[name]
end

local function outbox(told)
  local items, waiting, changed = {}, {}, {}
  for entry in Seat.each(news) do
    if entry.answer > told then
      items[#items + 1], waiting[#waiting + 1] = entry.item, entry
    end
  end
  news = waiting
  for name, answer in pairs(unsent) do
    if answer > told then
      changed[name] = sightings[name]
    else
      unsent[name] = nil
    end
  end
  return items, changed
end

local function verb(name)
  assert(Seat.declared.verbs[name], "no such verb")
  return assert(Seat.verbs[name], "not implemented: " .. name)
end

local function require_single_player()
  if Game.IsGameMultiPlayer() then
    Seat.refuse("game_unavailable", { reason = "this game is multiplayer: load a single-player game" })
  end
end

local function checked(name, order)
  require_single_player()
  local clock = Seat.facts.clock()
  if not (clock.my_turn or Seat.declared.verbs[name].off_turn) then
    Seat.refuse("not_my_turn", {})
  end
  if clock.my_turn and Game.IsProcessingMessages() then
    Seat.busy()
  end
  return verb(name).check(order) or {}
end

local phases = {}

function phases.read(name, args)
  require_single_player()
  local owner = name:match("^(.*)_offers$")
  if owner then
    return verb(owner).offers(args)
  end
  assert(Seat.declared.facts[name] or name == "vocabulary", "no such fact")
  return assert(Seat.facts[name], "not implemented: " .. name)(args)
end

phases.check = checked

-- The game may have moved since the check, and its core trusts the sender.
function phases.send(name, state)
  local memo = checked(name, state.order)
  local sent, problem = pcall(verb(name).send, state.order, memo)
  if not sent then
    error(type(problem) == "table" and Seat.to_json(problem) or problem, 0) -- too late to refuse
  end
  return memo
end

function phases.confirm(name, state)
  local done = verb(name).confirm(state.order, state.memo)
  return { done = done, memo = not done and state.memo or nil }
end

function phases.turn(name, turn)
  require_single_player()
  return Seat.turn[name](turn)
end

function phases.recall(_, remembered)
  for name, value in pairs(remembered) do
    sightings[name] = value
  end
  recalled = true
end

local function answer(text)
  local asked, results = Seat.from_json(text), {}
  if not recalled and (asked.requests[1] or {})[1] ~= "recall" then
    return Seat.to_json({ number = 0, game = Seat.identity(), clock = Seat.facts.clock() })
  end
  for request in Seat.each(asked.requests) do
    local done, value = pcall(phases[request[1]], request[2], request[3])
    if done then
      results[#results + 1] = { value = value }
    else
      results[#results + 1] = type(value) == "table" and value or { error = tostring(value) }
    end
  end
  local faults = Seat.map(Seat.watchers, function(watch)
    local done, problem = pcall(watch)
    return not done and tostring(problem) or nil
  end)
  -- A client that has just started knows no number, and is told again whatever is still here.
  local items, changed = outbox(asked.told <= answers and asked.told or 0)
  answers = answers + 1
  return Seat.to_json({
    number = answers,
    game = Seat.identity(),
    clock = Seat.facts.clock(),
    news = items,
    sightings = changed,
    results = results,
    faults = faults,
  })
end

local function print_marked(marker, text)
  for start = 1, #text, LINE do
    print(marker .. "|" .. text:sub(start, start + LINE - 1) .. "|")
  end
end

function Seat.say(marker, value)
  print_marked(marker, Seat.to_json(value))
end

function Seat.serve(marker, text, entry)
  local done, said = pcall(Seat[entry] or answer, text)
  print_marked(marker, done and said or Seat.to_json({ error = tostring(said) }))
end
