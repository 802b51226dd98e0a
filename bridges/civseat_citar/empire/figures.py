"""The empire's own accounts, and its progress towards great people."""

import math
from collections import Counter
from collections.abc import Mapping

from citar.engine import cities, economy, great_people, policies, research, tiles, victory
from citar.engine.unique_types import GreatPersonFromCombat

from civseat_citar.empire.science import Science, era_name
from civseat_citar.seat import tidy, yields
from civseat_generated import records as r

EMPIRE_YIELDS = ("gold", "science", "culture", "faith")
# The engine's first thresholds. Its own getters write them into the game when asked.
FIRST_GREAT_PERSON, FIRST_GREAT_GENERAL = 100, 200


def turns_until(have: float, need: float, rate: float) -> int | None:
    return max(0, math.ceil((need - have) / rate)) if rate > 0 else None


def account(amounts: Mapping[str, float]) -> dict[str, int | float]:
    return {name: tidy(amount) for name, amount in amounts.items() if tidy(amount)}


class Figures(Science):
    def standing(self) -> r.Standing:
        stats = economy.civ_stats(self.game, self.pid)
        return r.Standing(
            gold=int(self.me.gold),
            happiness=int(economy.happiness(self.game, self.pid)["total"]),
            yields=yields({name: stats[name] for name in EMPIRE_YIELDS}),
        )

    def empire(self, *, detail: r.Detail | None = None) -> r.EmpireView:
        game, me, standing = self.game, self.me, self.standing()
        sources = economy.stat_map(game, self.pid) if detail == "full" else {}
        moods = economy.happiness(game, self.pid)["breakdown"] if detail == "full" else {}
        return r.EmpireView(
            id=self.pid,
            name=me.name,
            leader=me.leader,
            era=era_name(game.rules.era_list[research.player_era(game, self.pid)]),
            score=victory.score(game, self.pid)["total"],
            gold=standing.gold,
            culture=int(me.culture),
            next_policy=policies.culture_cost(game, self.pid),
            faith=int(me.faith),
            happiness=standing.happiness,
            golden_age=me.golden_age_turns or None,
            next_golden_age=r.Progress(
                have=int(me.golden_age_points),
                need=great_people.happiness_for_golden_age(game, self.pid),
            ),
            supply=r.Progress(
                have=len(game.player_units(self.pid)), need=economy.unit_supply(game, self.pid)
            ),
            yields=standing.yields,
            research=self.current_research(),
            policies=list(me.policies),
            religion=me.religion,
            resources={
                name: amount
                for name, amount in economy.resource_supply(game, self.pid).items()
                if amount and game.rules.resources[name]["resourceType"] != "Bonus"
                if tiles.resource_visible(game, self.pid, name)
            },
            gold_from=account({name: stats.get("gold", 0) for name, stats in sources.items()}),
            happiness_from=account(moods),
        )

    def screen_great_people(self) -> r.ScreenGreatPeopleView:
        game, me = self.game, self.me
        rates: Counter[str] = Counter()
        for city in game.player_cities(self.pid):
            rates.update(great_people.city_gpp(game, city))
        trained = [n for rule in game.rules.specialists.values() for n in rule["greatPersonPoints"]]
        people = [
            self._from_cities(name, rates[name]) for name in dict.fromkeys([*trained, *rates])
        ]
        people += [
            r.GreatPersonProgress(
                unit=name,
                points=int(me.gg_points.get(name, 0)),
                need=me.gg_threshold.get(name) or FIRST_GREAT_GENERAL,
            )
            for name in great_people.great_people_types(game, self.pid)
            if game.rules.units[name]["_umap"].get(GreatPersonFromCombat)
        ]
        return r.ScreenGreatPeopleView(free=me.free_great_people or None, people=people)

    def _from_cities(self, name: str, rate: int) -> r.GreatPersonProgress:
        pool = great_people.pool_key(self.game, self.pid, name)
        threshold = self.me.flags.get("gp_threshold", {}).get(pool) or FIRST_GREAT_PERSON
        need = int(threshold * self.game.speed["modifier"])
        points = int(self.me.gp_points.get(name, 0))
        return r.GreatPersonProgress(
            unit=cities.equivalent_unit(self.game, self.pid, name),
            points=points,
            need=need,
            per_turn=rate or None,
            turns=turns_until(points, need, rate),
        )
