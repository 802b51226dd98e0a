-- The World Congress. Like the core, it takes any choice and any number of votes up to those left.
local S = ...
local Game, League, Network = S.Game, S.League, S.Network

S.named("ResolutionDecisions", "RESOLUTION_DECISION_", [[
  NONE YES_OR_NO ANY_MEMBER CITY ANY_LUXURY_RESOURCE REPEAL MAJOR_CIV_MEMBER OTHER_MAJOR_CIV_MEMBER]])
for _, entry in ipairs({
  { "WORLD_LEADER", "NONE", "MAJOR_CIV_MEMBER" }, { "BAN_LUXURY", "ANY_LUXURY_RESOURCE" },
  { "EMBARGO", "OTHER_MAJOR_CIV_MEMBER" }, { "STANDING_ARMY_TAX", "NONE" }, { "SCIENCES_FUNDING", "NONE" },
}) do
  S.rows("Resolutions", { {
    Type = "RESOLUTION_" .. entry[1], Description = "TXT_KEY_X_" .. entry[1], Help = "It binds [ICON_X]all.",
    ProposerDecision = "RESOLUTION_DECISION_" .. entry[2], NoProposalByPlayer = entry[3] ~= nil,
    VoterDecision = "RESOLUTION_DECISION_" .. (entry[3] or "YES_OR_NO"),
  } })
end

local function league() return S.world.league end

local function add(list, resolution, choice, player)
  league().last_id = league().last_id + 1
  local measure = { ID = league().last_id, Type = resolution, ProposerDecision = choice }
  measure.ProposalPlayer = player
  table.insert(league()[list], measure)
  return measure
end

-- The usual world has a league with nothing to decide, so that its turn can end.
table.insert(S.setups, function(world)
  world.league = {
    class = "League", last_id = 0, enact = {}, repeal = {}, active = {}, cast = {}, proposals = 0, votes = 0,
  }
  add("active", S.ids.RESOLUTION_STANDING_ARMY_TAX, -1)
  add("enact", S.ids.RESOLUTION_EMBARGO, S.UNMET, S.RIVAL)
end)

function S.open_session()
  league().sitting, league().votes, league().proposals = true, 3, 0
  add("enact", S.ids.RESOLUTION_WORLD_LEADER, -1, -1)
end

table.insert(S.blockers, function()
  return league() and (league().proposals > 0 and "ENDTURN_BLOCKING_LEAGUE_CALL_FOR_PROPOSALS"
    or league().votes > 0 and "ENDTURN_BLOCKING_LEAGUE_CALL_FOR_VOTES") or nil
end)

local function find(list, field, value, choice)
  for _, measure in ipairs(list) do
    if measure[field] == value and (not choice or measure.ProposerDecision == choice) then
      return measure
    end
  end
end

function Game.GetNumActiveLeagues() return league() and 1 or 0 end
Game.GetActiveLeague = league
function Game.GetVotesNeededForDiploVictory() return 12 end
S.fields(League, { GetEnactProposals = "enact", GetRepealProposals = "repeal" })
S.fields(League, { GetActiveResolutions = "active" })
function League:GetID() return 0 end
function League:IsMember(id) return id ~= S.BARBARIANS end
function League:GetHostMember() return S.RIVAL end
function League:IsInSession() return self.sitting or false end
function League:IsUnitedNations() return self.united or false end
function League:GetTurnsUntilSession() return self.sitting and 0 or 9 end
function League:CalculateStartingVotesForMember(id) return id == S.ME and 3 or 2 end
function League:GetRemainingVotesForMember(id) return id == S.ME and self.votes or 0 end
function League:GetSpentVotesForMember(id) return id == S.ME and 3 - self.votes or 2 end
function League:GetRemainingProposalsForMember() return self.proposals end
function League:CanVote() return self.votes > 0 end
function League:CanPropose() return self.proposals > 0 end
function League:GetTextForChoice(_, id)
  return "[ICON_RES] " .. S.Locale.ConvertTextKey(S.info.Resources[id].Description)
end

function League:GetInactiveResolutions()
  local all = {}
  for id = 0, S.info.Resolutions.count - 1 do
    table.insert(all, { Type = id })
  end
  return all
end

function League:GetChoicesForDecision(decision)
  return ({
    YES_OR_NO = { 1, 0 }, REPEAL = { 1, 0 }, MAJOR_CIV_MEMBER = { 0, 1, 2, 3 },
    OTHER_MAJOR_CIV_MEMBER = { 1, 2, 3 },
    ANY_LUXURY_RESOURCE = { S.ids.RESOURCE_SILK, S.ids.RESOURCE_MARBLE },
  })[S.info.ResolutionDecisions[decision].Type:match("DECISION_(.*)")] or {}
end

function League:CanProposeEnact(resolution, _, choice)
  local known = find(self.enact, "Type", resolution, choice) or find(self.active, "Type", resolution, choice)
  return self.proposals > 0 and not known and not S.info.Resolutions[resolution].NoProposalByPlayer
end

function League:CanProposeRepeal(id)
  return self.proposals > 0 and not find(self.repeal, "TargetResolutionID", id)
    and find(self.active, "ID", id) ~= nil
end

function Network.SendLeagueProposeEnact(_, resolution, player, choice)
  S.later(function()
    if League.CanProposeEnact(league(), resolution, player, choice) then
      league().proposals = league().proposals - 1
      add("enact", resolution, choice, player)
    end
  end)
end

function Network.SendLeagueProposeRepeal(_, id, player)
  S.later(function()
    if League.CanProposeRepeal(league(), id) then
      local target = find(league().active, "ID", id)
      league().proposals = league().proposals - 1
      add("repeal", target.Type, target.ProposerDecision, player).TargetResolutionID = id
    end
  end)
end

local function vote(list, id, votes, choice)
  S.later(function()
    if votes <= league().votes and (list == "abstain" or find(league()[list], "ID", id)) then
      league().votes = league().votes - votes
      table.insert(league().cast, table.concat({ list, votes, choice }, " "))
    end
  end)
end

function Network.SendLeagueVoteEnact(_, id, _, votes, choice) vote("enact", id, votes, choice) end
function Network.SendLeagueVoteRepeal(_, id, _, votes, choice) vote("repeal", id, votes, choice) end
function Network.SendLeagueVoteAbstain(_, _, votes) vote("abstain", nil, votes) end
