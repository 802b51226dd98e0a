-- Social policies, ideologies and their tenets, and cultural influence.
local Bridge = ...

local function effects(row)
  return { row.Help and Bridge.text(row.Help) }
end

local function branch_name(id)
  return id >= 0 and Bridge.name(GameInfo.PolicyBranchTypes[id]) or nil
end

local function free_picks()
  return Bridge.nonzero(Bridge.me():GetNumFreePolicies() + Bridge.me():GetNumFreeTenets())
end

function Bridge.open_branches(player)
  local me, open = player or Bridge.me(), {}
  for branch in GameInfo.PolicyBranchTypes() do
    if me:IsPolicyBranchUnlocked(branch.ID) then
      local entry = { branch = Bridge.name(branch), adopted = {}, left = {} }
      for policy in GameInfo.Policies({ PolicyBranchType = branch.Type }) do
        if policy.Type ~= branch.FreePolicy and policy.Type ~= branch.FreeFinishingPolicy then
          table.insert(me:HasPolicy(policy.ID) and entry.adopted or entry.left, Bridge.name(policy))
        end
      end
      open[#open + 1] = entry
    end
  end
  return open
end

-- Why a branch or a policy cannot be had, whatever culture there is.
local function barred(row, is_branch)
  local me = Bridge.me()
  if Game.IsOption(GameOptionTypes.GAMEOPTION_NO_POLICIES) then
    return "is not to be had in a game without policies"
  elseif is_branch then
    return me:IsPolicyBranchUnlocked(row.ID) and "is open already"
      or row.PurchaseByLevel and "is an ideology, which the action ideology takes up"
      or row.EraPrereq and me:GetCurrentEra() < GameInfoTypes[row.EraPrereq]
        and "opens in the " .. Bridge.era_name(row.EraPrereq) .. " era"
      or row.LockedWithoutReligion and Game.IsOption(GameOptionTypes.GAMEOPTION_NO_RELIGION)
        and "is not to be had in a game without religion"
  elseif me:HasPolicy(row.ID) then
    return "is adopted already"
  elseif not row.PolicyBranchType then
    return "comes by itself with its branch"
  end
  local branch = GameInfo.PolicyBranchTypes[row.PolicyBranchType]
  if not me:IsPolicyBranchUnlocked(branch.ID) or me:IsPolicyBranchBlocked(branch.ID) then
    return "needs " .. Bridge.name(branch)
  elseif not me:CanAdoptPolicy(row.ID, true) then
    if (row.Level or 0) > 1 then
      return ("needs two more tenets of level %d than you have of level %d"):format(row.Level - 1, row.Level)
    end
    local lacking = {}
    for link in GameInfo.Policy_PrereqPolicies({ PolicyType = row.Type }) do
      local earlier = GameInfo.Policies[link.PrereqPolicy]
      lacking[#lacking + 1] = not me:HasPolicy(earlier.ID) and Bridge.name(earlier) or nil
    end
    return lacking[1] and "needs " .. table.concat(lacking, " and ") or "is ruled out"
  end
end

local function payable(row, is_branch)
  if is_branch then
    return Bridge.me():CanUnlockPolicyBranch(row.ID)
  end
  return Bridge.me():CanAdoptPolicy(row.ID, false)
end

local function choices(only_payable)
  local list = {}
  for name in Bridge.each({ "Policies", "PolicyBranchTypes" }) do
    local is_branch = name ~= "Policies"
    for row in GameInfo[name]() do
      if (not only_payable or payable(row, is_branch)) and not barred(row, is_branch) then
        local branch = not is_branch and branch_name(GameInfoTypes[row.PolicyBranchType]) or nil
        list[#list + 1] = { policy = Bridge.name(row), branch = branch, effects = effects(row) }
      end
    end
  end
  return list
end

function Bridge.facts.policy_choices()
  local culture, cost = Bridge.me():GetJONSCulture(), Bridge.me():GetNextPolicyCost()
  return { culture = culture, cost = cost, free = free_picks(), unlocked = choices(false) }
end

local function adopted()
  return { culture = Bridge.me():GetJONSCulture(), next_policy = Bridge.me():GetNextPolicyCost(),
    free = free_picks() }
end

Bridge.verbs.empire_policy = {
  offers = function()
    return choices(true)
  end,

  check = function(order)
    local me = Bridge.me()
    local row, source = Bridge.find("policy", order.policy, function(found, name)
      return not barred(found, name ~= "Policies")
    end)
    local is_branch = source ~= "Policies"
    local reason = barred(row, is_branch)
    Bridge.require(not reason, order.policy .. " " .. (reason or ""), "policy")
    if not payable(row, is_branch) then
      Bridge.afford(order.policy, me:GetNextPolicyCost(), "culture", me:GetJONSCulture())
      Bridge.require(false, order.policy .. " is ruled out", "policy")
    end
    return { id = row.ID, is_branch = is_branch }
  end,

  send = function(_, memo)
    Network.SendUpdatePolicies(memo.id, not memo.is_branch, true)
  end,

  confirm = function(_, memo)
    local me = Bridge.me()
    return me[memo.is_branch and "IsPolicyBranchUnlocked" or "HasPolicy"](me, memo.id) and adopted() or nil
  end,
}

local function choosing_ideology()
  return Bridge.me():GetLateGamePolicyTree() < 0 and Bridge.pending_choice("CHOOSE_IDEOLOGY")
end

Bridge.verbs.empire_ideology = {
  offers = function()
    local offers = {}
    if choosing_ideology() then
      for row in GameInfo.PolicyBranchTypes() do
        offers[#offers + 1] = row.PurchaseByLevel and { ideology = Bridge.name(row), effects = effects(row) }
          or nil
      end
    end
    return offers
  end,

  check = function(order)
    local row, source = Bridge.find("policy", order.ideology)
    local held = branch_name(Bridge.me():GetLateGamePolicyTree())
    Bridge.require(not held, "you follow " .. (held or "") .. " already")
    Bridge.require(choosing_ideology(), "an ideology comes with the Modern era or with three factories")
    local is_ideology = source ~= "Policies" and row.PurchaseByLevel
    Bridge.require(is_ideology, Bridge.reasons.not_an_ideology(order.ideology), "ideology")
    return { id = row.ID }
  end,

  send = function(_, memo)
    Network.SendIdeologyChoice(Bridge.my_id(), memo.id)
  end,

  confirm = function(_, memo)
    if Bridge.me():GetLateGamePolicyTree() == memo.id then
      Bridge.close_choice("CHOOSE_IDEOLOGY")
      return adopted()
    end
  end,
}

local function preferred_ideology()
  local me = Bridge.me()
  local held, wanted = me:GetLateGamePolicyTree(), me:GetPublicOpinionPreferredIdeology()
  return held >= 0 and wanted ~= held and me:GetPublicOpinionUnhappiness() > 0 and wanted or -1
end

Bridge.verbs.empire_switch_ideology = {
  offers = function()
    local name = branch_name(preferred_ideology())
    return { name and { ideology = name, unhappiness = Bridge.me():GetPublicOpinionUnhappiness() } }
  end,

  check = function()
    Bridge.require(preferred_ideology() >= 0, "only unhappiness from public opinion allows a new ideology")
    return { id = preferred_ideology() }
  end,

  send = function()
    Network.SendChangeIdeology()
  end,

  confirm = function(_, memo)
    if Bridge.me():GetLateGamePolicyTree() == memo.id then
      local anarchy = Bridge.me():GetAnarchyNumTurns()
      return { ideology = branch_name(memo.id), anarchy = anarchy, free = free_picks() }
    end
  end,
}

local LEVELS = { [0] = "Unknown", "Exotic", "Familiar", "Popular", "Influential", "Dominant" }
local OPINIONS = { [0] = "Content", "Dissidents", "Civil Resistance", "Revolutionary Wave" }
local NEVER = 999 -- the game's count of turns when tourism is not gaining

function Bridge.facts.screen_culture()
  local me, influence, to_win, unmet = Bridge.me(), {}, {}, false
  for other in Bridge.each(Bridge.majors()) do
    local id = other:GetID()
    if not Bridge.met(other) then
      unmet = true
    elseif id ~= me:GetID() then
      local level, turns = me:GetInfluenceLevel(id), me:GetTurnsToInfluential(id)
      local short = level < InfluenceLevelTypes.INFLUENCE_LEVEL_INFLUENTIAL
      influence[#influence + 1] = {
        civ = Bridge.player_name(other),
        level = LEVELS[level] or LEVELS[0],
        percent = Bridge.tidy(100 * me:GetInfluenceOn(id) / math.max(1, other:GetJONSCultureEverGenerated())),
        turns = short and turns > 0 and turns < NEVER and turns or nil,
      }
      to_win[#to_win + 1] = short and "Become influential with " .. Bridge.player_name(other) or nil
    end
  end
  to_win[#to_win + 1] = unmet and "Become influential with those not yet met" or nil
  local victory, ideology = GameInfoTypes.VICTORY_CULTURAL, branch_name(me:GetLateGamePolicyTree())
  local culture, cost, rate = me:GetJONSCulture(), me:GetNextPolicyCost(), me:GetTotalJONSCulturePerTurn()
  return {
    culture = culture,
    per_turn = rate,
    next_policy = cost,
    turns = Bridge.turns_until(culture, cost, rate),
    ideology = ideology,
    branches = Bridge.open_branches(),
    to_win = victory and Game.IsVictoryValid(victory) and to_win or nil,
    tourism = Bridge.nonzero(me:GetTourism()),
    public_opinion = ideology and OPINIONS[me:GetPublicOpinionType()],
    unhappiness = Bridge.nonzero(me:GetPublicOpinionUnhappiness()),
    preferred_ideology = branch_name(preferred_ideology()),
    influence = influence,
  }
end

function Bridge.facts.culture_race()
  return Bridge.map(Bridge.majors(), function(player)
    return Bridge.met(player) and {
      civ = Bridge.player_name(player), of = "influenced civilizations",
      have = player:GetNumCivsInfluentialOn(), need = player:GetNumCivsToBeInfluentialOn(),
    } or nil
  end)
end
