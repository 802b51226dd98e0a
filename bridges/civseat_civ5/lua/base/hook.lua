-- Runs in a screen's own state, and hands over what the game's main state cannot reach.
-- With NAME, it must fit in one command.
LuaEvents.CivseatScreen(NAME, {
  context = ContextPtr,
  controls = Controls,
  close = OnCloseButtonClicked or OnClose or HideWindow or ClosePopup or Close or OnActivateButtonClicked,
  dequeue = function() UIManager:DequeuePopup(ContextPtr) end,
  back = OnBack,
  leave = OnReturn,
  propose = OnPropose,
  buttons = { OnButton1, OnButton2, OnButton3, OnButton4, OnButton5, OnButton6, OnButton7, OnButton8 },
  confirms = { DenounceConfirm = OnDenonceConfirmYes, WarConfirm = OnWarConfirmYes },
})
