-- Wars, how players stand with each other, and what I can say to a leader.
local S = ...
local Team, Player = S.Team, S.Player

function S.tie(id, name, other)
  return S.world.ties[id .. name .. other] or false
end

function S.set_tie(id, name, other, value)
  S.world.ties[id .. name .. other] = value or nil
end

local function befriend(id, friends)
  S.set_tie(S.ME, "friend", id, friends)
  S.set_tie(id, "friend", S.ME, friends)
end

table.insert(S.setups, function(world)
  world.ties = {}
end)

function Team:IsForcePeace(team) return (self.treaties or {})[team] or S.tie(self.id, "treaty", team) end
function Team:HasEmbassyAtTeam(team) return S.tie(self.id, "embassy", team) end
function Team:IsDefensivePact(team) return (self.pacts or {})[team] or false end
function Team:GetNumTurnsLockedIntoWar(team) return (self.locked or {})[team] or 0 end
function Team:CanChangeWarPeace(team) return team ~= self.id and not S.world.fixed_wars end

function Team:CanDeclareWar(team)
  return Team.IsHasMet(self, team) and not self.wars[team] and not Team.IsForcePeace(self, team)
    and Team.CanChangeWarPeace(self, team)
end

-- It asks nobody, so it can break a treaty or force a peace.
function S.Network.SendChangeWar(team, at_war)
  S.later(function()
    S.set_war(S.ME, team, at_war)
    for _, id in ipairs(at_war and S.world.order or {}) do
      local bound = Team.IsDefensivePact(S.world.teams[team], id) or S.world.players[id].ally == team
      if bound and id ~= S.ME then
        S.meet(S.ME, id)
        S.set_war(S.ME, id, true)
      end
    end
  end)
end

for method, name in pairs({
  IsDoF = "friend", IsDenouncedPlayer = "denounced", IsDoFMessageTooSoon = "WORK_WITH_US",
  IsDontSettleMessageTooSoon = "DONT_SETTLE", IsStopSpyingMessageTooSoon = "STOP_SPYING",
  IsAskedToStopConverting = "STOP_SPREADING_RELIGION", IsAskedToStopDigging = "STOP_DIGGING",
}) do
  Player[method] = function(self, other) return S.tie(self.id, name, other) end
end

S.defines.DOF_EXPIRATION_TIME = 50
function Player:GetDoFCounter(other) return S.tie(self.id, "friends_for", other) or 0 end
function Player:GetNegativeReligiousConversionPoints(other) return S.tie(self.id, "converted", other) or 0 end
function Player:GetNegativeArchaeologyPoints(other) return S.tie(self.id, "dug", other) or 0 end
function Player:HasRecentIntrigueAbout(other) return S.tie(self.id, "plotter", other) ~= false end
function Player:GetRecentIntrigueInfo(other) return S.tie(self.id, "plotter", other) or -1, 1 end
function Player:GetApproachTowardsUsGuess() return S.MajorCivApproachTypes.MAJOR_CIV_APPROACH_FRIENDLY end

function Player:GetOpinionTable()
  return { "[COLOR_FADING_POSITIVE_TEXT]We trade.[ENDCOLOR]", "[COLOR_NEGATIVE_TEXT]Too near![ENDCOLOR]" }
end

-- Each returns the state in which the leader replies, unless that is the menu of topics. None checks.
local EVENTS = {
  HUMAN_DECLARES_WAR = function(rival)
    S.set_war(S.ME, rival.id, true)
    return "WAR_DECLARED_BY_HUMAN"
  end,
  HUMAN_NEGOTIATE_PEACE = function(rival)
    if rival.stubborn then
      return "WAR_DECLARED_BY_HUMAN"
    end
    Player.DoTradeScreenOpened(rival)
    return "TRADE"
  end,
  DENOUNCE = function(rival)
    S.set_tie(S.ME, "denounced", rival.id, true)
    befriend(rival.id, false)
    return "BLANK_DISCUSSION"
  end,
  COOP_WAR_OFFER = function(rival, third)
    S.set_war(S.ME, third, true)
    S.set_war(rival.id, third, true)
    return "BLANK_DISCUSSION"
  end,
  HUMAN_DISCUSSION_SHARE_INTRIGUE = function(rival, plotter)
    rival.warned_of = plotter
    S.set_tie(S.ME, "plotter", rival.id, nil)
  end,
}
for topic in ("WORK_WITH_US DONT_SETTLE STOP_SPYING STOP_SPREADING_RELIGION STOP_DIGGING"):gmatch("%S+") do
  EVENTS["HUMAN_DISCUSSION_" .. topic] = function(rival)
    S.set_tie(rival.id, topic, S.ME, true)
    if topic == "WORK_WITH_US" and not rival.stubborn then
      befriend(rival.id, true)
    end
  end
end

function S.Game.DoFromUIDiploEvent(event, id, first)
  for name, happen in pairs(EVENTS) do
    if S.FromUIDiploEventTypes["FROM_UI_DIPLO_EVENT_" .. name] == event then
      return S.later(function()
        local state = happen(S.world.players[id], first) or "DISCUSS_HUMAN_INVOKED"
        S.speak(id, state, "I hear you.", nil, first)
      end)
    end
  end
  if not S.lenient() then
    S.violate("the stand-in lacks diplomatic event " .. event)
  end
  S.later(function() -- a reply that the game's own screen has sent
    S.world.players[id].answered = first
    S.speak(id, "BLANK_DISCUSSION", "So be it.")
  end)
end
