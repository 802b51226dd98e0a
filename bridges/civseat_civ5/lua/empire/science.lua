-- Research, the technology tree, and technologies that are free or stolen.
local Bridge = ...

local function turns(tech)
  local me = Bridge.me()
  return me:GetScienceTimes100() > 0 and me:GetResearchTurnsLeft(tech.ID, true) or nil
end

-- The names of a team's technologies, and how many there are in all.
function Bridge.known_techs(team)
  local names, all = {}, 0
  for tech in GameInfo.Technologies() do
    names[#names + 1], all = team:IsHasTech(tech.ID) and Bridge.name(tech) or nil, all + 1
  end
  return names, all
end

function Bridge.current_research()
  local me, queue = Bridge.me(), {}
  for tech in GameInfo.Technologies() do
    local place = me:GetQueuePosition(tech.ID)
    if place > 0 then
      queue[place] = tech
    end
  end
  local first = table.remove(queue, 1)
  return first and { tech = Bridge.name(first), turns = turns(first),
    ["then"] = Bridge.map(queue, Bridge.name) }
    or {}
end

-- Adds my civilization's own version of each unit or building, under its technology.
local function add_own(unlocks, kind, class_column, civ)
  local own = {}
  for row in GameInfo["Civilization_" .. kind .. "ClassOverrides"]({ CivilizationType = civ }) do
    own[row[kind .. "ClassType"]] = row[kind .. "Type"] or ""
  end
  for row in GameInfo[kind .. "s"]() do
    local class = row[class_column] and GameInfo[kind .. "Classes"][row[class_column]]
    local mine = class and (own[class.Type] or class["Default" .. kind]) or row.Type
    if row.PrereqTech and mine == row.Type then
      table.insert(unlocks[row.PrereqTech], Bridge.name(row))
    end
  end
end

local unlocks -- the rules never change

local function unlocked_by(tech)
  if not unlocks then
    local found, listed, civ = {}, {}, Bridge.civ_type()
    for row in GameInfo.Technologies() do
      found[row.Type] = {}
    end
    add_own(found, "Unit", "Class", civ)
    add_own(found, "Building", "BuildingClass", civ)
    local columns = { "TechPrereq", "TechPrereq", "TechReveal", "PrereqTech" }
    for index, name in pairs({ "Projects", "Processes", "Resources", "Builds" }) do
      for row in GameInfo[name]() do
        local made = name == "Builds" and row.ImprovementType and GameInfo.Improvements[row.ImprovementType]
        local title = row[columns[index]] and Bridge.name_in(name, row)
        if title and not listed[name .. title] and (made and made.CivilizationType or civ) == civ then
          listed[name .. title] = true -- two builds make Fishing Boats
          table.insert(found[row[columns[index]]], title)
        end
      end
    end
    unlocks = found
  end
  return unlocks[tech.Type]
end

local function has_science()
  return not Game.IsOption(GameOptionTypes.GAMEOPTION_NO_SCIENCE)
end

local function next_techs()
  local techs = {}
  for tech in GameInfo.Technologies() do
    if Bridge.me():CanResearch(tech.ID, 0) then
      techs[#techs + 1] = tech
    end
  end
  return techs
end

function Bridge.facts.screen_tech_tree(args)
  local me, team, techs, needs = Bridge.me(), Bridge.team(), {}, {}
  for link in GameInfo.Technology_PrereqTechs() do
    local earlier = GameInfo.Technologies[link.PrereqTech]
    if not team:IsHasTech(earlier.ID) then
      needs[link.TechType] = needs[link.TechType] or {}
      table.insert(needs[link.TechType], Bridge.name(earlier))
    end
  end
  for tech in GameInfo.Technologies() do
    local has, ready = team:IsHasTech(tech.ID), me:CanResearch(tech.ID, 0)
    if ready or not has then
      techs[#techs + 1] = {
        tech = Bridge.name(tech),
        era = Bridge.era_name(tech.Era or 0),
        cost = me:GetResearchCost(tech.ID),
        progress = Bridge.nonzero(me:GetResearchProgress(tech.ID)),
        turns = ready and turns(tech) or nil,
        needs = needs[tech.Type],
        unlocks = args.detail == "full" and unlocked_by(tech) or nil,
      }
    end
  end
  return { research = Bridge.current_research(), known = Bridge.known_techs(team), techs = techs }
end

Bridge.verbs.empire_research = {
  offers = function()
    return Bridge.map(has_science() and next_techs() or {}, function(tech)
      local cost = Bridge.me():GetResearchCost(tech.ID)
      return { tech = Bridge.name(tech), cost = cost, turns = turns(tech), unlocks = unlocked_by(tech) }
    end)
  end,

  check = function(order)
    local me, id = Bridge.me(), Bridge.find("tech", order.tech).ID
    Bridge.require(has_science(), "this game is played without science")
    local unknown = not Bridge.team():IsHasTech(id) or me:CanResearch(id, 0)
    Bridge.require(unknown, Bridge.reasons.tech_known(order.tech), "tech")
    Bridge.require(me:CanEverResearch(id), Bridge.reasons.tech_out_of_reach(order.tech), "tech")
    return { tech = id }
  end,

  send = function(_, memo)
    Network.SendResearch(memo.tech, 0, -1, false)
  end,

  confirm = function(_, memo)
    local me = Bridge.me()
    return me:GetQueuePosition(memo.tech) == me:GetLengthResearchQueue() and Bridge.current_research() or nil
  end,
}

local function picks_left(victim)
  return victim == -1 and Bridge.me():GetNumFreeTechs() or Bridge.me():GetNumTechsToSteal(victim)
end

-- The dearest technology comes first, unless it comes first in an earlier question.
local function tech_questions()
  local me, victims, asked, taken = Bridge.me(), { -1 }, { free_tech = {}, steal_tech = {} }, {}
  for player in Bridge.each(Bridge.majors(true)) do
    victims[#victims + 1] = player:GetID()
  end
  for victim in Bridge.each(victims) do
    local left, other = picks_left(victim), victim >= 0 and Players[victim]
    local techs = Bridge.map(left > 0 and next_techs() or {}, function(tech)
      if not other or Teams[other:GetTeam()]:IsHasTech(tech.ID) then
        local worth = (taken[tech.ID] and 0 or me:GetResearchCost(tech.ID)) - tech.ID / 1000
        return { row = tech, worth = worth }
      end
    end)
    table.sort(techs, function(one, another)
      return one.worth > another.worth
    end)
    if techs[1] then
      local who = other and Bridge.player_name(other) or nil
      taken[techs[1].row.ID] = true
      table.insert(asked[who and "steal_tech" or "free_tech"], {
        key = Game.GetGameTurn() .. ":" .. victim .. ":" .. left,
        text = who and "Choose a technology to steal from " .. who or "Choose a free technology",
        who = who,
        victim = victim,
        choices = Bridge.map(techs, function(tech)
          return Bridge.name(tech.row)
        end),
      })
    end
  end
  return asked
end

for kind in Bridge.each({ "free_tech", "steal_tech" }) do
  Bridge.popup_questions[kind] = {
    ask = function()
      return tech_questions()[kind]
    end,

    check = function(question, choice)
      local victim = question.victim
      return { tech = Bridge.find("tech", choice).ID, victim = victim, left = picks_left(victim) }
    end,

    send = function(_, _, memo)
      Network.SendResearch(memo.tech, memo.victim == -1 and memo.left or 0, memo.victim, false)
    end,

    confirm = function(_, memo)
      return picks_left(memo.victim) < memo.left and Bridge.team():IsHasTech(memo.tech) and {} or nil
    end,
  }
end
