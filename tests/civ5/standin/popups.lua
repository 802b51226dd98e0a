-- The popups' scripts, reduced to how each opens and closes, and the name of its close function.
local S = ...

-- loose: it shows itself without the queue. drops: it ignores a popup while it holds another.
local SCREENS = {
  GenericPopup = {
    "CITY_CAPTURED RETURN_CIVILIAN ANNEX_CITY CONFIRMCOMMAND", close = "HideWindow", drops = true,
  },
  DeclareWarPopup = { "DECLAREWARMOVE", close = "HideWindow", drops = true },
  ChooseGoodyHutReward = { "CHOOSE_GOODY_HUT_REWARD", loose = true, drops = true },
  ChooseMayaBonus = { "CHOOSE_MAYA_BONUS", loose = true },
  ChooseFaithGreatPerson = { "CHOOSE_FAITH_GREAT_PERSON", loose = true },
  TechPopup = { "CHOOSETECH", close = "ClosePopup", loose = true },
  AdvisorModal = { "ADVISOR_MODAL", close = "Close" },
  Demographics = { "DEMOGRAPHICS", close = "OnBack" },
  ChooseArchaeologyPopup = { "CHOOSE_ARCHAEOLOGY", close = "OnClose" },
  ChooseReligionPopup = { "FOUND_RELIGION", close = "OnClose" },
  TechAwardPopup = { "TECH_AWARD", close = "OnClose", priority = 1 },
  LeagueSplash = { "LEAGUE_SPLASH", close = "OnClose", priority = 1 },
  GoodyHutPopup = { "GOODY_HUT_REWARD", close = "OnCloseButtonClicked", priority = 1 },
  BarbarianCampPopup = { "BARBARIAN_CAMP_REWARD", close = "OnCloseButtonClicked", priority = 1 },
  CityStateGreetingPopup = { "CITY_STATE_GREETING", close = "OnCloseButtonClicked", priority = 1 },
  NaturalWonderPopup = { "NATURAL_WONDER_REWARD", close = "OnCloseButtonClicked", priority = 1 },
  NewEraPopup = { "NEW_ERA", close = "OnClose", priority = 1 },
  TextPopup = { "TEXT", close = "OnCloseButtonClicked", priority = 1 },
}

local function script(name, screen, globals)
  local context, types = globals.ContextPtr, {}
  for word in screen[1]:gmatch("%S+") do
    types[S.ButtonPopupTypes["BUTTONPOPUP_" .. word]] = true
  end

  S.Events.SerialEventGameMessagePopup.Add(function(info)
    if types[info.Type] and not (screen.drops and S.world.popups[name]) then
      S.world.popups[name] = info
      if screen.loose then
        return context:SetHide(false)
      end
      globals.UIManager:QueuePopup(context, screen.priority)
      return screen.drops and S.Events.SerialEventGameMessagePopupShown(info)
    end
  end)

  local function processed(forget)
    local info = S.world.popups[name]
    S.world.popups[name] = not forget and info or nil
    return info and S.Events.SerialEventGameMessagePopupProcessed(info.Type, 0)
  end

  -- Those whose buttons are closures say themselves when they are done; the others, when they hide.
  if screen.close ~= "HideWindow" then
    context:SetShowHideHandler(function(hidden)
      if hidden then
        return processed(screen.loose)
      end
      S.Events.SerialEventGameMessagePopupShown(S.world.popups[name])
    end)
  end

  if screen.close then
    globals[screen.close] = function()
      if screen.loose then
        return context:SetHide(true)
      end
      globals.UIManager:DequeuePopup(context)
      return screen.drops and processed(true)
    end
  end
end

for name, screen in pairs(SCREENS) do
  S.screen(name, function(globals) script(name, screen, globals) end)
end
