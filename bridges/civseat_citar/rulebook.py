"""The rules of the running game, and the names of the things in them."""

import re
from collections.abc import Iterator, Mapping

from citar.engine import economy, workers
from citar.engine.cities import PERPETUAL
from citar.engine.rules import YIELDS

from civseat_citar.spellings import spellings, vocabulary
from civseat_citar.viewpoint import Viewpoint, effects, tidy
from civseat_generated import records as r

# Our name for each figure that is copied as it stands, by the engine's.
FIGURES = {
    "leaderName": "leader",
    "era": "era",
    "unitType": "class",
    "resourceType": "class",
    "strength": "strength",
    "rangedStrength": "ranged",
    "movement": "moves",
    "interceptRange": "intercept_range",
    "religiousStrength": "religious_strength",
    **{name: name for name in YIELDS},
    "maintenance": "maintenance",
    "cityStrength": "city_strength",
    "cityHealth": "city_hp",
    "isNationalWonder": "national",
    "movementCost": "move_cost",
    "impassable": "impassable",
    "overrideStats": "replaces_yields",
    "replaces": "replaces",
    "upgradesTo": "upgrades_to",
    "obsoleteTech": "obsolete_with",
    "promotions": "promotions",
    "unitTypes": "for_classes",
    "requiredNearbyImprovedResources": "needs_nearby_one_of",
    "terrainsCanBeBuiltOn": "built_on",
    "terrainsCanBeFoundOn": "found_on",
    "improvement": "improved_by",
    "improvedBy": "improved_by",
    "researchAgreementCost": "research_agreement_gold",
    "embarkDefense": "embarked_strength",
}
# The engine's tables of figures, and what each of their keys becomes.
TABLES = {
    "percentStatBonus": "{}_percent",
    "specialistSlots": "{}_slots",
    "greatPersonPoints": "{}_points",
    "improvementStats": "improved_{}",
}
REQUIREMENTS = {
    "requiredTech": "tech",
    "techRequired": "tech",
    "revealedBy": "tech",
    "requiredBuilding": "building",
    "requiredResource": "resource",
    "uniqueTo": "civilization",
    "requires": "policy",
}
PROJECTS = ("Manhattan Project", "Apollo Program", "Utopia Project")  # buildings, to the engine
NEEDED_IN_EVERY_CITY = re.compile(r"Only available <if \[([^]]+)\] is constructed in all")
MAP_MAKING = re.compile(
    r"[Gg]enerat(ed (with|on every)|e naturally|ion$)|Region|start locations"
    r"|^Occurs |^Must (not )?be (adjacent to \d|on \d)|^Never receives|^Has an elevation"
    r"|major deposit|^Deposits|^Becomes |^Neighboring tiles|Strategic Balance|^Rare feature"
)


def names(pov: Viewpoint, kind: str) -> Mapping[str, str]:
    return vocabulary(kind)


def rules(pov: Viewpoint) -> list[r.Rule]:
    if not pov.rulebook:
        pov.rulebook = [_rule(pov, kind, entry) for kind, entry in _rule_entries(pov)]
    return pov.rulebook


def _rule_entries(pov: Viewpoint) -> Iterator[tuple[r.RuleKind, r.Json]]:
    rules = pov.game.rules
    yield from (("tech", rules.techs[name]) for name in rules.tech_order)
    for name, entry in rules.units.items():
        yield "project" if name in rules.spaceship_parts else "unit", entry
    for name, entry in rules.buildings.items():
        if name in PROJECTS:
            yield "project", entry
        else:
            yield "wonder" if entry["_any_wonder"] else "building", entry
    for name, product in PERPETUAL.items():
        yield "process", _process(pov, name, product)
    yield from (("promotion", entry) for entry in rules.promotions.values())
    yield from (("policy", entry) for entry in rules.tables()["policy"].values())
    yield from (("belief", entry) for entry in rules.beliefs.values())
    yield from (("improvement", e) for n, e in rules.improvements.items() if n != workers.CANCEL)
    yield from (("resource", entry) for entry in rules.resources.values())
    for entry in rules.terrains.values():
        yield "terrain" if entry["type"] in ("Land", "Water") else "feature", entry
    yield from (("specialist", entry) for entry in rules.specialists.values())
    yield from (("era", entry) for entry in rules.eras.values())
    yield from (("civilization", rules.nations[name]) for name in rules.major_nations)


