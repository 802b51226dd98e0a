-- Research, policies and picks of great people.
local S = ...
local Player, Network = S.Player, S.Network

table.insert(S.setups, function(world)
  for _, player in pairs(world.players) do
    player.research, player.steals, player.policies, player.branches, player.baktuns = {}, {}, {}, {}, {}
    player.free_techs, player.free_policies, player.free_tenets, player.policy_cost = 0, 0, 0, 25
    player.free_people, player.faith_people, player.maya_people = 0, 0, 0
    player.ideology, player.preferred, player.unrest, player.anarchy = -1, -1, 0, 0
  end
end)
S.fields(Player, {
  GetNumFreeTechs = "free_techs", GetNumFreePolicies = "free_policies", GetNumFreeTenets = "free_tenets",
  GetNextPolicyCost = "policy_cost", GetLateGamePolicyTree = "ideology", GetAnarchyNumTurns = "anarchy",
  GetPublicOpinionPreferredIdeology = "preferred", GetPublicOpinionUnhappiness = "unrest",
  GetNumFreeGreatPeople = "free_people", GetNumFaithGreatPeople = "faith_people",
  GetNumMayaBoosts = "maya_people",
})

local EARLIER = { TECH_BRONZE_WORKING = "TECH_MINING", TECH_WRITING = "TECH_POTTERY" }
EARLIER.TECH_CALENDAR = "TECH_POTTERY"
for tech, earlier in pairs(EARLIER) do
  S.rows("Technology_PrereqTechs", { { TechType = tech, PrereqTech = earlier } })
end

local function known(player) return S.world.teams[player.id].techs end

local prerequisites = { count = 0 }

local function lacking(player, tech)
  local links = S.info.Technology_PrereqTechs
  for place = prerequisites.count, links.count - 1 do -- a test may add rows at any time
    local later = S.ids[links[place].TechType]
    prerequisites[later] = { S.ids[links[place].PrereqTech], unpack(prerequisites[later] or {}) }
  end
  prerequisites.count = links.count
  for _, earlier in ipairs(prerequisites[tech] or {}) do
    if not known(player)[earlier] then
      return earlier
    end
  end
end

function Player:CanResearch(tech) return not known(self)[tech] and not lacking(self, tech) end
function Player:CanEverResearch(tech) return not S.info.Technologies[tech].Disable end
function Player:GetResearchCost(tech) return S.info.Technologies[tech].Cost or 30 + 6 * tech end
function Player:GetResearchProgress() return 0 end
function Player:GetResearchTurnsLeft(tech) return math.ceil(Player.GetResearchCost(self, tech) / 12) end
function Player:GetLengthResearchQueue() return #self.research end
function Player:GetCurrentResearch() return self.research[1] or -1 end
function Player:GetNumTechsToSteal(victim) return self.steals[victim] or 0 end

function Player:GetQueuePosition(tech)
  for place, queued in ipairs(self.research) do
    if queued == tech then
      return place
    end
  end
  return -1
end

local function learn(me, tech)
  known(me)[tech] = true
  if Player.GetQueuePosition(me, tech) > 0 then
    table.remove(me.research, Player.GetQueuePosition(me, tech))
  end
end

-- It believes the count of free technologies, and does not ask what a victim knows.
function Network.SendResearch(tech, free, victim)
  S.later(function()
    local me = S.me()
    if free > 0 then
      if Player.CanResearch(me, tech) then
        learn(me, tech)
        me.free_techs = free - 1
      end
    elseif victim ~= -1 then
      if Player.GetNumTechsToSteal(me, victim) > 0 then
        learn(me, tech)
        me.steals[victim] = me.steals[victim] - 1
      end
    else
      me.research = { tech }
      while lacking(me, me.research[1]) do
        table.insert(me.research, 1, lacking(me, me.research[1]))
      end
    end
  end)
end

S.named("PolicyBranchTypes", "POLICY_BRANCH_", "TRADITION PIETY RATIONALISM FREEDOM ORDER")
S.named("Policies", "POLICY_", "TRADITION LEGALISM MONARCHY REFORMATION AVANT_GARDE URBANIZATION")
S.rows("PolicyBranchTypes", {
  { Type = "POLICY_BRANCH_TRADITION", FreePolicy = "POLICY_TRADITION", Help = "+3 [ICON_CULTURE] Culture" },
  { Type = "POLICY_BRANCH_RATIONALISM", EraPrereq = "ERA_RENAISSANCE" },
  { Type = "POLICY_BRANCH_FREEDOM", PurchaseByLevel = true },
  { Type = "POLICY_BRANCH_ORDER", PurchaseByLevel = true },
})
S.rows("Policies", {
  { Type = "POLICY_LEGALISM", PolicyBranchType = "POLICY_BRANCH_TRADITION" },
  { Type = "POLICY_MONARCHY", PolicyBranchType = "POLICY_BRANCH_TRADITION" },
  { Type = "POLICY_REFORMATION", PolicyBranchType = "POLICY_BRANCH_PIETY", AddReformationBelief = true },
  { Type = "POLICY_AVANT_GARDE", PolicyBranchType = "POLICY_BRANCH_FREEDOM", Level = 1 },
  { Type = "POLICY_URBANIZATION", PolicyBranchType = "POLICY_BRANCH_FREEDOM", Level = 2 },
})
S.rows("Policy_PrereqPolicies", { { PolicyType = "POLICY_MONARCHY", PrereqPolicy = "POLICY_LEGALISM" } })

