-- News from the game's notifications.
local Bridge = ...

-- Notifications that mirror a todo, a threat, or a change that observations.lua tells.
local NOISE = [[TECH FREE_TECH POLICY FREE_POLICY PRODUCTION UNIT_PROMOTION CITY_RANGE_ATTACK BUY_TILE
ENEMY_IN_TERRITORY DIPLO_VOTE FREE_GREAT_PERSON FOUND_PANTHEON FOUND_RELIGION ENHANCE_RELIGION
MAYA_LONG_COUNT FAITH_GREAT_PERSON ADD_REFORMATION_BELIEF LEAGUE_CALL_FOR_PROPOSALS CHOOSE_ARCHAEOLOGY
LEAGUE_CALL_FOR_VOTES CHOOSE_IDEOLOGY CITY_GROWTH TECH_AWARD MET_MINOR]]
local noise = {}
for name in NOISE:gmatch("%S+") do
  noise[NotificationTypes["NOTIFICATION_" .. name]] = true
end

-- No notification gives its plot to Lua, but many name a city of mine.
local function city_named(text)
  local found, longest = nil, 0
  for city in Bridge.each(Bridge.my_cities()) do
    local name = Bridge.city_name(city)
    if #name > longest and text:find(name, 1, true) then
      found, longest = city, #name
    end
  end
  return found
end

local function tell_at(text, city, turn)
  Bridge.tell(text, city and city:GetX(), city and city:GetY(), turn)
end

local function finished(text, order, item)
  local made = order == OrderTypes.ORDER_TRAIN and GameInfo.Units
    or order == OrderTypes.ORDER_CONSTRUCT and GameInfo.Buildings
    or order == OrderTypes.ORDER_CREATE and GameInfo.Projects
  local city = city_named(text)
  if made and made[item] then
    tell_at((city and Bridge.city_name(city) or "A city") .. " finished " .. Bridge.name(made[item]), city)
  end
end

local added, known = {}, nil

Bridge.listen(Events.NotificationAdded, function(id, kind, text, _, first, second, player)
  if (player or Bridge.my_id()) == Bridge.my_id() then
    added[#added + 1] = { id = id, kind = kind, text = Bridge.text(text), first = first, second = second }
  end
end)

-- Those from before this Lua arrived, whose types are lost.
local function backlog()
  local me, told, count = Bridge.me(), Bridge.recall("notification") or -1, Bridge.me():GetNumNotifications()
  local newest = count > 0 and me:GetNotificationIndex(count - 1) or -1
  known = {}
  for index = 0, count - 1 do
    local id, turn = me:GetNotificationIndex(index), me:GetNotificationTurn(index)
    local untold = id > told or told > newest -- an earlier save counts from an earlier number
    known[id] = true
    if untold and turn >= Game.GetGameTurn() - 1 and id ~= me:GetEndTurnBlockingNotificationIndex() then
      local text = Bridge.text(me:GetNotificationStr(index))
      tell_at(text, city_named(text), turn)
    end
  end
  if count > 0 then
    Bridge.remember("notification", newest)
  end
end

local function notifications()
  local batch = added
  added = {}
  for item in Bridge.each(batch) do
    if not known[item.id] then
      known[item.id] = true
      Bridge.remember("notification", item.id)
      if item.kind == NotificationTypes.NOTIFICATION_PRODUCTION then
        finished(item.text, item.first, item.second)
      elseif not noise[item.kind] then
        tell_at(item.text, city_named(item.text))
      end
    end
  end
end

table.insert(Bridge.watchers, function()
  if not known then
    backlog()
    Bridge.close_screens()
  end
  notifications()
end)
