-- News: the game's notifications, alerts and notices, and changes that it does not announce.
local Seat = ...

-- Notifications that mirror a todo, a threat, or a change that is told below.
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
  local found
  for city in Seat.each(Seat.my_cities()) do
    if text:find(city:GetName(), 1, true) and #city:GetName() > (found and #found:GetName() or 0) then
      found = city
    end
  end
  return found
end

local function tell_at(text, city, turn)
  Seat.tell(text, city and city:GetX(), city and city:GetY(), turn)
end

local function finished(text, order, item)
  local made = order == OrderTypes.ORDER_TRAIN and GameInfo.Units
    or order == OrderTypes.ORDER_CONSTRUCT and GameInfo.Buildings
    or order == OrderTypes.ORDER_CREATE and GameInfo.Projects
  local city = city_named(text)
  if made and made[item] then
    tell_at((city and city:GetName() or "A city") .. " finished " .. Seat.name(made[item]), city)
  end
end

local added, known, alerts = {}, nil, {}

Seat.listen(Events.NotificationAdded, function(id, kind, text, _, first, second, player)
  if (player or Seat.my_id()) == Seat.my_id() then
    added[#added + 1] = { id = id, kind = kind, text = Seat.text(text), first = first, second = second }
  end
end)

-- Fights, ruins, and what a city with a queue has finished.
Seat.listen(Events.GameplayAlertMessage, function(text)
  text = Seat.text(text)
  alerts[text] = Game.GetGameTurn()
  Seat.tell(text)
end)

-- Those from before this Lua arrived, whose types are lost.
local function backlog()
  local me, told, count = Seat.me(), Seat.recall("notification") or -1, Seat.me():GetNumNotifications()
  local newest = count > 0 and me:GetNotificationIndex(count - 1) or -1
  known = {}
  for index = 0, count - 1 do
    local id, turn = me:GetNotificationIndex(index), me:GetNotificationTurn(index)
    local untold = id > told or told > newest -- an earlier save counts from an earlier number
    known[id] = true
    if untold and turn >= Game.GetGameTurn() - 1 and id ~= me:GetEndTurnBlockingNotificationIndex() then
      local text = Seat.text(me:GetNotificationStr(index))
      tell_at(text, city_named(text), turn)
    end
  end
  if count > 0 then
    Seat.remember("notification", newest)
  end
end

local function notifications()
  local batch = added
  added = {}
  for item in Seat.each(batch) do
    if not known[item.id] then
      known[item.id] = true
      Seat.remember("notification", item.id)
      if item.kind == NotificationTypes.NOTIFICATION_PRODUCTION then
        finished(item.text, item.first, item.second)
      elseif not noise[item.kind] then
        tell_at(item.text, city_named(item.text))
      end
    end
  end
end

local last, lacking = nil, {}

local function sightings(now)
  local owners, lists = {}, {}
  for unit in Seat.each(Seat.foreign_units()) do
    local key = "u" .. unit:GetOwner() .. ":" .. unit:GetID()
    now[key] = true
    if last and not last[key] then
      local owner = Seat.player_name(Players[unit:GetOwner()])
      owners[#owners + 1] = not lists[owner] and owner or nil
      lists[owner] = lists[owner] or {}
      table.insert(lists[owner], Seat.unit_name(unit) .. " (" .. unit:GetX() .. "," .. unit:GetY() .. ")")
    end
  end
  for owner in Seat.each(owners) do
    Seat.tell("Sighted " .. owner .. ": " .. table.concat(lists[owner], ", "))
  end
end

-- The first survey only takes stock.
local function survey()
  local now, team = {}, Seat.team()
  if not last then
    for tech in GameInfo.Technologies() do
      lacking[#lacking + 1] = tech.ID
    end
  end
  lacking = Seat.map(lacking, function(tech)
    if not team:IsHasTech(tech) then
      return tech
    elseif last then
      Seat.tell("Learned " .. Seat.name(GameInfo.Technologies[tech]))
    end
  end)
  for city in Seat.each(Seat.my_cities()) do
    local key, size = "c" .. city:GetID(), city:GetPopulation()
    local before = last and last[key] or size
    now[key] = size
    if size ~= before then
      tell_at(city:GetName() .. (size > before and " grew to " or " shrank to ") .. size, city)
    end
  end
  for player in Seat.each(Seat.players()) do
    local key = "p" .. player:GetID()
    now[key] = Seat.met(player) and not player:IsBarbarian()
    if now[key] and last and not last[key] then
      Seat.tell("Met " .. Seat.player_name(player))
    end
  end
  sightings(now)
  last = now
end

table.insert(Seat.watchers, function()
  if not known then
    backlog()
    Seat.close_screens()
  end
  notifications()
  if not last or Seat.me():IsTurnActive() then
    survey()
  end
end)

-- Notices. The silent ones repeat a notification or a change told above.
local notices = Seat.notices or {}
Seat.notices = notices

local SILENT = [[TECH_AWARD WONDER_COMPLETED_ACTIVE_PLAYER GREAT_PERSON_REWARD GOLDEN_AGE_REWARD WHOS_WINNING
GREAT_WORK_COMPLETED_ACTIVE_PLAYER NATURAL_WONDER_REWARD LEAGUE_PROJECT_COMPLETED CITY_STATE_MESSAGE]]
for name in SILENT:gmatch("%S+") do
  notices["BUTTONPOPUP_" .. name] = function() end
end

function notices.BUTTONPOPUP_TEXT(info)
  return info.Text and Seat.text(info.Text)
end

function notices.BUTTONPOPUP_NEW_ERA(info)
  return "A new era: " .. Seat.name(GameInfo.Eras[info.Data1])
end

function notices.BUTTONPOPUP_LEAGUE_SPLASH(info)
  return "The World Congress enters a new stage, hosted by " .. Seat.player_name(Players[info.Data2])
end

function notices.BUTTONPOPUP_BARBARIAN_CAMP_REWARD(info)
  return "Cleared a barbarian camp for " .. info.Data1 .. " gold"
end

function notices.BUTTONPOPUP_CITY_STATE_GREETING(info)
  local gifts = {}
  gifts[1] = info.Data2 > 0 and info.Data2 .. " gold" or nil
  gifts[#gifts + 1] = info.Data3 > 0 and info.Data3 .. " faith" or nil
  return gifts[1] and Seat.player_name(Players[info.Data1]) .. " gave " .. table.concat(gifts, " and ")
end

function notices.BUTTONPOPUP_GOODY_HUT_REWARD(info)
  local text = Seat.text(Locale.ConvertTextKey(GameInfo.GoodyHuts[info.Data1].Description, info.Data2))
  return alerts[text] ~= Game.GetGameTurn() and text or nil
end
