"""The seat's spies. The engine knows them by name; an id is a place in its list, from 1."""

from functools import partial
from typing import NoReturn

from citar.engine import espionage
from msgspec.structs import asdict

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.base import DiplomacyBase, SeenCity
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

TASKS: dict[str, r.SpyTask] = {
    espionage.NONE: "idle",
    espionage.MOVING: "traveling",
    espionage.NETWORK: "settling_in",
    espionage.SURVEILLANCE: "watching",
    espionage.STEALING: "stealing",
    espionage.RIGGING: "rigging",
    espionage.COUP: "coup",
    espionage.COUNTER: "counterspy",
    espionage.DEAD: "dead",
}


class Spies(DiplomacyBase):
    def agents(self) -> list[r.Agent]:
        return [
            r.Agent(spy=self._spy_row(id), coup=next(iter(self.spy_coup_offers(id=id)), None))
            for id in range(1, len(self.me.spies) + 1)
        ]

    def _own_spy(self, id: int) -> r.Json:
        if not 1 <= id <= len(self.me.spies):
            raise Refusal(why.unknown_id(kind="spy", id=id), arg="id")
        spy: r.Json = self.me.spies[id - 1]
        return spy

    def _spy_row(self, id: int) -> r.Spy:
        spy = self._own_spy(id)
        row = r.Spy(id=id, name=spy["name"], rank=spy["rank"], doing=TASKS[spy["action"]])
        if spy["turns"] > 0 and row.doing != "counterspy":
            row.turns = spy["turns"]
        if (city := espionage.spy_city(self.game, spy)) and (seen := self.city_as_seen(city.idx)):
            row.city, (row.x, row.y) = seen.name, self.xy(city.idx)
        return row

    def spy_move_offers(self, *, id: int) -> list[r.SpyMoveOffer]:
        spy = self._own_spy(id)
        moves = [
            r.SpyMoveOffer(id=id, x=x, y=y, city=seen.name, owner=self.name_of(seen.owner))
            for index, seen in self._posts(spy).items()
            for x, y in [self.xy(index)]
        ]
        return moves if spy["city"] is None else [*moves, r.SpyMoveOffer(id=id, recall=True)]

    def spy_move(self, order: r.SpyMove) -> Plan[r.Spy]:
        spy, destination = self._own_spy(order.id), "hideout"
        if spy["action"] == espionage.DEAD:
            self.forbid(f"{spy['name']} is dead; a new spy comes in {spy['turns']} turns", "id")
        if order.diplomat:
            reason = why.not_allowed(reason="only the retail game has diplomats")
            raise Refusal(reason, fix={"diplomat": False})
        if order.x is not None and order.y is not None:
            if order.recall:
                reason = why.not_allowed(reason="send either x and y, or recall")
                raise Refusal(reason, fix={"recall": False})
            index = self.index(order.x, order.y)
            city = self.game.city_at(index)
            if city is None or not self.city_as_seen(index):
                self._refuse_post(order.id, index, "you know of no city there")
            if obstacle := espionage.can_move_to(self.game, self.pid, spy, city):
                self._refuse_post(order.id, index, obstacle.rstrip("."))
            destination = str(city.id)
        elif not order.recall:
            raise Refusal(why.missing_argument(owner="spy move", name="x and y, or recall"))

        def plan() -> r.Spy:
            espionage.move_spy(self.game, self.pid, spy["name"], destination)
            self.game.invalidate()  # a spy that leaves no longer sees its city
            return self._spy_row(order.id)

        return plan

    def _posts(self, spy: r.Json) -> dict[int, SeenCity]:
        """The known cities that the spy could go to, by plot."""
        return {
            city.idx: seen
            for city in sorted(self.game.s.cities.values(), key=lambda city: city.idx)
            if city.id != spy["city"] and (seen := self.city_as_seen(city.idx))
            if not espionage.can_move_to(self.game, self.pid, spy, city)
        }

    def _refuse_post(self, id: int, index: int, reason: str) -> NoReturn:
        posts = self._posts(self._own_spy(id))
        nearest = min(posts, key=partial(self.game.grid.distance, index), default=None)
        fix = None if nearest is None else asdict(self.spot(nearest))
        raise Refusal(why.not_allowed(reason=reason), fix=fix)

    def spy_coup_offers(self, *, id: int) -> list[r.SpyCoupOffer]:
        possible = legal(self.spy_coup, [r.SpyCoup(id=id)])
        return [r.SpyCoupOffer(id=id, chance=self._coup_chance(id)) for _ in possible]

    def spy_coup(self, order: r.SpyCoup) -> Plan[r.SpyCoupDone]:
        spy = self._own_spy(order.id)
        if spy["action"] == espionage.COUP:
            self.forbid("the coup is ordered already, and takes place when the turn ends", "id")
        if not espionage.can_coup(self.game, self.pid, spy):
            self.forbid("a coup needs a spy settled in a city-state that is not your ally", "id")

        def plan() -> r.SpyCoupDone:
            self.execute("stage_coup", spy=spy["name"])
            return r.SpyCoupDone(chance=self._coup_chance(order.id))

        return plan

    def _coup_chance(self, id: int) -> int:
        """As the seat would reckon it, without a rival's hidden counterspy."""
        spy = self._own_spy(id)
        return round(100 * espionage.coup_chance(self.game, self.pid, spy, include_unknown=False))
