-- News and sightings go out with every answer until a later request says that one arrived.
local Bridge = ...

local answers, news, sightings, unsent = 0, {}, {}, {}

function Bridge.tell(text, x, y, turn)
  local item = { turn = turn or Game.GetGameTurn(), text = text, x = x, y = y }
  news[#news + 1] = { item = item, answer = answers + 1 }
end

-- Text, a number or a boolean that outlives a reload of the same game.
function Bridge.remember(name, value)
  if sightings[name] ~= value then
    sightings[name], unsent[name] = value, answers + 1
  end
end

function Bridge.recall(name)
  return sightings[name]
end

function Bridge.restore(remembered)
  for name, value in pairs(remembered) do
    sightings[name] = value
  end
end

-- The next answer's number, news and sightings. told is the last number that the client has.
function Bridge.outbox(told)
  told = told <= answers and told or 0 -- a higher one is from before this Lua arrived
  local items, waiting, changed = {}, {}, {}
  for entry in Bridge.each(news) do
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
  answers = answers + 1
  return answers, items, changed
end
