-- What a unit's panel offers, and where it can do a mission.
local Seat = ...

local function role(unit)
  local kind = Seat.unit_kind(unit)
  if unit:IsCombatUnit() or Seat.flies(unit) then
    return kind.DefaultUnitAI == "UNITAI_EXPLORE" and "scout" or "military"
  end
  local works = kind.DefaultUnitAI == "UNITAI_WORKER"
  return kind.Found and "settler" or works and "worker" or "civilian"
end

local function sheet(unit)
  local ranged = Seat.nonzero(unit:GetBaseRangedCombatStrength())
  if unit:GetReligion() > ReligionTypes.RELIGION_PANTHEON then
    return { religion = Seat.text(Game.GetReligionName(unit:GetReligion())) }
  elseif ranged or unit:IsCombatUnit() then
    return {
      strength = Seat.nonzero(unit:GetBaseCombatStrength()), ranged = ranged, range = ranged and unit:Range(),
      xp = Seat.nonzero(unit:GetExperience()), promotions = Seat.promotions_held(unit),
    }
  end
end

-- Whether an older idle settler could found so near that this one then could not.
local function gives_way(unit)
  for other in Seat.each(Seat.my_units()) do
    local lead = unit:GetGameTurnCreated() - other:GetGameTurnCreated()
    if (lead > 0 or lead == 0 and other:GetID() < unit:GetID()) and Seat.unit_is_idle(other)
      and Seat.distance(unit, other) <= GameDefines.MIN_CITY_RANGE
      and Seat.can_start(other, MissionTypes.MISSION_FOUND) then
      return true
    end
  end
end

function Seat.facts.unit_options(args)
  local unit, verbs = Seat.own_unit(args.id), Seat.verbs
  local options = { unit = Seat.unit_row(unit), role = role(unit), sheet = sheet(unit), aimed = {} }
  options.missions = Seat.map(verbs.unit_mission.offers(args), function(offer)
    return not (offer.mission == "found" and gives_way(unit)) and offer or nil
  end)
  for name, aimed in pairs(Seat.aimed_missions) do
    options.aimed[#options.aimed + 1] = aimed.apart and Seat.mission_offers(unit, name)[1] and name or nil
  end
  table.sort(options.aimed)
  options.promotions, options.upgrade = verbs.unit_promote.offers(args), verbs.unit_upgrade.offers(args)[1]
  options.site = Seat.unit_site(unit)
  return options
end

function Seat.facts.unit_panels(args)
  local listed = {}
  local ids = args.id and args.id[1] and args.id or Seat.map(Seat.my_units(), function(unit)
    return (Seat.unit_is_idle(unit) or Seat.can_promote(unit)) and unit:GetID() or nil
  end)
  return Seat.map(ids, function(id)
    if not listed[id] then
      listed[id] = true
      return Seat.facts.unit_options({ id = id })
    end
  end)
end

function Seat.facts.unit_aims(args)
  local unit = Seat.own_unit(args.id)
  local mission = args.mission or role(unit) == "settler" and "found" or unit:CanNuke() and "nuke" or "attack"
  local plots, refusal = Seat.mission_offers(unit, mission)
  local aims = { mission = mission, plots = plots }
  if mission == "found" and Seat.unit_kind(unit).Found then
    aims.sites = Seat.city_sites(unit)
    for offer in Seat.each(plots) do
      offer.x, offer.y, offer.score = unit:GetX(), unit:GetY(), Seat.site_score(unit:GetPlot(), 0, {})
    end
  end
  if not plots[1] then
    aims.why = unit:MovesLeft() <= 0 and "it has no moves left this turn"
      or refusal and refusal.blanks and refusal.blanks.reason
      or "there is nothing in range for it to do this to"
  end
  return aims
end
