-- Choices that the game holds open: how to tell, and the great people to be picked.
local Seat = ...

-- The id of the notification that asks for this choice. Only its summary tells its kind.
function Seat.pending_choice(kind)
  local me, summary = Seat.me(), Locale.ConvertTextKey("TXT_KEY_NOTIFICATION_SUMMARY_" .. kind)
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
function Seat.close_choice(popup)
  for info in Seat.each(Seat.popups("BUTTONPOPUP_" .. popup)) do
    Seat.close_popup(info)
  end
end

local FAITH_BRANCHES = {
  UNITCLASS_WRITER = "AESTHETICS",
  UNITCLASS_ARTIST = "AESTHETICS",
  UNITCLASS_MUSICIAN = "AESTHETICS",
  UNITCLASS_SCIENTIST = "RATIONALISM",
  UNITCLASS_MERCHANT = "COMMERCE",
  UNITCLASS_ENGINEER = "TRADITION",
  UNITCLASS_GREAT_GENERAL = "HONOR",
  UNITCLASS_GREAT_ADMIRAL = "EXPLORATION",
}

local function asker(text, counter, message, popup, allows)
  local function left()
    local me = Seat.me()
    return me[counter](me)
  end

  local function people()
    local me, names, rows = Seat.me(), {}, {}
    for unit in GameInfo.Units({ Special = "SPECIALUNIT_PEOPLE" }) do
      if me:CanTrain(unit.ID, true, true, true, false) and (not allows or allows(me, unit)) then
        names[#names + 1], rows[Seat.name(unit)] = Seat.name(unit), unit
      end
    end
    return names, rows
  end

  return {
    ask = function()
      local names = left() > 0 and people() or {}
      return { names[1] and { key = Game.GetGameTurn() .. ":" .. left(), text = text, choices = names } }
    end,

    check = function(_, choice)
      local _, rows = people()
      local memo = { type = rows[choice].ID, left = left(), had = {} }
      for unit in Seat.each(Seat.my_units()) do
        memo.had["u" .. unit:GetID()] = unit:GetUnitType() == memo.type or nil
      end
      return memo
    end,

    send = function(_, _, memo)
      Network[message](Seat.my_id(), memo.type)
    end,

    confirm = function(_, memo)
      if left() < memo.left then
        Seat.close_choice(popup)
        for unit in Seat.each(Seat.my_units()) do
          if unit:GetUnitType() == memo.type and not memo.had["u" .. unit:GetID()] then
            return { unit = Seat.unit_row(unit) }
          end
        end
        return {}
      end
    end,
  }
end

Seat.askers.great_person =
  asker("Choose a free great person", "GetNumFreeGreatPeople", "SendGreatPersonChoice",
    "CHOOSE_FREE_GREAT_PERSON")

Seat.askers.faith_great_person =
  asker("Choose the great person that faith has earned", "GetNumFaithGreatPeople",
    "SendFaithGreatPersonChoice", "CHOOSE_FAITH_GREAT_PERSON", function(me, unit)
      local branch = FAITH_BRANCHES[unit.Class or ""]
      local id = branch and GameInfoTypes["POLICY_BRANCH_" .. branch]
      return not branch or id and me:IsPolicyBranchFinished(id)
    end)

Seat.askers.maya_great_person =
  asker("Choose the great person of the new b'ak'tun", "GetNumMayaBoosts", "SendMayaBonusChoice",
    "CHOOSE_MAYA_BONUS", function(me, unit)
      return me:GetUnitBaktun(unit.ID) == 0 or me:IsFreeMayaGreatPersonChoice()
    end)
