-- What a city-state's screen tells.
local Bridge = ...

local function player(id)
  return Bridge.player_name(Players[id])
end

local function row_of(table_name)
  return function(id)
    return Bridge.name(GameInfo[table_name][id])
  end
end

local function religion(id)
  return Bridge.text(Game.GetReligionName(id))
end

-- A quest's type, its text, and what names its subject.
local QUESTS = {
  { "ROUTE", "Connect it to your capital by road" },
  { "KILL_CAMP", "Destroy a barbarian camp" },
  { "CONNECT_RESOURCE", "Connect %s", row_of("Resources") },
  { "CONSTRUCT_WONDER", "Build %s", row_of("Buildings") },
  { "GREAT_PERSON", "Gain a %s", row_of("Units") },
  { "KILL_CITY_STATE", "Conquer %s", player },
  { "FIND_PLAYER", "Find the land of %s", player },
  { "FIND_NATURAL_WONDER", "Find a natural wonder" },
  { "GIVE_GOLD", "Give it gold" },
  { "PLEDGE_TO_PROTECT", "Pledge to protect it" },
  { "CONTEST_CULTURE", "Make the most culture" },
  { "CONTEST_FAITH", "Make the most faith" },
  { "CONTEST_TECHS", "Discover the most technologies" },
  { "INVEST", "Gifts of gold gain more influence for now" },
  { "BULLY_CITY_STATE", "Take tribute from %s", player },
  { "DENOUNCE_MAJOR", "Denounce %s", player },
  { "SPREAD_RELIGION", "Convert it to %s", religion },
  { "TRADE_ROUTE", "Send it a trade route" },
}

local function quests(minor)
  local me = Bridge.my_id()
  return Bridge.map(QUESTS, function(entry)
    local kind = MinorCivQuestTypes["MINOR_CIV_QUEST_" .. entry[1]]
    if not minor:IsMinorCivDisplayedQuestForPlayer(me, kind) then
      return nil
    end
    local subject = minor:GetQuestData1(me, kind)
    local turns = minor:GetQuestTurnsRemaining(me, kind, Game.GetGameTurn())
    local quest = {
      text = entry[2]:format(entry[3] and entry[3](subject)),
      influence = Bridge.nonzero(GameDefines["MINOR_QUEST_FRIENDSHIP_" .. entry[1]] or 0),
      turns_left = turns >= 0 and turns or nil,
    }
    local camp = entry[1] == "KILL_CAMP" and Map.GetPlot(subject, minor:GetQuestData2(me, kind))
    if camp and Bridge.revealed(camp) then
      quest.x, quest.y = camp:GetX(), camp:GetY()
    end
    return quest
  end)
end

-- What a friend gets, and what an ally gets.
local TRAITS = {
  Cultured = { "Culture", "More culture" },
  Militaristic = { "A unit now and then", "Units more often" },
  Maritime = { "Food in the capital", "Food in every city" },
  Mercantile = { "Happiness", "Happiness and its own luxury" },
  Religious = { "Faith", "More faith" },
}

local function word_for(value, enum, prefix, words)
  for word in words:gmatch("%a+") do
    if enum[prefix .. word:upper()] == value then
      return word
    end
  end
end

function Bridge.facts.minor(args)
  local minor = Bridge.other_player(args.id, true)
  local banner, ally, capital = Bridge.favor(minor), minor:GetAlly(), minor:GetCapitalCity()
  local traits = "Cultured Militaristic Maritime Mercantile Religious"
  local moods = "Friendly Neutral Hostile Irrational"
  banner.id, banner.name, banner.quests = args.id, Bridge.player_name(minor), quests(minor)
  banner.trait = word_for(minor:GetMinorCivTrait(), MinorCivTraitTypes, "MINOR_CIV_TRAIT_", traits)
  banner.for_250_gold = minor:GetFriendshipFromGoldGift(Bridge.my_id(), 250)
  banner.ally = ally ~= -1 and player(ally) or nil
  if capital and Bridge.knows_city(capital) then
    banner.x, banner.y = capital:GetX(), capital:GetY()
  end
  local details = {
    personality = word_for(minor:GetPersonality(), MinorCivPersonalityTypes, "MINOR_CIV_PERSONALITY_", moods),
    rests_at = minor:GetMinorCivFriendshipAnchorWithMajor(Bridge.my_id()),
    friend_at = GameDefines.FRIENDSHIP_THRESHOLD_FRIENDS,
    ally_at = GameDefines.FRIENDSHIP_THRESHOLD_ALLIES,
    friend_bonus = { TRAITS[banner.trait][1], "Open borders" },
    ally_bonus = { TRAITS[banner.trait][2], "Its resources", "It joins your wars" },
    protectors = Bridge.map(Bridge.players(), function(other)
      local id = other:GetID()
      local known = id < GameDefines.MAX_MAJOR_CIVS and Bridge.met(other)
      return known and minor:IsProtectedByMajor(id) and player(id) or nil
    end),
  }
  local improvements = Bridge.verbs.city_state_gift_improvement.offers(args)
  return { banner = banner, details = details, improvements = improvements }
end
