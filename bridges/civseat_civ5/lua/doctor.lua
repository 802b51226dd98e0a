-- Which of the names that civseat calls the running game lacks.
local Bridge = ...

local function samples()
  local me, screen = Bridge.me(), Bridge.screens[1]
  local controls
  for other in Bridge.each(Bridge.screens) do
    controls = controls or other.name == "DiscussionDialog" and other.controls.LeaderSpeech
  end
  return {
    player = me,
    team = Bridge.team(),
    plot = Map.GetPlotByIndex(0),
    deal = UI.GetScratchDeal(),
    unit = Bridge.my_units()[1] or false,
    city = me:GetCapitalCity() or false,
    league = Bridge.league() or false,
    screen = screen and screen.context or false,
    control = controls or false,
  }
end

local function has(holder, key)
  local found, value = pcall(function()
    return holder[key]
  end)
  return found and value ~= nil
end

function Bridge.lacking(text)
  local objects, report = samples(), { lacking = {}, absent = {}, screens = {} }
  for name in Bridge.each(Bridge.from_json(text)) do
    local root, key = name:match("^(%w*)[.:]([%w_]+)$")
    local found = root ~= "" and has(select(2, pcall(loadstring("return " .. root))), key)
    for _, object in pairs(root == "" and objects or {}) do
      found = found or object and has(object, key)
    end
    if not found then
      table.insert(report.lacking, name)
    end
  end
  for kind, object in pairs(objects) do
    if not object then
      table.insert(report.absent, kind)
    end
  end
  for screen in Bridge.each(Bridge.screens) do
    table.insert(report.screens, screen.name)
  end
  return Bridge.to_json(report)
end
