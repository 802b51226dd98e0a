-- City-states. A player's influence, ally, protectors and quests concern the seat alone.
local S = ...
local Game, Player = S.Game, S.Player

for name, value in pairs({
  MINOR_GOLD_GIFT_SMALL = 250, MINOR_GOLD_GIFT_MEDIUM = 500, MINOR_GOLD_GIFT_LARGE = 1000,
  FRIENDSHIP_THRESHOLD_NEUTRAL = 0, FRIENDSHIP_THRESHOLD_FRIENDS = 30, FRIENDSHIP_THRESHOLD_ALLIES = 60,
  FRIENDSHIP_THRESHOLD_CAN_PLEDGE_TO_PROTECT = 0, MINOR_QUEST_FRIENDSHIP_KILL_CAMP = 50,
  MINOR_QUEST_FRIENDSHIP_CONNECT_RESOURCE = 40, MINOR_QUEST_FRIENDSHIP_DENOUNCE_MAJOR = 30,
}) do
  S.defines[name] = value
end

table.insert(S.setups, function(world)
  for _, id in ipairs({ S.MINOR, S.HOSTILE_MINOR }) do
    local minor = world.players[id]
    minor.favor, minor.pledges, minor.quests, minor.afraid = id == S.MINOR and 20 or -60, {}, {}, true
  end
  local quests = world.players[S.MINOR].quests
  quests[S.MinorCivQuestTypes.MINOR_CIV_QUEST_CONNECT_RESOURCE] = { S.ids.RESOURCE_SILK }
end)

function Player:GetMinorCivFriendshipWithMajor() return self.favor end
function Player:GetMinorCivFriendshipAnchorWithMajor(id) return self.pledges[id] and 5 or 0 end
function Player:GetAlly() return self.ally or -1 end
function Player:IsAllies(id) return self.ally == id end
function Player:IsFriends() return self.favor >= 30 end
function Player:GetMinorCivTrait() return S.MinorCivTraitTypes.MINOR_CIV_TRAIT_MARITIME end
function Player:GetPersonality() return S.MinorCivPersonalityTypes.MINOR_CIV_PERSONALITY_FRIENDLY end
function Player:IsMinorCivDisplayedQuestForPlayer(_, kind) return self.quests[kind] ~= nil end
function Player:GetQuestData1(_, kind) return self.quests[kind][1] end
function Player:GetQuestData2(_, kind) return self.quests[kind][2] end
function Player:GetQuestTurnsRemaining(_, kind) return self.quests[kind].turns or -1 end
function Player:GetFriendshipFromGoldGift(_, gold) return math.floor(gold / 10) end
function Player:GetIncomingUnitCountdown() return self.incoming or -1 end
function Player:GetGiftTileImprovementCost() return 200 end
function Player:IsProtectedByMajor(id) return (self.pledges or {})[id] ~= nil end
function Player:GetTurnLastPledgedProtectionByMajor(id) return self.pledges[id] or -1 end
function Player:CanMajorStartProtection(id) return self.favor >= 0 and not self.pledges[id] end
function Player:CanMajorWithdrawProtection(id) return (self.pledges[id] or 1e9) + 10 <= S.world.turn end
function Player:GetMinorCivBullyGoldAmount() return 80 end
function Player:CanMajorBullyGold() return self.afraid end
function Player:CanMajorBullyUnit() return self.afraid end
function Player:GetMajorBullyGoldDetails() return "[COLOR_NEGATIVE_TEXT]-40[ENDCOLOR] reluctance" end
function Player:GetMajorBullyUnitDetails() return "[COLOR_NEGATIVE_TEXT]-70[ENDCOLOR] reluctance" end
function Player:IsMinorPermanentWar() return self.permanent_war or false end

function Player:IsPeaceBlocked(team)
  return self.permanent_war or self.ally and S.world.teams[self.ally].wars[team] or false
end

-- As in the core: any resource, discovered or not, and no alliance needed.
function Player:CanMajorGiftTileImprovementAtPlot(_, x, y)
  local plot = S.plot(x, y)
  return S.me().gold >= 200 and plot.owner == self.id and plot.resource ~= -1 and plot.improvement == -1
end

function S.Unit:CanDistanceGift(id)
  local fights = self.type == S.ids.UNIT_WARRIOR or self.type == S.ids.UNIT_ARCHER
  return fights and not S.world.players[id].incoming and not S.world.teams[id].wars[self.owner]
end

local function later(id, change)
  S.later(function() change(S.world.players[id], S.me()) end)
end

function Game.DoMinorGoldGift(id, gold)
  later(id, function(minor, me)
    if me.gold >= gold then
      me.gold, minor.favor = me.gold - gold, minor.favor + math.floor(gold / 10)
      minor.ally = minor.ally or minor.favor >= 60 and S.ME or nil
    end
  end)
end

function S.Network.SendGiftUnit(id, unit_id)
  later(id, function(minor, me)
    for _, unit in ipairs(me.units) do
      if unit.id == unit_id then
        minor.incoming = 3
        return S.remove_unit(unit)
      end
    end
  end)
end

function Game.DoMinorGiftTileImprovement(_, id, x, y)
  later(id, function(minor, me)
    if Player.CanMajorGiftTileImprovementAtPlot(minor, S.ME, x, y) then
      me.gold, S.plot(x, y).improvement = me.gold - 200, S.ids.IMPROVEMENT_MINE
    end
  end)
end

function Game.DoMinorPledgeProtection(major, id, pledged)
  later(id, function(minor) minor.pledges[major] = pledged and S.world.turn or nil end)
end

function Game.DoMinorBullyGold(_, id)
  later(id, function(minor, me)
    if minor.afraid then
      me.gold, minor.favor, minor.afraid = me.gold + 80, minor.favor - 15, false
    end
  end)
end

function Game.DoMinorBullyUnit(_, id)
  later(id, function(minor)
    if minor.afraid then
      minor.favor, minor.afraid = minor.favor - 50, false
      S.add_unit(S.ME, "UNIT_WORKER", minor.cities[1].x - 1, minor.cities[1].y)
      S.look_around()
    end
  end)
end
