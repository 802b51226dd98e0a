-- The popups that the game has raised. A choice stays until it is answered; a notice is closed.
local Bridge = ...

-- The screen of each popup that is the only trace of a choice.
local CHOICES = {
  BUTTONPOPUP_CITY_CAPTURED = "GenericPopup",
  BUTTONPOPUP_RETURN_CIVILIAN = "GenericPopup",
  BUTTONPOPUP_DECLAREWARMOVE = "DeclareWarPopup",
  BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD = "ChooseGoodyHutReward",
}
local NO_POPUPS = { DiscussionDialog = true, DiploTrade = true, LeaderHeadRoot = true, LoadScreen = true }

local open = {} -- { info, screen (of a choice), shown }

local function named(names, popup_type)
  for name, value in pairs(names) do
    if ButtonPopupTypes[name] == popup_type then
      return value
    end
  end
end

local function holds_choice(screen_name)
  for entry in Bridge.each(open) do
    if entry.screen and screen_name:find(entry.screen, 1, true) then
      return true
    end
  end
  return false
end

local noticed = false

Bridge.listen(Events.SerialEventGameMessagePopup, function(raised)
  local info, screen, word = {}, named(CHOICES, raised.Type), named(Bridge.notices, raised.Type)
  for key, value in pairs(raised) do
    info[key] = value
  end
  -- A screen that is up drops a second popup, whose choice is open all the same.
  local shown = not (screen and holds_choice(screen))
  open[#open + 1] = { info = info, screen = screen, word = word, shown = shown }
  noticed = noticed or word ~= nil
end)

Bridge.listen(Events.SerialEventGameMessagePopupProcessed, function(popup_type)
  for index, entry in pairs(open) do
    if entry.info.Type == popup_type and entry.shown and not entry.word then
      return table.remove(open, index)
    end
  end
end)

function Bridge.popups(name)
  return Bridge.map(open, function(entry)
    return entry.info.Type == ButtonPopupTypes[name] and entry.info or nil
  end)
end

local function may_hold_choice(screen)
  for _, name in pairs(CHOICES) do
    if screen.name:find(name, 1, true) then
      return true
    end
  end
  return false
end

local function only_tells(screen)
  return not (NO_POPUPS[screen.name] or may_hold_choice(screen))
end

-- Whether a screen shows a choice from before this Lua was listening, or one of an unknown kind.
function Bridge.unread_choice()
  for screen in Bridge.each(Bridge.open_screens("")) do
    if may_hold_choice(screen) and not holds_choice(screen.name) then
      return true
    end
  end
  return false
end

-- A notice can count as up with nothing drawn, and until it goes the game's blocker is stale.
local function clear_invisible()
  for name in pairs(Bridge.notices) do
    Events.SerialEventGameMessagePopupProcessed(ButtonPopupTypes[name], 0)
  end
  for screen in Bridge.each(Bridge.screens) do
    if only_tells(screen) then
      screen.dequeue()
    end
  end
end

-- Closes every screen whose closing loses no choice.
function Bridge.close_screens()
  local shown = Bridge.open_screens("")
  for screen in Bridge.each(shown) do
    if only_tells(screen) then
      Bridge.close_screen(screen)
    end
  end
  if not shown[1] and UI.IsPopupUp() then
    clear_invisible()
  end
end

function Bridge.close_popup(info)
  for index, entry in pairs(open) do
    if entry.info == info then
      table.remove(open, index)
      if not entry.screen then
        return Bridge.close_screens()
      end
      -- Its screen may be hidden under another.
      return entry.shown and Bridge.map(Bridge.screens_named(entry.screen), Bridge.close_screen)
    end
  end
end

-- For when no question is open: whatever the popups asked about is gone.
function Bridge.drop_moot_popups()
  for info in Bridge.each(Bridge.map(open, function(entry)
    return not entry.word and entry.info or nil
  end)) do
    Bridge.close_popup(info)
  end
end

-- Closing one notice can bring up the next.
table.insert(Bridge.watchers, function()
  while noticed do
    noticed = false
    local notices = Bridge.map(open, function(entry)
      return entry.word and entry or nil
    end)
    for entry in Bridge.each(notices) do
      Bridge.close_popup(entry.info)
      local text = entry.word(entry.info)
      if text then
        Bridge.tell(text)
      end
    end
  end
end)