local function can_pay(player, tenet)
  return player.culture >= player.policy_cost or player.free_policies > 0 or tenet and player.free_tenets > 0
end

local function pay(me, tenet)
  if tenet and me.free_tenets > 0 then
    me.free_tenets = me.free_tenets - 1
  elseif me.free_policies > 0 then
    me.free_policies = me.free_policies - 1
  else
    me.culture, me.policy_cost = me.culture - me.policy_cost, me.policy_cost + 20
  end
end

function Player:HasPolicy(policy) return self.policies[policy] or false end
function Player:IsPolicyBranchUnlocked(branch) return self.branches[branch] ~= nil end
function Player:IsPolicyBranchFinished(branch) return self.branches[branch] == "finished" end
function Player:IsPolicyBranchBlocked() return false end

-- True of a branch that is open already.
function Player:CanUnlockPolicyBranch(branch)
  local row = S.info.PolicyBranchTypes[branch]
  return can_pay(self) and not row.PurchaseByLevel and (self.era or 0) >= (S.ids[row.EraPrereq or 0] or 0)
end

function Player:CanAdoptPolicy(policy, ignore_cost)
  local row = S.info.Policies[policy]
  return not self.policies[policy] and (ignore_cost or can_pay(self, row.Level))
    and self.branches[S.ids[row.PolicyBranchType or 0] or -1] ~= nil and row.Level ~= 2
    and (row.Type ~= "POLICY_MONARCHY" or self.policies[S.ids.POLICY_LEGALISM]) or false
end

function Network.SendUpdatePolicies(id, is_policy)
  S.later(function()
    local me = S.me()
    if is_policy and Player.CanAdoptPolicy(me, id) then
      pay(me, S.info.Policies[id].Level)
      me.policies[id] = true
    elseif not is_policy and not me.branches[id] and Player.CanUnlockPolicyBranch(me, id) then
      pay(me)
      me.branches[id] = "open"
    end
  end)
end

local function take_up(me, branch)
  me.branches[me.ideology] = nil
  me.branches[branch], me.ideology, me.free_tenets = "open", branch, 2
end

function Network.SendIdeologyChoice(_, branch)
  S.later(function()
    take_up(S.me(), branch)
    S.settle_choice("CHOOSE_IDEOLOGY")
  end)
end

function Network.SendChangeIdeology()
  S.later(function()
    take_up(S.me(), S.me().preferred)
    S.me().anarchy, S.me().unrest = 2, 0
  end)
end

S.figures(Player, {
  GetTourism = 4, GetInfluenceOn = 60, GetJONSCultureEverGenerated = 400, GetTurnsToInfluential = 999,
  GetInfluenceLevel = S.InfluenceLevelTypes.INFLUENCE_LEVEL_EXOTIC,
})
function Player:GetPublicOpinionType() return self.unrest > 0 and 1 or 0 end

S.named("Units", "UNIT_", "SCIENTIST ENGINEER")
S.rows("Units", {
  { Type = "UNIT_SCIENTIST", Special = "SPECIALUNIT_PEOPLE", Class = "UNITCLASS_SCIENTIST" },
  { Type = "UNIT_ENGINEER", Special = "SPECIALUNIT_PEOPLE", Class = "UNITCLASS_ENGINEER" },
})
function Player:GetUnitBaktun(unit) return self.baktuns[unit] or 0 end
function Player:IsFreeMayaGreatPersonChoice() return false end

-- None of these checks anything.
for message, counter in pairs({
  SendGreatPersonChoice = "free_people", SendFaithGreatPersonChoice = "faith_people",
  SendMayaBonusChoice = "maya_people",
}) do
  Network[message] = function(_, unit)
    S.later(function()
      local me = S.me()
      S.add_unit(S.ME, S.info.Units[unit].Type, me.cities[1].x, me.cities[1].y)
      me[counter], me.baktuns[unit] = me[counter] - 1, counter == "maya_people" and 7 or me.baktuns[unit]
    end)
  end
end

table.insert(S.blockers, function()
  local me, stealing = S.me(), false
  for _, left in pairs(me.steals) do
    stealing = stealing or left > 0
  end
  return me.free_techs > 0 and "ENDTURN_BLOCKING_FREE_TECH" or stealing and "ENDTURN_BLOCKING_STEAL_TECH"
    or me.free_people > 0 and "ENDTURN_BLOCKING_FREE_ITEMS"
    or me.faith_people > 0 and "ENDTURN_BLOCKING_FAITH_GREAT_PERSON"
    or me.maya_people > 0 and "ENDTURN_BLOCKING_MAYA_LONG_COUNT" or nil
end)
