-- Notifications, and the choices that come in a popup. The core takes any answer to these.
local S = ...
local Game, Player, Plot, Network = S.Game, S.Player, S.Plot, S.Network

function S.notify(name, text, first, second)
  local list = S.world.notifications
  table.insert(list, { id = #list, text = text, turn = S.world.turn })
  local kind = S.NotificationTypes["NOTIFICATION_" .. name]
  S.Events.NotificationAdded(#list - 1, kind, text, text, first or -1, second or -1, S.ME)
  return #list - 1
end

function Player:GetNumNotifications() return #S.world.notifications end
function Player:GetNotificationIndex(index) return S.world.notifications[index + 1].id end
function Player:GetNotificationStr(index) return S.world.notifications[index + 1].text end
function Player:GetNotificationTurn(index) return S.world.notifications[index + 1].turn end

-- world.waits_for is a blocker that a test stages, and world.blocking its notification.
table.insert(S.blockers, 1, function()
  return S.world.waits_for or S.world.dig and "CHOOSE_ARCHAEOLOGY"
end)

function S.UI.RemoveNotification(id)
  if id == S.world.blocking then
    S.world.waits_for, S.world.blocking = nil, -1
  end
end

function Game.GetVoteCast() return S.world.vote_cast or -1 end
function Network.SendDiploVote(player)
  S.later(function()
    S.world.vote_cast, S.world.waits_for = player, nil
  end)
end

function Network.SendReturnCivilian(give_back, owner, id)
  S.later(function()
    for _, unit in ipairs(S.me().units) do
      if unit.id == id and (give_back or unit.type == S.ids.UNIT_SETTLER) then
        S.remove_unit(unit)
        local kind = give_back and S.info.Units[unit.type].Type or "UNIT_WORKER"
        return S.add_unit(give_back and owner or S.ME, kind, unit.x, unit.y)
      end
    end
  end)
end

S.named("GoodyHuts", "GOODY_", "POPULATION CULTURE GOLD")

function Player:CanGetGoody(_, goody) return goody ~= S.world.last_goody end
function Network.SendGoodyChoice(_, _, _, goody)
  S.later(function()
    S.world.last_goody, S.world.goodies = goody, (S.world.goodies or 0) + 1
  end)
end

S.rows("GreatWorkSlots", { { Type = "GREAT_WORK_SLOT_ART_ARTIFACT" } })
S.rows("GreatWorkSlots", { { Type = "GREAT_WORK_SLOT_LITERATURE" } })

-- world.dig is { x, y, first, second, written }.
function Player:GetNextDigCompletePlot() return S.world.dig and S.plot(S.world.dig.x, S.world.dig.y) end
function Player:HasAvailableGreatWorkSlot() return not S.world.slots_full end
function Plot:HasWrittenArtifact() return S.world.dig.written or false end
function Plot:GetArchaeologyArtifactPlayer1() return S.world.dig.first end
function Plot:GetArchaeologyArtifactPlayer2() return S.world.dig.second or -1 end
function Network.SendArchaeologyChoice(_, _, choice)
  S.later(function()
    S.world.dig, S.world.dug = nil, choice
  end)
end
