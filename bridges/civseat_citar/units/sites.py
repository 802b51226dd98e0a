"""Where a civilian is of most use: city sites, a work boat's jobs, a city for a great person."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from citar.engine import automation, cities, movement, units, workers
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat_citar.rows import is_idle
from civseat_citar.units.moves import Moves
from civseat_generated import records as r

SITE_RADIUS = 7
SITE_COST_PER_PLOT = 2.2  # of a site's score, for each plot that it is away
SITES_TRIED = 6
USED_IN_A_CITY = (unique.MayFoundReligion, unique.MayEnhanceReligion, unique.CanSpeedupConstruction)
TOO_CLOSE = "too close to an unseen city"


class Sites(Moves):
    def _founds(self, unit: Unit) -> bool:
        return bool(units.usable_action_uniques(self.game, unit, unique.FoundCity))

    def _site_obstacle(self, index: int) -> str | None:
        if index in self._barred_sites():
            return f"this plot is {TOO_CLOSE}"
        reason: str | None = cities.found_check(self._known, self.pid, index)
        return reason

    def _barred_sites(self) -> list[int]:
        """Plots where founding failed. Each is barred until all that could bar it is in sight."""
        tried = self.engine.notes.get("barred_sites", {}).get(str(self.pid), ())
        return [index for index in tried if not self.visible.issuperset(self._city_gap(index))]

    def _bar_site(self, index: int) -> None:
        barred = [*self._barred_sites(), index]
        self.engine.notes.setdefault("barred_sites", {})[str(self.pid)] = barred

    def _city_gap(self, index: int) -> list[int]:
        return list(self.game.grid.within(index, self.game.rules.k["minimal_city_distance"]))

    def _site_score(self, index: int) -> float | None:
        known = self._known
        if ("site", index) not in known._cache:
            known._cache["site", index] = automation.city_site_score(known, self.pid, index)
        score: float | None = known._cache["site", index]
        return score

    def _site_worth(self, unit: Unit, index: int) -> float:
        away: int = self.game.grid.distance(unit.idx, index)
        return (self._site_score(index) or 0) - SITE_COST_PER_PLOT * away

    def _uses(self, unit: Unit) -> list[int]:
        """The plots where the unit could do its job, best first."""
        game, grid = self.game, self.game.grid
        if game.udef(unit)["_military"] and not self._founds(unit):
            return []
        if self._founds(unit):
            barred = self._barred_sites()
            around = (i for i in grid.within(unit.idx, SITE_RADIUS) if i not in barred)
            legal = [index for index in around if self._site_score(index) is not None]
            return sorted(legal, key=lambda index: -self._site_worth(unit, index))
        mine, plots = game.player_cities(self.pid), []
        if self._able(unit, unique.CreateWaterImprovements):
            owned = (index for city in mine for index in cities.city_tiles(game, city))
            plots = [i for i in owned if workers._water_option(game, replace(unit, idx=i))]
        elif self._able(unit, unique.AddInCapital):
            plots = [city.idx for city in mine if city.id == self.me.capital]
        elif any(self._able(unit, ability) for ability in USED_IN_A_CITY):
            plots = [city.idx for city in mine]
        return sorted(plots, key=lambda index: (grid.distance(unit.idx, index), index))

    def _ways_to(self, unit: Unit, plots: list[int]) -> Iterator[r.UnitMoveOffer | None]:
        """A move to each plot that the unit can get to, and None for its own."""
        for index in islice(
            (i for i in plots if i == unit.idx or self._free(unit, i)), SITES_TRIED
        ):
            if index == unit.idx:
                yield None
            elif not isinstance(route := self._route(unit, index), str):
                x, y = self.xy(index)
                score = round(self._site_worth(unit, index)) if self._founds(unit) else None
                turns = movement.path_turns(self._known, unit, route)
                yield r.UnitMoveOffer(id=unit.id, x=x, y=y, turns=turns, score=score)

    def _city_sites(self, unit: Unit) -> list[r.UnitMoveOffer]:
        """The best sites, leaving out those next to a better one."""
        apart: list[int] = []
        for index in self._uses(unit) if self._founds(unit) else ():
            if all(self.game.grid.distance(index, better) > 1 for better in apart):
                apart.append(index)
        return [way for way in self._ways_to(unit, apart) if way]

    def _best_site(self, unit: Unit) -> r.UnitMoveOffer | None:
        """Units of a kind choose in the order of their ids, after those that are under way."""
        if not (plots := self._uses(unit)):
            return None
        peers = [
            u for u in self.game.player_units(self.pid) if u.type == unit.type and u is not unit
        ]
        claims = self._city_gap if self._founds(unit) else lambda index: [index]
        taken = {index for peer in peers if peer.goto is not None for index in claims(peer.goto)}
        for peer in sorted(peers, key=lambda peer: peer.id):
            if peer.id < unit.id and is_idle(peer):
                best = next((index for index in self._uses(peer) if index not in taken), None)
                taken.update(() if best is None else claims(best))
        return next(self._ways_to(unit, [index for index in plots if index not in taken]), None)

    def _yields_site(self, unit: Unit) -> bool:
        """Whether an older settler could found now, so near that this one then could not."""
        return any(
            other.owner == self.pid
            and other.id < unit.id
            and is_idle(other)
            and self._founds(other)
            and not self._site_obstacle(index)
            for index in self._city_gap(unit.idx)
            for other in self.game.units_at(index)
        )
