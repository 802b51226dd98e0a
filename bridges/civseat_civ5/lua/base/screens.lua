-- The popups and leader screens, each as hook.lua handed it over from its own state.
local Bridge = ...

Bridge.screens = {} -- { name, context, controls, close, back, leave, propose, buttons }

-- A state whose name holds one of these is hooked.
function Bridge.screen_names()
  return {
    "Popup", "Choose", "Greeting", "Splash", "Overview", "TechTree", "AdvisorModal", "LoadScreen",
    "DiscussionDialog", "DiploTrade", "LeaderHeadRoot",
  }
end

Bridge.listen(LuaEvents.CivseatScreen, function(name, screen)
  screen.name = name
  table.insert(Bridge.screens, screen)
end)

-- The screens on show whose names hold this word.
function Bridge.open_screens(word)
  local open = {}
  for screen in Bridge.each(Bridge.screens) do
    if screen.name:find(word, 1, true) and not screen.context:IsHidden() then
      open[#open + 1] = screen
    end
  end
  return open
end
