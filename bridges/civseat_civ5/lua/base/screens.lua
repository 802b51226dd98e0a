-- The popups and leader screens, each as hook.lua handed it over from its own state.
local Bridge = ...

Bridge.screens = {} -- each has a name, and the fields that hook.lua gives

-- A state whose name holds one of these is hooked.
function Bridge.screen_names()
  return {
    "Popup", "Choose", "Greeting", "Splash", "Overview", "TechTree", "AdvisorModal", "Demographics",
    "VictoryProgress", "LoadScreen", "DiscussionDialog", "DiploTrade", "LeaderHeadRoot",
  }
end

Bridge.listen(LuaEvents.CivseatScreen, function(name, screen)
  screen.name = name
  table.insert(Bridge.screens, screen)
end)

function Bridge.screens_named(word)
  return Bridge.map(Bridge.screens, function(screen)
    return screen.name:find(word, 1, true) and screen or nil
  end)
end

-- The screens on show whose names hold this word.
function Bridge.open_screens(word)
  return Bridge.map(Bridge.screens_named(word), function(screen)
    return not screen.context:IsHidden() and screen or nil
  end)
end

-- By its own function where it has one. Some have none, and leave the queue or hide in a closure.
function Bridge.close_screen(screen)
  local shut = screen.close or screen.back
  if not (shut and pcall(shut)) then
    screen.dequeue()
    screen.context:SetHide(true)
  end
end

-- The load screen shows its button, and pauses the game, only once all is loaded.
function Bridge.still_loading()
  local screen = Bridge.open_screens("LoadScreen")[1]
  return screen ~= nil and screen.controls.ActivateButton:IsHidden()
end

-- Nothing but that screen pauses a single-player game. Orders given in the pause do nothing.
function Bridge.end_pause()
  if Game.IsPaused() then
    Bridge.map(Bridge.open_screens("LoadScreen"), Bridge.close_screen)
    Game.SetPausePlayer(-1)
  end
end
