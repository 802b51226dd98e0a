-- Choices that the game holds open: how to tell, and closing their popups.
local Bridge = ...

-- The id of the notification that asks for this choice. Only its summary tells its kind.
function Bridge.pending_choice(kind)
  local me, summary = Bridge.me(), Locale.ConvertTextKey("TXT_KEY_NOTIFICATION_SUMMARY_" .. kind)
  for index = me:GetNumNotifications() - 1, 0, -1 do
    if not me:GetNotificationDismissed(index) and me:GetNotificationSummaryStr(index) == summary then
      return me:GetNotificationIndex(index)
    end
  end
  if me:GetEndTurnBlockingType() == EndTurnBlockingTypes["ENDTURN_BLOCKING_" .. kind] then
    return me:GetEndTurnBlockingNotificationIndex()
  end
end

-- Left open, a choice's popup would let the choice be made twice.
function Bridge.close_choice(popup)
  for info in Bridge.each(Bridge.popups("BUTTONPOPUP_" .. popup)) do
    Bridge.close_popup(info)
  end
end
