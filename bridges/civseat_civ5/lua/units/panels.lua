-- What a unit's panel offers, and where it can do a mission.
local Bridge = ...

local function role(unit)
  local kind = Bridge.unit_kind(unit)
  if unit:IsCombatUnit() or Bridge.flies(unit) then
    return kind.DefaultUnitAI == "UNITAI_EXPLORE" and "scout" or "military"
  end
  local works = kind.DefaultUnitAI == "UNITAI_WORKER"
  return kind.Found and "settler" or works and "worker" or "civilian"
end

local function sheet(unit)
  local ranged = Bridge.nonzero(unit:GetBaseRangedCombatStrength())
  if unit:GetReligion() > ReligionTypes.RELIGION_PANTHEON then
    return { religion = Bridge.text(Game.GetReligionName(unit:GetReligion())) }
  elseif ranged or unit:IsCombatUnit() then
    return {
      strength = Bridge.nonzero(unit:GetBaseCombatStrength()), ranged = ranged,
      range = ranged and unit:Range(),
      xp = Bridge.nonzero(unit:GetExperience()), promotions = Bridge.promotions_held(unit),
    }
  end
end

function Bridge.facts.unit_options(args)
  local unit, verbs = Bridge.own_unit(args.id), Bridge.verbs
  local options = { unit = Bridge.unit_row(unit), role = role(unit), sheet = sheet(unit), aimed = {} }
  options.missions = verbs.unit_mission.offers(args)
  for name, aimed in pairs(Bridge.aimed_missions) do
    options.aimed[#options.aimed + 1] = aimed.apart and Bridge.mission_offers(unit, name)[1] and name or nil
  end
  table.sort(options.aimed)
  options.promotions, options.upgrade = verbs.unit_promote.offers(args), verbs.unit_upgrade.offers(args)[1]
  options.site, options.approaches = Bridge.unit_site(unit), Bridge.approaches(unit)
  return options
end

function Bridge.facts.unit_panels(args)
  local listed = {}
  local ids = args.id and args.id[1] and args.id or Bridge.map(Bridge.my_units(), function(unit)
    return (Bridge.unit_is_idle(unit) or Bridge.can_promote(unit)) and unit:GetID() or nil
  end)
  return Bridge.map(ids, function(id)
    if not listed[id] then
      listed[id] = true
      return Bridge.facts.unit_options({ id = id })
    end
  end)
end

function Bridge.facts.unit_aims(args)
  local unit = Bridge.own_unit(args.id)
  local mission = args.mission or role(unit) == "settler" and "found" or unit:CanNuke() and "nuke" or "attack"
  local plots, refusal = Bridge.mission_offers(unit, mission)
  local aims = { mission = mission, plots = plots }
  if mission == "found" and Bridge.unit_kind(unit).Found then
    aims.sites = Bridge.city_sites(unit)
    for offer in Bridge.each(plots) do
      offer.x, offer.y, offer.score = unit:GetX(), unit:GetY(), Bridge.site_score(unit:GetPlot(), 0, {})
    end
  end
  if not plots[1] then
    aims.why = unit:MovesLeft() <= 0 and "it has no moves left this turn"
      or refusal and refusal.blanks and refusal.blanks.reason
      or "there is nothing in range for it to do this to"
  end
  return aims
end
