-- What the executable gives a screen's script: its context, and the one queue of popups.
--
-- world.open holds the screens on show, world.queued those in the queue, and world.up the types of
-- popup that were announced as shown and not yet as processed.
local S = ...
local ContextPtr, UIManager, UI = S.ContextPtr, S.UIManager, S.UI

local handlers = {}

function S.blank_interface(world)
  world.open, world.queued, world.up, world.popups, world.talk = {}, {}, {}, {}, nil
end
table.insert(S.setups, 1, S.blank_interface)

-- fill puts the screen's functions and controls among the globals of its state.
function S.screen(name, fill)
  S.screens[name] = function(globals)
    handlers[name] = nil
    globals.ContextPtr = S.outward({ class = "ContextPtr", name = name })
    fill(globals)
  end
end

function S.show(name, shown)
  if (S.world.open[name] or false) ~= shown then
    S.world.open[name] = shown or nil
    return handlers[name] and handlers[name](not shown, false)
  end
end

function ContextPtr:IsHidden() return not S.world.open[self.name] end
function ContextPtr:SetHide(hidden) S.show(self.name, not hidden) end
function ContextPtr:SetShowHideHandler(handler) handlers[self.name] = handler end

-- Only the first of the most urgent is drawn.
local function arrange()
  local top
  for _, entry in ipairs(S.world.queued) do
    top = (not top or entry.priority > top.priority) and entry or top
  end
  for _, entry in ipairs({ unpack(S.world.queued) }) do
    if entry ~= top then
      S.show(entry.name, false)
    end
  end
  return top and S.show(top.name, not top.undrawn)
end

local function place_of(name)
  for place, entry in ipairs(S.world.queued) do
    if entry.name == name then
      return place
    end
  end
end

function UIManager:QueuePopup(context, priority)
  if not place_of(context.name) then
    table.insert(S.world.queued, { name = context.name, priority = priority or 0, undrawn = S.undrawn })
    arrange()
  end
end

function UIManager:DequeuePopup(context)
  if place_of(context.name) then
    table.remove(S.world.queued, place_of(context.name))
    S.show(context.name, false)
    arrange()
  end
end
S.globals.UIManager = S.outward({ class = "UIManager" })

function UI.IsPopupUp() return next(S.world.up) ~= nil end

table.insert(S.on_wipe, function()
  S.Events.SerialEventGameMessagePopupShown.Add(function(info)
    S.world.up[info.Type] = true
  end)
  S.Events.SerialEventGameMessagePopupProcessed.Add(function(popup_type)
    S.world.up[popup_type or -1] = nil
  end)
end)

function S.popup(name, info)
  info = info or {}
  info.Type = S.ButtonPopupTypes[name]
  S.Events.SerialEventGameMessagePopup(info)
end

-- As reported from the real game: it counts as up, and nothing is drawn.
function S.invisible_popup(name, info)
  S.undrawn = true
  S.popup(name, info)
  S.undrawn, S.world.up[S.ButtonPopupTypes[name]] = nil, true
end

-- A control shows what text() returns, and is hidden while that is nil.
function S.control(text)
  return S.outward({ class = "Controls", text = text })
end

function S.Controls:IsHidden() return self.text() == nil end
function S.Controls:GetText() return self.text() end
