-- What I know of a rival.
local Bridge = ...

local ATTITUDES = { "HOSTILE", "GUARDED", "AFRAID", "FRIENDLY" }

local function attitude(id)
  local guess = Bridge.me():GetApproachTowardsUsGuess(id)
  for name in Bridge.each(ATTITUDES) do
    if guess == MajorCivApproachTypes["MAJOR_CIV_APPROACH_" .. name] then
      return name:lower()
    end
  end
  return "neutral"
end

-- Only its colour tells whether an opinion is for or against.
local function opinion(text)
  return (text:find("POSITIVE_TEXT") and "+" or text:find("NEGATIVE_TEXT") and "-" or "") .. Bridge.text(text)
end

local function treaty_until(other)
  local last
  if Bridge.team():IsForcePeace(other:GetTeam()) then
    Bridge.trade_table.each_deal(function(id, terms)
      for term in Bridge.each(terms) do
        last = id == other:GetID() and term.kind == "peace" and term.last or last
      end
    end)
  end
  return last
end

-- From the map as I know it, since the rival's own list would tell of what happened in the fog.
local function cities_seen(id)
  local cities, team = {}, Bridge.team_id()
  for index = 0, Map.GetNumPlots() - 1 do
    local plot = Map.GetPlotByIndex(index)
    if Bridge.revealed(plot) and plot:GetRevealedOwner(team, false) == id then
      local _, _, name, pop = Bridge.last_seen(plot)
      cities[#cities + 1] = name and { name = name, pop = pop, x = plot:GetX(), y = plot:GetY() } or nil
    end
  end
  return cities
end

function Bridge.facts.rival(args)
  local other, id, me = Bridge.other_player(args.id), args.id, Bridge.me()
  local profile, team = Bridge.civ_row(other), Teams[other:GetTeam()]
  local function names(tied)
    return Bridge.map(Bridge.acquaintances(), function(third)
      return third:GetID() ~= id and tied(third) and Bridge.player_name(third) or nil
    end)
  end
  profile.leader, profile.attitude = Bridge.text(other:GetName()), not profile.at_war and attitude(id) or nil
  profile.opinions = Bridge.map(other:GetOpinionTable(Bridge.my_id()), opinion)
  profile.friend, profile.embassy = me:IsDoF(id), Bridge.team():HasEmbassyAtTeam(other:GetTeam())
  local left = profile.friend and GameDefines.DOF_EXPIRATION_TIME - other:GetDoFCounter(Bridge.my_id())
  profile.friend_until = left and Game.GetGameTurn() + left or nil
  profile.denounced, profile.denounced_me = me:IsDenouncedPlayer(id), other:IsDenouncedPlayer(Bridge.my_id())
  profile.treaty_until, profile.peace_from = treaty_until(other), Bridge.peace_from(other)
  profile.wars = names(function(third)
    return team:IsAtWar(third:GetTeam())
  end)
  profile.friends = names(function(third)
    return not third:IsMinorCiv() and other:IsDoF(third:GetID())
  end)
  -- The game shows nobody the pacts between others.
  profile.pacts = { team:IsDefensivePact(Bridge.team_id()) and Bridge.player_name(me) or nil }
  profile.allies = names(function(third)
    return third:IsMinorCiv() and third:GetAlly() == id
  end)
  profile.cities = cities_seen(id)
  return { profile = profile, statements = Bridge.verbs.civ_event.offers(args) }
end