def _process(pov: Viewpoint, name: str, product: str | None) -> r.Json:
    enabling = f"Enables conversion of city production to [{name}]"
    techs = pov.game.rules.techs.values()
    tech = next((t["name"] for t in techs if enabling in t.get("uniques", ())), None)
    effect = f"Turns part of the city's production into {product}" if product else "Idles"
    return {"name": name, "requiredTech": tech, "uniques": [effect]}


def _rule(pov: Viewpoint, kind: r.RuleKind, entry: r.Json) -> r.Rule:
    name = entry["name"]
    inherited = effects(pov.game.rules.unit_types.get(entry.get("unitType")))
    return r.Rule(
        kind=kind,
        name=name,
        figures={key: value for key, value in _rule_figures(pov, kind, entry) if value},
        effects=[text for text in effects(entry) + inherited if not MAP_MAKING.search(text)],
        requires=_rule_requirements(pov, kind, entry),
        aliases=[other for other in spellings([name]) if other != name],
    )


def _rule_figures(pov: Viewpoint, kind: r.RuleKind, entry: r.Json) -> Iterator[tuple[str, object]]:
    yield "cost", _rule_cost(pov, kind, entry)
    if turns := entry.get("turnsToBuild"):
        scaled = turns * pov.game.speed["improvementBuildLengthModifier"]
        yield "turns", max(1, int(scaled + 0.5))
    for theirs, ours in FIGURES.items():
        value = entry.get(theirs)
        yield ours, ", ".join(value) if isinstance(value, list) else value
    for theirs, pattern in TABLES.items():
        for key, value in entry.get(theirs, {}).items():
            yield pattern.format(key.lower().replace(" ", "_")), value
    yield "range", entry.get("rangedStrength") and entry["range"]
    yield "defence_percent", tidy(100 * entry.get("defenceBonus", 0))
    yield "natural_wonder", entry.get("type") == "NaturalWonder"
    yield "class", kind == "belief" and entry["type"]
    yield "branch", entry.get("branch") != entry["name"] and entry.get("branch")
    yield "requires_just_one", kind == "promotion" and len(entry["prerequisites"]) > 1


def _rule_cost(pov: Viewpoint, kind: r.RuleKind, entry: r.Json) -> int:
    """Return the base cost. The engine's price also counts my cities and what rivals know."""
    game, cost = pov.game, max(0, entry.get("cost", 0))
    level = economy.difficulty(game, pov.pid)
    if kind == "tech":
        size = game.rules.map_size_predefined(game.s.width, game.s.height)
        cost = cost * level["researchCostModifier"] * game.speed["scienceCostModifier"]
        return int(cost * size["tech_cost_multiplier"])
    if not entry.get("isWonder"):
        cost *= level["unitCostModifier" if "unitType" in entry else "buildingCostModifier"]
    return int(cost * game.speed["productionCostModifier"])


def _rule_requirements(pov: Viewpoint, kind: r.RuleKind, entry: r.Json) -> dict[str, list[str]]:
    found = {ours: entry[theirs] for theirs, ours in REQUIREMENTS.items() if entry.get(theirs)}
    found[kind] = entry.get("prerequisites") or found.get(kind)
    for text in entry.get("uniques", ()):
        if everywhere := NEEDED_IN_EVERY_CITY.match(text):
            found["building"] = everywhere[1]
    if "members" in entry:
        found["era"] = entry["era"]
    if entry.get("is_finisher"):
        members = pov.game.rules.policy_branches[entry["branch"]]["members"]
        found["policy"] = [name for name in members if name != entry["name"]]
    return {k: [names] if isinstance(names, str) else names for k, names in found.items() if names}
