-- The tables that each subject's file adds to, and the few tools that all of them use.
--
-- facts.NAME(args) returns a fact and changes nothing.
-- verbs.NAME holds:
--   offers(args)          the legal calls, with their figures; args.id is the subject
--   check(order)          refuses, or returns a memo: plain data on how things stand before
--   send(order, memo)     gives the order as the stock interface does, once
--   confirm(order, memo)  returns the reply once the order shows in the game, or else nil
-- The memo is stored outside the game, so confirm works after any restart, and may add to it.
local Bridge = ...

Bridge.facts, Bridge.verbs, Bridge.turn = {}, {}, {}
Bridge.cities = {} -- what the files of cities/ share
Bridge.watchers = {} -- run before every answer, to notice news and remember what is in sight
Bridge.notices = {} -- by popup name: a function from its info to a line of news

-- The game's ipairs also yields index 0.
function Bridge.each(list)
  local index = 0
  return function()
    index = index + 1
    return list[index]
  end
end

function Bridge.map(list, change)
  local changed = {}
  for index = 1, #list do
    changed[#changed + 1] = change(list[index])
  end
  return changed
end

function Bridge.tidy(number)
  return math.floor(number * 10 + 0.5) / 10
end

function Bridge.nonzero(number)
  return number ~= 0 and Bridge.tidy(number) or nil
end

Bridge.YIELDS = { "food", "production", "gold", "science", "culture", "faith" }

-- The record Yields, from amount(the game's number for a yield, its field).
function Bridge.yields(amount)
  local yields = {}
  for name in Bridge.each(Bridge.YIELDS) do
    yields[name] = Bridge.nonzero(amount(YieldTypes["YIELD_" .. name:upper()], name))
  end
  return yields
end

-- more may hold arg, choices, fix, and instead = { VERB, arguments }.
function Bridge.refuse(code, blanks, more)
  for blank in Bridge.each(assert(Bridge.declared.refusals[code], code)) do
    assert(blanks[blank] ~= nil, blank)
  end
  local refusal = more or {}
  refusal.refusal, refusal.blanks = code, blanks
  error(refusal, 0)
end

function Bridge.require(condition, reason, arg)
  if not condition then
    Bridge.refuse("not_allowed", { reason = reason }, { arg = arg })
  end
end

function Bridge.afford(thing, cost, currency, have, arg)
  if cost > have then
    local blanks = { thing = thing, cost = cost, currency = currency, have = have }
    Bridge.refuse("cannot_afford", blanks, { arg = arg })
  end
end

-- Not a refusal: the order is checked again in a moment.
function Bridge.busy()
  error({ busy = true }, 0)
end

-- Whether a check passes, for listing offers.
function Bridge.passes(check, ...)
  local passed, problem = pcall(check, ...)
  if not passed and type(problem) ~= "table" then
    error(problem, 0)
  end
  return passed
end

-- The candidates that pass a verb's check, as its offers.
function Bridge.legal(verb, id, candidates)
  return Bridge.map(candidates, function(offer)
    offer.id = id
    return Bridge.passes(Bridge.verbs[verb].check, offer) and offer or nil
  end)
end

-- A listener that falls silent when a newer upload replaces this one.
function Bridge.listen(event, listener)
  event.Add(function(...)
    if not Bridge.retired then
      listener(...)
    end
  end)
end
