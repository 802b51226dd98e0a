-- Progress towards great people, and those that wait to be picked.
local Bridge = ...

local function rate_modifier(me, class)
  local golden = me:GetGoldenAgeTurns() > 0 and 1 or 0
  return ({
    UNITCLASS_SCIENTIST = me:GetGreatScientistRateModifier(),
    UNITCLASS_MERCHANT = me:GetGreatMerchantRateModifier(),
    UNITCLASS_ENGINEER = me:GetGreatEngineerRateModifier(),
    UNITCLASS_WRITER = me:GetGreatWriterRateModifier() + golden * me:GetGoldenAgeGreatWriterRateModifier(),
    UNITCLASS_ARTIST = me:GetGreatArtistRateModifier() + golden * me:GetGoldenAgeGreatArtistRateModifier(),
    UNITCLASS_MUSICIAN = me:GetGreatMusicianRateModifier()
      + golden * me:GetGoldenAgeGreatMusicianRateModifier(),
  })[class] or 0
end

local function progress(class, points, need, rate, city)
  local unit = Bridge.name(GameInfo.UnitClasses[class])
  local per_turn, turns = Bridge.nonzero(math.floor(rate)), Bridge.turns_until(points, need, rate)
  return { unit = unit, city = city, points = points, need = need, per_turn = per_turn, turns = turns }
end

local function add_cities(people, me, specialist)
  local class, sources = specialist.GreatPeopleUnitClass, {}
  for building in GameInfo.Buildings({ SpecialistType = specialist.Type }) do
    sources[building.ID] = building.GreatPeopleRateChange
  end
  local modifier = 100 + me:GetGreatPeopleRateModifier() + rate_modifier(me, class)
  for city in Bridge.each(Bridge.my_cities()) do
    local rate = (specialist.GreatPeopleRateChange or 0) * city:GetSpecialistCount(specialist.ID)
    for building, change in pairs(sources) do
      rate = rate + (city:IsHasBuilding(building) and change or 0)
    end
    rate = rate * (modifier + city:GetGreatPeopleRateModifier()) / 100
    local points = city:GetSpecialistGreatPersonProgress(specialist.ID)
    if points + rate > 0 then
      local need = city:GetSpecialistUpgradeThreshold(GameInfo.UnitClasses[class].ID)
      people[#people + 1] = progress(class, points, need, rate, Bridge.city_name(city))
    end
  end
end

function Bridge.facts.screen_great_people()
  local me = Bridge.me()
  local people = {
    progress("UNITCLASS_GREAT_GENERAL", me:GetCombatExperience(), me:GreatGeneralThreshold(), 0),
    progress("UNITCLASS_GREAT_ADMIRAL", me:GetNavalCombatExperience(), me:GreatAdmiralThreshold(), 0),
  }
  for specialist in GameInfo.Specialists() do
    if specialist.GreatPeopleUnitClass then
      add_cities(people, me, specialist)
    end
  end
  local free = me:GetNumFreeGreatPeople() + me:GetNumFaithGreatPeople() + me:GetNumMayaBoosts()
  return { free = Bridge.nonzero(free), people = people }
end

local FAITH_BRANCHES = {
  UNITCLASS_WRITER = "AESTHETICS",
  UNITCLASS_ARTIST = "AESTHETICS",
  UNITCLASS_MUSICIAN = "AESTHETICS",
  UNITCLASS_SCIENTIST = "RATIONALISM",
  UNITCLASS_MERCHANT = "COMMERCE",
  UNITCLASS_ENGINEER = "TRADITION",
  UNITCLASS_GREAT_GENERAL = "HONOR",
  UNITCLASS_GREAT_ADMIRAL = "EXPLORATION",
}

local function asker(text, counter, message, popup, allows)
  local function left()
    local me = Bridge.me()
    return me[counter](me)
  end

  local function people()
    local me, names, rows = Bridge.me(), {}, {}
    for unit in GameInfo.Units({ Special = "SPECIALUNIT_PEOPLE" }) do
      if me:CanTrain(unit.ID, true, true, true, false) and (not allows or allows(me, unit)) then
        names[#names + 1], rows[Bridge.name(unit)] = Bridge.name(unit), unit
      end
    end
    return names, rows
  end

  return {
    ask = function()
      local names = left() > 0 and people() or {}
      return { names[1] and { key = Game.GetGameTurn() .. ":" .. left(), text = text, choices = names } }
    end,

    check = function(_, choice)
      local _, rows = people()
      return { left = left(), roll = Bridge.roll_call(rows[choice].ID) }
    end,

    send = function(_, _, memo)
      Network[message](Bridge.my_id(), memo.roll.type)
    end,

    confirm = function(_, memo)
      if left() < memo.left then
        Bridge.close_choice(popup)
        return { unit = Bridge.new_unit(memo.roll) }
      end
    end,
  }
end

Bridge.popup_questions.great_person =
  asker("Choose a free great person", "GetNumFreeGreatPeople", "SendGreatPersonChoice",
    "CHOOSE_FREE_GREAT_PERSON")

Bridge.popup_questions.faith_great_person =
  asker("Choose the great person that faith has earned", "GetNumFaithGreatPeople",
    "SendFaithGreatPersonChoice", "CHOOSE_FAITH_GREAT_PERSON", function(me, unit)
      local branch = FAITH_BRANCHES[unit.Class or ""]
      local id = branch and GameInfoTypes["POLICY_BRANCH_" .. branch]
      return not branch or id and me:IsPolicyBranchFinished(id)
    end)

Bridge.popup_questions.maya_great_person =
  asker("Choose the great person of the new b'ak'tun", "GetNumMayaBoosts", "SendMayaBonusChoice",
    "CHOOSE_MAYA_BONUS", function(me, unit)
      return me:GetUnitBaktun(unit.ID) == 0 or me:IsFreeMayaGreatPersonChoice()
    end)
