-- News from the game's alerts, and from the popups that only tell.
local Bridge = ...

local notices, alerts = Bridge.notices, {}

-- Fights, ruins, and what a city with a queue has finished.
Bridge.listen(Events.GameplayAlertMessage, function(text)
  text = Bridge.text(text)
  alerts[text] = Game.GetGameTurn()
  Bridge.tell(text)
end)

-- These repeat a notification or an observation.
local SILENT = [[TECH_AWARD WONDER_COMPLETED_ACTIVE_PLAYER GREAT_PERSON_REWARD GOLDEN_AGE_REWARD WHOS_WINNING
GREAT_WORK_COMPLETED_ACTIVE_PLAYER NATURAL_WONDER_REWARD LEAGUE_PROJECT_COMPLETED CITY_STATE_MESSAGE
VOTE_RESULTS]]
for name in SILENT:gmatch("%S+") do
  notices["BUTTONPOPUP_" .. name] = function() end
end

function notices.BUTTONPOPUP_TEXT(info)
  return info.Text and Bridge.text(info.Text)
end

function notices.BUTTONPOPUP_NEW_ERA(info)
  return "A new era: " .. Bridge.name(GameInfo.Eras[info.Data1])
end

function notices.BUTTONPOPUP_LEAGUE_SPLASH(info)
  return "The World Congress enters a new stage, hosted by " .. Bridge.player_name(Players[info.Data2])
end

function notices.BUTTONPOPUP_BARBARIAN_CAMP_REWARD(info)
  return "Cleared a barbarian camp for " .. info.Data1 .. " gold"
end

function notices.BUTTONPOPUP_CITY_STATE_GREETING(info)
  local gifts = {}
  gifts[1] = info.Data2 > 0 and info.Data2 .. " gold" or nil
  gifts[#gifts + 1] = info.Data3 > 0 and info.Data3 .. " faith" or nil
  return gifts[1] and Bridge.player_name(Players[info.Data1]) .. " gave " .. table.concat(gifts, " and ")
end

function notices.BUTTONPOPUP_GOODY_HUT_REWARD(info)
  local text = Bridge.text(Locale.ConvertTextKey(GameInfo.GoodyHuts[info.Data1].Description, info.Data2))
  return alerts[text] ~= Game.GetGameTurn() and text or nil
end
