-- The way in for every request.
local Bridge = ...

local LINE = 800 -- nobody has measured how long a printed line may be
local recalled = false

local function verb(name)
  assert(Bridge.declared.verbs[name], "no such verb")
  return assert(Bridge.verbs[name], "not implemented: " .. name)
end

local function require_playable()
  if Game.IsGameMultiPlayer() then
    Bridge.refuse("game_unavailable", { reason = "this game is multiplayer: load a single-player game" })
  elseif Bridge.still_loading() then
    Bridge.refuse("game_unavailable", { reason = "Civilization V is still loading the game; try again soon" })
  end
end

-- Clears away what stops the game's time.
local function let_time_run(phase)
  if not (Game.IsGameMultiPlayer() or Bridge.still_loading()) then
    Bridge.end_pause()
    Bridge.dismiss_visitor(phase == "check" or phase == "turn")
  end
end

local function checked(name, order)
  require_playable()
  local clock = Bridge.facts.clock()
  if not (clock.my_turn or Bridge.declared.verbs[name].off_turn) then
    Bridge.refuse("not_my_turn", {})
  end
  if clock.my_turn and Game.IsProcessingMessages() then
    Bridge.busy()
  end
  return verb(name).check(order) or {}
end

local phases = {}

function phases.read(name, args)
  require_playable()
  local owner = name:match("^(.*)_offers$")
  if owner then
    return verb(owner).offers(args)
  end
  assert(Bridge.declared.facts[name] or name == "vocabulary", "no such fact")
  return assert(Bridge.facts[name], "not implemented: " .. name)(args)
end

-- Each order has a token, and the memo of the last one sent is kept here too. So a request whose
-- answer was lost can be made again: no order, and no step of a talk, is sent twice.
local orders, latest = 0, {}

function phases.check(name, order)
  local memo = checked(name, order)
  orders = orders + 1
  memo.token = Bridge.life .. orders
  return memo
end

local function known_memo(memo)
  if memo.token and memo.token:sub(1, #Bridge.life) ~= Bridge.life then
    Bridge.refuse("game_unavailable", { reason = "the game was loaded anew during this order" })
  end
  return memo.token and memo.token == latest.token and latest
end

-- The game may have moved since the check, and its core trusts the sender.
function phases.send(name, state)
  if known_memo(state.memo) then
    return latest
  end
  local memo = checked(name, state.order)
  memo.token = state.memo.token
  local sent, problem = pcall(verb(name).send, state.order, memo)
  if type(problem) == "table" and problem.unsent then
    Bridge.busy()
  end
  latest = memo
  if not sent then
    error(type(problem) == "table" and Bridge.to_json(problem) or problem, 0) -- too late to refuse
  end
  return memo
end

function phases.confirm(name, state)
  local memo = known_memo(state.memo) or state.memo
  local done = memo.done or verb(name).confirm(state.order, memo)
  memo.done = done
  return { done = done, memo = not done and memo or nil }
end

function phases.turn(name, args)
  require_playable()
  return Bridge.turn[name](args)
end

function phases.recall(_, remembered)
  Bridge.restore(remembered)
  recalled = true
end

local function answer(text)
  local asked, results = Bridge.from_json(text), {}
  if not recalled and (asked.requests[1] or {})[1] ~= "recall" then
    local game, clock = Bridge.identity(), Bridge.facts.clock()
    return Bridge.to_json({ number = 0, game = game, clock = clock, loaded = Bridge.loaded })
  end
  local faults = {}
  local function guarded(step, ...)
    local done, problem = pcall(step, ...)
    faults[#faults + 1] = not done and tostring(problem) or nil
  end
  guarded(let_time_run, (asked.requests[#asked.requests] or {})[1])
  for request in Bridge.each(asked.requests) do
    local done, value = pcall(phases[request[1]], request[2], request[3])
    if done then
      results[#results + 1] = { value = value }
    else
      results[#results + 1] = type(value) == "table" and value or { error = tostring(value) }
    end
  end
  Bridge.map(Bridge.watchers, guarded)
  local number, items, changed = Bridge.outbox(asked.told)
  return Bridge.to_json({
    number = number,
    game = Bridge.identity(),
    clock = Bridge.facts.clock(),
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

function Bridge.say(marker, value)
  print_marked(marker, Bridge.to_json(value))
end

function Bridge.serve(marker, text, entry)
  local done, said = pcall(Bridge[entry] or answer, text)
  print_marked(marker, done and said or Bridge.to_json({ error = tostring(said) }))
end
