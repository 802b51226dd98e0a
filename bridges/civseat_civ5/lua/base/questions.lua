-- The questions fact and the answer verb, over whatever each subject is asking.
--
-- popup_questions.KIND holds:
--   ask()                          its open questions: { key, text, choices, who?, items?, x?, y? },
--                                  the safest choice first. key is text that no other open one has.
--   check(question, choice, order) optional: refuses, or returns a memo
--   send(question, choice, memo, order)
--   confirm(choice, memo, order)   optional: the reply's further fields, or nil while it waits.
--                                  Without it, an answer is done once its question is gone.
-- A question's `unlisted` choices are legal but need more than a word, such as counter.
local Bridge = ...

Bridge.popup_questions = {}

-- From the key, so that an id outlives a restart and a reload. A key can recur once it is answered.
local function id_of(key)
  local hash = 0
  for index = 1, #key do
    hash = (hash * 131 + key:byte(index)) % 999983
  end
  repeat
    hash = hash + 1
  until not Bridge.recall("answered" .. hash)
  return hash
end

local function open_questions()
  local kinds, open = {}, {}
  for kind in pairs(Bridge.popup_questions) do
    kinds[#kinds + 1] = kind
  end
  table.sort(kinds)
  for kind in Bridge.each(kinds) do
    for question in Bridge.each(Bridge.popup_questions[kind].ask()) do
      question.kind, question.id = kind, id_of(kind .. ":" .. question.key)
      open[#open + 1] = question
    end
  end
  return open
end

local function find(id)
  for question in Bridge.each(open_questions()) do
    if question.id == id then
      return question
    end
  end
end

local function open_question(id)
  return find(id) or Bridge.refuse("unknown_id", { kind = "question", id = id }, { arg = "id" })
end

local function options(question)
  return Bridge.map(question.choices, function(choice)
    return { id = question.id, choice = choice }
  end)
end

function Bridge.facts.questions()
  return Bridge.map(open_questions(), function(q)
    local asked = { id = q.id, kind = q.kind, text = q.text, who = q.who, x = q.x, y = q.y }
    asked.items, asked.options = q.items, options(q)
    return asked
  end)
end

local function chosen(question, said)
  local spellings = Bridge.facts.vocabulary()
  local type_name = said:upper()
  local meant = Bridge.folded(spellings.tech[type_name] or spellings.item[type_name] or said)
  for list in Bridge.each({ question.choices, question.unlisted or {} }) do
    for choice in Bridge.each(list) do
      if Bridge.folded(choice) == meant then
        return choice
      end
    end
  end
  local reason = "this question's choices are " .. table.concat(question.choices, ", ")
  Bridge.refuse("not_allowed", { reason = reason }, { arg = "choice" })
end

Bridge.verbs.answer = {
  offers = function(args)
    return options(open_question(args.id))
  end,

  check = function(order)
    local question = open_question(order.id)
    local choice, check = chosen(question, order.choice), Bridge.popup_questions[question.kind].check
    local has_items = order.items and order.items[1]
    Bridge.require(not has_items or question.unlisted, Bridge.reasons.items_need_counter(), "items")
    return { kind = question.kind, choice = choice, own = check and check(question, choice, order) or {} }
  end,

  send = function(order, memo)
    Bridge.popup_questions[memo.kind].send(open_question(order.id), memo.choice, memo.own, order)
  end,

  confirm = function(order, memo)
    local confirm, reply = Bridge.popup_questions[memo.kind].confirm, nil
    if confirm then
      reply = confirm(memo.choice, memo.own, order)
    elseif not find(order.id) then
      reply = {}
    end
    if reply then
      reply.chose = memo.choice
      Bridge.remember("answered" .. order.id, true)
    end
    return reply
  end,
}
