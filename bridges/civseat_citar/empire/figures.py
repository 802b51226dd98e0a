"""The empire's own accounts, and its progress towards great people."""

import math
from collections import Counter
from collections.abc import Mapping

from citar.engine import cities, economy, great_people, policies, research, tiles, victory
from citar.engine.unique_types import GreatPersonFromCombat

from civseat_citar.empire.science import current_research, era_name
from civseat_citar.viewpoint import Viewpoint, tidy, yields
from civseat_generated import records as r

EMPIRE_YIELDS = ("gold", "science", "culture", "faith")
# The engine's first thresholds. Its own getters write them into the game when asked.
FIRST_GREAT_PERSON, FIRST_GREAT_GENERAL = 100, 200


def turns_until(have: float, need: float, rate: float) -> int | None:
    return max(0, math.ceil((need - have) / rate)) if rate > 0 else None


def account(amounts: Mapping[str, float]) -> dict[str, int | float]:
    return {name: tidy(amount) for name, amount in amounts.items() if tidy(amount)}


def standing(pov: Viewpoint) -> r.Standing:
    stats = economy.civ_stats(pov.game, pov.pid)
    return r.Standing(
        gold=int(pov.me.gold),
        happiness=int(economy.happiness(pov.game, pov.pid)["total"]),
        yields=yields({name: stats[name] for name in EMPIRE_YIELDS}),
    )


def empire(pov: Viewpoint, *, detail: r.Detail | None = None) -> r.EmpireView:
    game, me, now = pov.game, pov.me, standing(pov)
    sources = economy.stat_map(game, pov.pid) if detail == "full" else {}
    moods = economy.happiness(game, pov.pid)["breakdown"] if detail == "full" else {}
    return r.EmpireView(
        id=pov.pid,
        name=me.name,
        leader=me.leader,
        era=era_name(game.rules.era_list[research.player_era(game, pov.pid)]),
        score=victory.score(game, pov.pid)["total"],
        gold=now.gold,
        culture=int(me.culture),
        next_policy=policies.culture_cost(game, pov.pid),
        faith=int(me.faith),
        happiness=now.happiness,
        golden_age=me.golden_age_turns or None,
        next_golden_age=r.Progress(
            have=int(me.golden_age_points),
            need=great_people.happiness_for_golden_age(game, pov.pid),
        ),
        supply=r.Progress(
            have=len(game.player_units(pov.pid)), need=economy.unit_supply(game, pov.pid)
        ),
        yields=now.yields,
        research=current_research(pov),
        policies=list(me.policies),
        religion=me.religion,
        resources={
            name: amount
            for name, amount in economy.resource_supply(game, pov.pid).items()
            if amount and game.rules.resources[name]["resourceType"] != "Bonus"
            if tiles.resource_visible(game, pov.pid, name)
        },
        gold_from=account({name: stats.get("gold", 0) for name, stats in sources.items()}),
        happiness_from=account(moods),
    )


def screen_great_people(pov: Viewpoint) -> r.ScreenGreatPeopleView:
    game, me = pov.game, pov.me
    rates: Counter[str] = Counter()
    for city in game.player_cities(pov.pid):
        rates.update(great_people.city_gpp(game, city))
    trained = [n for rule in game.rules.specialists.values() for n in rule["greatPersonPoints"]]
    people = [_from_cities(pov, name, rates[name]) for name in dict.fromkeys([*trained, *rates])]
    people += [
        r.GreatPersonProgress(
            unit=name,
            points=int(me.gg_points.get(name, 0)),
            need=me.gg_threshold.get(name) or FIRST_GREAT_GENERAL,
        )
        for name in great_people.great_people_types(game, pov.pid)
        if game.rules.units[name]["_umap"].get(GreatPersonFromCombat)
    ]
    return r.ScreenGreatPeopleView(free=me.free_great_people or None, people=people)


def _from_cities(pov: Viewpoint, name: str, rate: int) -> r.GreatPersonProgress:
    pool = great_people.pool_key(pov.game, pov.pid, name)
    threshold = pov.me.flags.get("gp_threshold", {}).get(pool) or FIRST_GREAT_PERSON
    need = int(threshold * pov.game.speed["modifier"])
    points = int(pov.me.gp_points.get(name, 0))
    return r.GreatPersonProgress(
        unit=cities.equivalent_unit(pov.game, pov.pid, name),
        points=points,
        need=need,
        per_turn=rate or None,
        turns=turns_until(points, need, rate),
    )
