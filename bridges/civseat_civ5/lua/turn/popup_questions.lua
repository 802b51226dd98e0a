-- The questions that the game puts in a popup of their own. Its core checks none of the answers.
local Bridge = ...

local function from_popups(name, ask)
  return function()
    return Bridge.map(Bridge.popups(name), function(info)
      local question = ask(info)
      if question then
        question.popup = info
      end
      return question
    end)
  end
end

Bridge.popup_questions.vote = {
  ask = function()
    if not Bridge.blocked_by("DIPLO_VOTE") or Game.GetVoteCast(Bridge.team_id()) ~= -1 then
      return {}
    end
    local choices, ids = {}, {}
    for player in Bridge.each(Bridge.majors()) do
      if Bridge.met(player) then
        local name = Bridge.player_name(player)
        table.insert(choices, player:GetID() == Bridge.my_id() and 1 or #choices + 1, name)
        ids[name] = player:GetID()
      end
    end
    local text = "Whom do you vote for as world leader?"
    return { { key = tostring(Game.GetGameTurn()), text = text, choices = choices, ids = ids } }
  end,
  send = function(question, choice)
    Network.SendDiploVote(question.ids[choice])
  end,
}

Bridge.popup_questions.freed_civilian = {
  ask = from_popups("BUTTONPOPUP_RETURN_CIVILIAN", function(info)
    local unit, owner = Bridge.find_unit(info.Data3), Players[info.Data2]
    if unit then
      local who = Bridge.player_name(owner)
      local text = "You freed a " .. Bridge.unit_name(unit) .. " that belonged to " .. who .. ". Return it?"
      local choices = { "keep", owner:IsAlive() and "return" or nil }
      return { key = tostring(info.Data3), text = text, choices = choices, who = who,
        x = unit:GetX(), y = unit:GetY() }
    end
  end),
  check = function(question)
    return { unit = question.popup.Data3 }
  end,
  send = function(question, choice)
    Network.SendReturnCivilian(choice == "return", question.popup.Data2, question.popup.Data3)
    Bridge.close_popup(question.popup)
  end,
  -- A worker that is kept shows no change. A settler becomes a worker.
  confirm = function(choice, memo)
    local unit = Bridge.find_unit(memo.unit)
    local done = not unit or choice == "keep" and not Bridge.unit_kind(unit).Found
    return done and {} or nil
  end,
}

Bridge.popup_questions.ruins = {
  ask = from_popups("BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD", function(info)
    local unit, choices, ids = Bridge.find_unit(info.Data2), {}, {}
    for goody in GameInfo.GoodyHuts() do
      if unit and Bridge.me():CanGetGoody(unit:GetPlot(), goody.ID, unit) then
        local name = goody.Type:gsub("^GOODY_", ""):lower()
        choices[#choices + 1], ids[name] = name, goody.ID
      end
    end
    return choices[1] and {
      key = info.Data2 .. ":" .. unit:GetPlot():GetPlotIndex(), choices = choices, ids = ids,
      text = "What does your " .. Bridge.unit_name(unit) .. " take from the ruins?",
      x = unit:GetX(), y = unit:GetY(),
    }
  end),
  check = function(question, choice)
    return { unit = question.popup.Data2, goody = question.ids[choice] }
  end,
  send = function(question, _, memo)
    Network.SendGoodyChoice(Bridge.my_id(), question.x, question.y, memo.goody, memo.unit)
    Bridge.close_popup(question.popup)
  end,
  -- No reward comes twice running, and an upgrade replaces the unit.
  confirm = function(_, memo)
    local unit = Bridge.find_unit(memo.unit)
    return not (unit and Bridge.me():CanGetGoody(unit:GetPlot(), memo.goody, unit)) and {} or nil
  end,
}

local DIG = { landmark = 1, artifact = 2, other_artifact = 3, culture = 4, writing = 5 }

local function has_slot(name)
  return Bridge.me():HasAvailableGreatWorkSlot(GameInfo.GreatWorkSlots["GREAT_WORK_SLOT_" .. name].ID)
end

Bridge.popup_questions.archaeology = {
  ask = function()
    local plot = Bridge.me():GetNextDigCompletePlot()
    if not plot then
      return {}
    end
    local choices, text = { "landmark" }, "A dig is complete."
    if plot:HasWrittenArtifact() then
      choices = { "culture", has_slot("LITERATURE") and "writing" or nil }
    elseif has_slot("ART_ARTIFACT") then
      local first, second = plot:GetArchaeologyArtifactPlayer1(), plot:GetArchaeologyArtifactPlayer2()
      choices[2], text = "artifact", text .. " The artifact is from " .. Bridge.player_name(Players[first])
      if second ~= -1 and not Players[second]:IsBarbarian() then
        choices[3], text = "other_artifact", text .. ", the other from "
          .. Bridge.player_name(Players[second])
      end
    end
    local key = tostring(plot:GetPlotIndex())
    return { { key = key, text = text, choices = choices, x = plot:GetX(), y = plot:GetY() } }
  end,
  send = function(_, choice)
    Network.SendArchaeologyChoice(Bridge.my_id(), -1, DIG[choice])
  end,
}

Bridge.popup_questions.war_move = {
  ask = from_popups("BUTTONPOPUP_DECLAREWARMOVE", function(info)
    local other = Players[Teams[info.Data1]:GetLeaderID()]
    local who, id = Bridge.player_name(other), other:GetID()
    local allowed = Bridge.passes(Bridge.war_verb(other:IsMinorCiv()).check, { id = id })
    return not Bridge.at_war(other) and {
      key = id .. ":" .. info.Data2 .. ":" .. info.Data3, who = who, x = info.Data2, y = info.Data3,
      text = "That move means war with " .. who .. ". After declaring it, order the move again.",
      choices = { "cancel", allowed and "declare_war" or nil },
    } or nil
  end),
  check = function(question)
    return { team = question.popup.Data1 }
  end,
  send = function(question, choice, memo)
    if choice == "declare_war" then
      Network.SendChangeWar(memo.team, true)
    end
    Bridge.close_popup(question.popup)
  end,
  confirm = function(choice, memo)
    return (choice == "cancel" or Bridge.team():IsAtWar(memo.team)) and {} or nil
  end,
}
