"""What great people, religious units and spaceship parts do on their own plot."""

from citar.engine import actions, cities, religion, research, units
from citar.engine import unique_types as unique
from citar.engine.state import City, Unit

from civseat_citar.units.known import known_world
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r

# Each mission's ability in the engine's rules, and the engine's action for it.
ABILITIES: dict[r.Mission, tuple[str, str]] = {
    "spaceship": (unique.AddInCapital, "add_to_spaceship"),
    "discover": (unique.CanHurryResearch, "hurry_research"),
    "hurry": (unique.CanSpeedupConstruction, "hurry_construction"),
    "trade_mission": (unique.CanTradeWithCityStateForGoldAndInfluence, "trade_mission"),
    "golden_age": (unique.OneTimeEnterGoldenAgeTurns, "trigger:"),
    "spread_religion": (unique.CanSpreadReligion, "spread_religion"),
    "remove_heresy": (unique.CanRemoveHeresy, "remove_heresy"),
}
GAINS = {
    "science_added": "science",
    "production_added": "production",
    "gold": "gold",
    "influence": "influence",
}


def _engine_action(pov: Viewpoint, unit: Unit, mission: r.Mission) -> r.Json | None:
    ability, name = ABILITIES[mission]
    if not units.usable_action_uniques(pov.game, unit, ability):
        return None
    listed = actions.unit_actions(known_world(pov), unit)
    return next((action for action in listed if action["id"].startswith(name)), None)


def ability_obstacle(pov: Viewpoint, unit: Unit, mission: r.Mission) -> str | None:
    """Say why the unit cannot use the ability, including refusals that the engine's list omits."""
    action = _engine_action(pov, unit, mission)
    if action is None:
        return f"this {unit.type} cannot {mission} here"
    if not action["available"]:
        return str(action["reason"])
    if mission == "discover":
        tech = research.current(pov.game, pov.pid)
        fixed = pov.game.rules.techs[tech]["_umap"].has_tag(unique.CannotBeHurried)
        return f"{tech} cannot be hurried" if fixed else None
    if mission == "hurry" and (city := pov.game.city_at(unit.idx)):
        return _hurry_obstacle(pov, city)
    if mission in ("spread_religion", "remove_heresy"):
        return _preaching_obstacle(pov, unit, mission)
    return None


def _hurry_obstacle(pov: Viewpoint, city: City) -> str | None:
    item = cities.current_construction(city)
    building = pov.game.rules.buildings.get(item)
    if item is None or building is None:
        return f"{city.name} is not producing a building or a wonder"
    if building["_umap"].has_tag(unique.CannotBeHurried):
        return f"{item} cannot be hurried"
    nearly_done = cities.remaining_work(pov.game, city, item) < 2
    return f"{item} is all but finished" if nearly_done else None


def _preaching_obstacle(pov: Viewpoint, unit: Unit, mission: r.Mission) -> str | None:
    game, known = pov.game, known_world(pov)
    if not unit.religion or not religion.is_major(game, unit.religion):
        return f"this {unit.type} carries no religion"
    city = known.city(game.tile(unit.idx).city)
    if city is None:
        return f"{mission} needs the land of a city that is in sight"
    if mission == "remove_heresy":
        if city.owner != pov.pid:
            return f"{city.name} is not your city"
        heresy = set(city.pressures) - {unit.religion, religion.NONE}
        return None if heresy else f"{city.name} has no other religion"
    if religion.majority_religion(game, city) == unit.religion:
        return f"{city.name} already follows {religion.display_name(game, unit.religion)}"
    guarded = religion.protected_by_inquisitor(known, city, unit.religion)
    return f"an inquisitor guards {city.name}" if guarded else None


def do_ability(pov: Viewpoint, unit: Unit, mission: r.Mission) -> r.UnitMissionDone:
    game, action = pov.game, _engine_action(pov, unit, mission)
    assert action is not None
    if mission == "spread_religion":
        city = game.city(game.tile(unit.idx).city)
        if city and religion.protected_by_inquisitor(game, city, unit.religion):
            return r.UnitMissionDone(stopped=f"an inquisitor guards {city.name}")
    golden = pov.me.golden_age_turns
    done = pov.execute("unit_action", unit_id=unit.id, action=action["id"])
    gained = {name: int(done[key]) for key, name in GAINS.items() if key in done}
    if pov.me.golden_age_turns > golden:
        gained["golden_age_turns"] = pov.me.golden_age_turns - golden
    return r.UnitMissionDone(gained=gained)
