-- The World Congress. A measure is a resolution in force, or a proposal to enact or repeal one.
local Seat = ...

local function active()
  return Game.GetNumActiveLeagues() > 0 and Game.GetActiveLeague() or nil
end

Seat.league = active

function Seat.delegates(player)
  local league, id = active(), player:GetID()
  if league and id < GameDefines.MAX_MAJOR_CIVS and league:IsMember(id) then
    return not league:IsInSession() and league:CalculateStartingVotesForMember(id)
      or league:GetRemainingVotesForMember(id) + league:GetSpentVotesForMember(id)
  end
end

local function joined()
  local league = active()
  Seat.require(league and league:IsMember(Seat.my_id()), "no World Congress has been founded")
  return league
end

-- The option with this label, or else the only one with this name.
local function pick(arg, text, options)
  local wanted, named, nearest, longest = Seat.folded(text), {}, nil, -1
  for option in Seat.each(options) do
    local label, shared = Seat.folded(option.label), 0
    if label == wanted then
      return option
    end
    named[#named + 1] = option.name and Seat.folded(option.name) == wanted and option or nil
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
  Seat.require(nearest, "no " .. arg .. " is open to you now", arg)
  local labels = Seat.map(options, function(option)
    return option.label
  end)
  local blanks = { name = arg, got = Seat.to_json(text), nearest = Seat.to_json(nearest) }
  Seat.refuse("not_on_offer", blanks, { arg = arg, choices = labels })
end

local function choice_text(league, decision, choice)
  if decision:find("MEMBER$") then
    return Seat.player_name(Players[choice])
  elseif decision:find("YES_OR_NO$") or decision:find("REPEAL$") then
    return choice == 1 and "yes" or "no"
  end
  return Seat.text(league:GetTextForChoice(GameInfo.ResolutionDecisions[decision].ID, choice))
end

local function choices(league, decision)
  local ids = league:GetChoicesForDecision(GameInfo.ResolutionDecisions[decision].ID, Seat.my_id())
  return Seat.map(ids, function(id)
    if not decision:find("MEMBER$") or Seat.met(Players[id]) then
      return { id = id, label = choice_text(league, decision, id) }
    end
  end)
end

local function measures(league, entries, repeal, found)
  found = found or {}
  for entry in Seat.each(entries) do
    local row, by = GameInfo.Resolutions[entry.Type], entry.ProposalPlayer or -1
    local name, subject = Seat.name(row), entry.ProposerDecision
    local choice = subject ~= -1 and choice_text(league, row.ProposerDecision, subject) or nil
    found[#found + 1] = {
      id = entry.ID,
      name = name,
      label = (repeal and "Repeal " or "") .. name .. (choice and ": " .. choice or ""),
      decision = repeal and "RESOLUTION_DECISION_REPEAL" or row.VoterDecision,
      mine = by == Seat.my_id(),
      shown = {
        resolution = name,
        choice = choice,
        repeal = repeal,
        by = by ~= -1 and Seat.player_name(Players[by]) or nil,
        effect = row.Help and Seat.text(row.Help),
      },
    }
  end
  return found
end

Seat.league_measures, Seat.league_choices = measures, choices

local function proposals(league)
  return measures(league, league:GetRepealProposals(), true, measures(league, league:GetEnactProposals()))
end

local function shown(list)
  return Seat.map(list, function(measure)
    return measure.shown
  end)
end

local function may_propose(league)
  return league and league:CanPropose(Seat.my_id())
end

local function proposing()
  local league = joined()
  Seat.require(may_propose(league), "you have no proposal to make before the next session")
  return league, { left = league:GetRemainingProposalsForMember(Seat.my_id()) }
end

local function proposed(_, memo)
  local league = active()
  if league:GetRemainingProposalsForMember(Seat.my_id()) < memo.left then
    return { proposals = shown(proposals(league)) }
  end
end

local function enactable(league)
  return Seat.map(league:GetInactiveResolutions(), function(entry)
    local row = GameInfo.Resolutions[entry.Type]
    local plain = row.ProposerDecision:find("NONE$")
    local subjects = plain and { { id = -1 } } or choices(league, row.ProposerDecision)
    subjects = Seat.map(subjects, function(subject)
      return league:CanProposeEnact(row.ID, Seat.my_id(), subject.id) and subject or nil
    end)
    return subjects[1] and { id = row.ID, label = Seat.name(row), subjects = subjects, plain = plain }
  end)
end

Seat.verbs.league_propose = {
  offers = function()
    local league, offers = active(), {}
    for option in Seat.each(may_propose(league) and enactable(league) or {}) do
      for subject in Seat.each(option.subjects) do
        offers[#offers + 1] = { resolution = option.label, choice = subject.label }
      end
    end
    return offers
  end,
  check = function(order)
    local league, memo = proposing()
    local option = pick("resolution", order.resolution, enactable(league))
    Seat.require(not (option.plain and order.choice), option.label .. " takes no choice", "choice")
    Seat.require(option.plain or order.choice, option.label .. " needs a choice", "choice")
    memo.type = option.id
    memo.choice = option.plain and -1 or pick("choice", order.choice, option.subjects).id
    return memo
  end,
  send = function(_, memo)
    Network.SendLeagueProposeEnact(active():GetID(), memo.type, Seat.my_id(), memo.choice)
  end,
  confirm = proposed,
}

local function repealable(league)
  return Seat.map(measures(league, league:GetActiveResolutions()), function(measure)
    return league:CanProposeRepeal(measure.id, Seat.my_id()) and measure or nil
  end)
end

Seat.verbs.league_repeal = {
  offers = function()
    local league = active()
    return Seat.map(may_propose(league) and repealable(league) or {}, function(measure)
      return { resolution = measure.label }
    end)
  end,
  check = function(order)
    local league, memo = proposing()
    memo.id = pick("resolution", order.resolution, repealable(league)).id
    return memo
  end,
  send = function(_, memo)
    Network.SendLeagueProposeRepeal(active():GetID(), memo.id, Seat.my_id())
  end,
  confirm = proposed,
}

local function votes_left(league)
  local voting = league and league:IsInSession() and league:CanVote(Seat.my_id())
  return voting and league:GetRemainingVotesForMember(Seat.my_id()) or 0
end

-- The first choice is the one that gets suggested, so it never helps a rival.
local function ballot(league, measure)
  local options = { { label = "abstain" } }
  for option in Seat.each(choices(league, measure.decision)) do
    local for_me = measure.decision:find("MEMBER$") and option.id == Seat.my_id()
    table.insert(options, (for_me or measure.mine and option.label == "yes") and 1 or #options + 1, option)
  end
  return options
end

Seat.verbs.league_vote = {
  offers = function()
    local league, offers = active(), {}
    local left = votes_left(league)
    for measure in Seat.each(left > 0 and proposals(league) or {}) do
      for option in Seat.each(ballot(league, measure)) do
        offers[#offers + 1] = { resolution = measure.label, choice = option.label, votes = left }
      end
    end
    return offers
  end,
  check = function(order)
    local league = joined()
    local left = votes_left(league)
    Seat.require(league:IsInSession(), "the next session is in " .. league:GetTurnsUntilSession() .. " turns")
    Seat.require(left > 0, "you have cast all of your votes")
    local measure = pick("resolution", order.resolution, proposals(league))
    local option = pick("choice", order.choice, ballot(league, measure))
    Seat.afford("this vote", order.votes, "delegates", left, "votes")
    local repeal = measure.shown.repeal
    return { left = left, id = measure.id, repeal = repeal, choice = option.id, as = option.label }
  end,
  send = function(order, memo)
    if not memo.choice then
      return Network.SendLeagueVoteAbstain(active():GetID(), Seat.my_id(), order.votes)
    end
    local send = memo.repeal and Network.SendLeagueVoteRepeal or Network.SendLeagueVoteEnact
    send(active():GetID(), memo.id, Seat.my_id(), order.votes, memo.choice)
  end,
  confirm = function(_, memo)
    local left = votes_left(active())
    return left < memo.left and { choice = memo.as, votes_left = left } or nil
  end,
}

function Seat.facts.congress()
  local league, delegates = active(), {}
  if not league then
    return { league = { founded = false } }
  end
  local sitting, host = league:IsInSession(), league:GetHostMember()
  for player in Seat.each(Seat.players()) do
    if Seat.met(player) then
      delegates[Seat.player_name(player)] = Seat.delegates(player)
    end
  end
  return {
    league = {
      founded = true,
      host = host ~= -1 and Seat.player_name(Players[host]) or nil,
      session_turn = Game.GetGameTurn() + (sitting and 0 or league:GetTurnsUntilSession()),
      in_session = sitting,
      delegates = delegates,
      votes_left = sitting and votes_left(league) or nil,
      votes_to_win = league:IsUnitedNations() and Game.GetVotesNeededForDiploVictory() or nil,
      proposals = shown(proposals(league)),
      in_force = shown(measures(league, league:GetActiveResolutions())),
    },
    votes = Seat.verbs.league_vote.offers(),
    proposals = Seat.verbs.league_propose.offers(),
    repeals = Seat.verbs.league_repeal.offers(),
  }
end
