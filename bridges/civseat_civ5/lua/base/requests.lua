-- The way in for every request.
local Seat = ...

local LINE = 800 -- nobody has measured how long a printed line may be
local recalled = false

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
  Seat.restore(remembered)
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
  local number, items, changed = Seat.outbox(asked.told)
  return Seat.to_json({
    number = number,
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
