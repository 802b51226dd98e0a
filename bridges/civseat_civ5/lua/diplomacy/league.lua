-- The World Congress. A measure is a resolution in force, or a proposal to enact or repeal one.
local Bridge = ...

local function active()
  return Game.GetNumActiveLeagues() > 0 and Game.GetActiveLeague() or nil
end

Bridge.league = active

function Bridge.delegates(player)
  local league, id = active(), player:GetID()
  if league and id < GameDefines.MAX_MAJOR_CIVS and league:IsMember(id) then
    return not league:IsInSession() and league:CalculateStartingVotesForMember(id)
      or league:GetRemainingVotesForMember(id) + league:GetSpentVotesForMember(id)
  end
end

local function joined()
  local league = active()
  Bridge.require(league and league:IsMember(Bridge.my_id()), "no World Congress has been founded")
  return league
end

-- The option with this label, or else the only one with this name.
local function pick(arg, text, options)
  local wanted, named, nearest, longest = Bridge.folded(text), {}, nil, -1
  for option in Bridge.each(options) do
    local label, shared = Bridge.folded(option.label), 0
    if label == wanted then
      return option
    end
    named[#named + 1] = option.name and Bridge.folded(option.name) == wanted and option or nil
    while shared < #label and label:byte(shared + 1) == wanted:byte(shared + 1) do
      shared = shared + 1
    end
    if shared > longest then
      nearest, longest = option.label, shared
    end
  end
  if #named == 1 then
    return named[1]
  end
  Bridge.require(nearest, "no " .. arg .. " is open to you now", arg)
  local labels = Bridge.map(options, function(option)
    return option.label
  end)
  local blanks = { name = arg, got = Bridge.to_json(text), nearest = Bridge.to_json(nearest) }
  Bridge.refuse("not_on_offer", blanks, { arg = arg, choices = labels })
end

local function choice_text(league, decision, choice)
  if decision:find("MEMBER$") then
    return Bridge.player_name(Players[choice])
  elseif decision:find("YES_OR_NO$") or decision:find("REPEAL$") then
    return choice == 1 and "yes" or "no"
  end
  return Bridge.text(league:GetTextForChoice(GameInfo.ResolutionDecisions[decision].ID, choice))
end

local function choices(league, decision)
  local ids = league:GetChoicesForDecision(GameInfo.ResolutionDecisions[decision].ID, Bridge.my_id())
  return Bridge.map(ids, function(id)
    if not decision:find("MEMBER$") or Bridge.met(Players[id]) then
      -- A member may also be named by its id, which is the one that inspect civs gives.
      local name = decision:find("MEMBER$") and tostring(id) or nil
      return { id = id, label = choice_text(league, decision, id), name = name }
    end
  end)
end

local function measures(league, entries, repeal, found)
  found = found or {}
  for entry in Bridge.each(entries) do
    local row, by = GameInfo.Resolutions[entry.Type], entry.ProposalPlayer or -1
    local name, subject = Bridge.name(row), entry.ProposerDecision
    local choice = subject ~= -1 and choice_text(league, row.ProposerDecision, subject) or nil
    found[#found + 1] = {
      id = entry.ID,
      name = name,
      label = (repeal and "Repeal " or "") .. name .. (choice and ": " .. choice or ""),
      decision = repeal and "RESOLUTION_DECISION_REPEAL" or row.VoterDecision,
      mine = by == Bridge.my_id(),
      shown = {
        resolution = name,
        choice = choice,
        repeal = repeal,
        by = by ~= -1 and Bridge.player_name(Players[by]) or nil,
        effect = row.Help and Bridge.text(row.Help),
      },
    }
  end
  return found
end

Bridge.league_measures, Bridge.league_choices = measures, choices

local function proposals(league)
  return measures(league, league:GetRepealProposals(), true, measures(league, league:GetEnactProposals()))
end

local function shown(list)
  return Bridge.map(list, function(measure)
    return measure.shown
  end)
end

local function may_propose(league)
  return league and league:CanPropose(Bridge.my_id())
end

local function proposing()
  local league = joined()
  Bridge.require(may_propose(league), "you have no proposal to make before the next session")
  return league, { left = league:GetRemainingProposalsForMember(Bridge.my_id()) }
end

local function proposed(_, memo)
  local league = active()
  if league:GetRemainingProposalsForMember(Bridge.my_id()) < memo.left then
    return { proposals = shown(proposals(league)) }
  end
end

local function enactable(league)
  return Bridge.map(league:GetInactiveResolutions(), function(entry)
    local row = GameInfo.Resolutions[entry.Type]
    local plain = row.ProposerDecision:find("NONE$")
    local subjects = plain and { { id = -1 } } or choices(league, row.ProposerDecision)
    subjects = Bridge.map(subjects, function(subject)
      return league:CanProposeEnact(row.ID, Bridge.my_id(), subject.id) and subject or nil
    end)
    local label = Bridge.name(row)
    return subjects[1] and { id = row.ID, label = label, name = row.Type, subjects = subjects, plain = plain }
  end)
end

Bridge.verbs.league_propose = {
  offers = function()
    local league, offers = active(), {}
    for option in Bridge.each(may_propose(league) and enactable(league) or {}) do
      for subject in Bridge.each(option.subjects) do
        offers[#offers + 1] = { resolution = option.label, choice = subject.label }
      end
    end
    return offers
  end,
  check = function(order)
    local league, memo = proposing()
    local option = pick("resolution", order.resolution, enactable(league))
    Bridge.require(not (option.plain and order.choice), option.label .. " takes no choice", "choice")
    Bridge.require(option.plain or order.choice, option.label .. " needs a choice", "choice")
    memo.type = option.id
    memo.choice = option.plain and -1 or pick("choice", order.choice, option.subjects).id
    return memo
  end,
  send = function(_, memo)
    Network.SendLeagueProposeEnact(active():GetID(), memo.type, Bridge.my_id(), memo.choice)
  end,
  confirm = proposed,
}

local function repealable(league)
  return Bridge.map(measures(league, league:GetActiveResolutions()), function(measure)
    return league:CanProposeRepeal(measure.id, Bridge.my_id()) and measure or nil
  end)
end

Bridge.verbs.league_repeal = {
  offers = function()
    local league = active()
    return Bridge.map(may_propose(league) and repealable(league) or {}, function(measure)
      return { resolution = measure.label }
    end)
  end,
  check = function(order)
    local league, memo = proposing()
    memo.id = pick("resolution", order.resolution, repealable(league)).id
    return memo
  end,
  send = function(_, memo)
    Network.SendLeagueProposeRepeal(active():GetID(), memo.id, Bridge.my_id())
  end,
  confirm = proposed,
}

local function votes_left(league)
  local voting = league and league:IsInSession() and league:CanVote(Bridge.my_id())
  return voting and league:GetRemainingVotesForMember(Bridge.my_id()) or 0
end

-- The first choice is the one that gets suggested, so it never helps a rival.
local function ballot(league, measure)
  local options = { { label = "abstain" } }
  for option in Bridge.each(choices(league, measure.decision)) do
    local for_me = measure.decision:find("MEMBER$") and option.id == Bridge.my_id()
    table.insert(options, (for_me or measure.mine and option.label == "yes") and 1 or #options + 1, option)
  end
  return options
end

Bridge.verbs.league_vote = {
  offers = function()
    local league, offers = active(), {}
    local left = votes_left(league)
    for measure in Bridge.each(left > 0 and proposals(league) or {}) do
      for option in Bridge.each(ballot(league, measure)) do
        offers[#offers + 1] = { resolution = measure.label, choice = option.label, votes = left }
      end
    end
    return offers
  end,
  check = function(order)
    local league = joined()
    local left = votes_left(league)
    Bridge.require(league:IsInSession(), "the next session is in " .. league:GetTurnsUntilSession()
      .. " turns")
    Bridge.require(left > 0, Bridge.reasons.votes_cast())
    local measure = pick("resolution", order.resolution, proposals(league))
    local option = pick("choice", order.choice, ballot(league, measure))
    Bridge.afford("this vote", order.votes, "delegates", left, "votes")
    local repeal = measure.shown.repeal
    return { left = left, id = measure.id, repeal = repeal, choice = option.id, as = option.label }
  end,
  send = function(order, memo)
    if not memo.choice then
      return Network.SendLeagueVoteAbstain(active():GetID(), Bridge.my_id(), order.votes)
    end
    local send = memo.repeal and Network.SendLeagueVoteRepeal or Network.SendLeagueVoteEnact
    send(active():GetID(), memo.id, Bridge.my_id(), order.votes, memo.choice)
  end,
  confirm = function(_, memo)
    local left = votes_left(active())
    return left < memo.left and { choice = memo.as, votes_left = left } or nil
  end,
}

function Bridge.facts.congress()
  local league, delegates = active(), {}
  if not league then
    return { league = { founded = false } }
  end
  local sitting, host = league:IsInSession(), league:GetHostMember()
  for player in Bridge.each(Bridge.players()) do
    if Bridge.met(player) then
      delegates[Bridge.player_name(player)] = Bridge.delegates(player)
    end
  end
  return {
    league = {
      founded = true,
      host = host ~= -1 and Bridge.player_name(Players[host]) or nil,
      session_turn = Game.GetGameTurn() + (sitting and 0 or league:GetTurnsUntilSession()),
      in_session = sitting,
      delegates = delegates,
      votes_left = sitting and votes_left(league) or nil,
      votes_to_win = league:IsUnitedNations() and Game.GetVotesNeededForDiploVictory() or nil,
      proposals = shown(proposals(league)),
      in_force = shown(measures(league, league:GetActiveResolutions())),
    },
    votes = Bridge.verbs.league_vote.offers(),
    proposals = Bridge.verbs.league_propose.offers(),
    repeals = Bridge.verbs.league_repeal.offers(),
  }
end
