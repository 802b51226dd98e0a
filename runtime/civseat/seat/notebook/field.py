"""What standing orders see of the game, and their one way to act in it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from civseat.core.host import offered
from civseat.core.refusal import Refusal, Unconfirmed
from civseat.core.suggestions import bare
from civseat.core.surface import Json
from civseat.seat import hexes, orders
from civseat.seat.hexes import Place
from civseat.seat.notebook.book import Book
from civseat.seat.seat import Request
from civseat_generated import records as r

CITY_RANGE = 2


class Pause(Exception):
    """The order cannot go on without the model. The text says why."""


def at(thing: r.Unit | r.ForeignUnit | r.Site | r.UnitMoveOffer) -> Place:
    return thing.x, thing.y


class Field:
    """It asks only the seat's bridge, and asks again after each order."""

    def __init__(self, request: Request, book: Book, turn: int) -> None:
        self.request, self.book, self.turn = request, book, turn
        self.bridge = request.seat.bridge
        self.order_id = 0  # on whose behalf it acts
        self.acted = False
        self._blows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._panels: dict[int, r.UnitOptions] = {}

    @cached_property
    def units(self) -> dict[int, r.Unit]:
        return {unit.id: unit for unit in self.bridge.units()}

    @cached_property
    def sight(self) -> list[r.ForeignUnit]:
        return self.bridge.sight()

    @cached_property
    def may_act(self) -> bool:
        """A question waits for the model, and in the retail game it holds up every order."""
        return self.bridge.clock().my_turn and not self.bridge.questions()

    @cached_property
    def atlas(self) -> r.Atlas:
        return self.bridge.atlas()

    @cached_property
    def geometry(self) -> r.Geometry:
        return self.bridge.geometry()

    @cached_property
    def enemies(self) -> set[str]:
        return {civ.name for civ in self.bridge.civs() if civ.at_war}

    @property
    def foes(self) -> list[r.ForeignUnit]:
        return [unit for unit in self.sight if unit.hostile and unit.reach]

    def panel(self, unit: r.Unit) -> r.UnitOptions:
        """As it was when first asked for, so only its role, sheet and site are of use."""
        if unit.id not in self._panels:
            self._panels[unit.id] = self.bridge.unit_options(id=unit.id)
        return self._panels[unit.id]

    def fights(self, unit: r.Unit) -> bool:
        return self.panel(unit).role in ("military", "scout")

    def range(self, unit: r.Unit) -> int:
        """0 for a unit that does not shoot."""
        sheet = self.panel(unit).sheet
        return (sheet and sheet.range) or 0

    def gap(self, one: Place, other: Place) -> int:
        return hexes.distance(self.geometry, one, other)

    def look(self, place: Place) -> r.Look | None:
        number = self.atlas.plots[place[1] * self.geometry.width + place[0]]
        return self.atlas.looks[number - 1] if number else None

    def around(self, centre: Place, radius: int) -> set[Place]:
        plots = {centre}
        for _ in range(radius):
            plots |= {near for plot in plots for near in hexes.neighbours(self.geometry, plot)}
        return plots

    def free(self, unit: r.Unit, plots: Iterable[Place], afloat: bool) -> list[Place]:
        """Those of the plots, on water or else on land, where the unit may be able to stand."""
        plots = set(plots) - set(map(at, self.sight))
        plots -= {at(city) for city in self.atlas.cities if not city.mine}
        others = (u for u in self.units.values() if at(u) in plots and u.id != unit.id)
        plots -= {at(other) for other in others if self.fights(other) == self.fights(unit)}
        looks = ((plot, self.look(plot)) for plot in sorted(plots))
        return [
            p for p, look in looks if not look or (look.water == afloat and not look.impassable)
        ]

    def afloat(self, unit: r.Unit) -> bool:
        look = self.look(at(unit))
        return bool(look and look.water)

    def sails(self, unit: r.Unit) -> bool:
        """Whether it has only water and ports in reach."""
        ports = {at(city) for city in self.atlas.cities}
        if not self.afloat(unit) and at(unit) not in ports:
            return False
        plots = set(map(at, self.bridge.unit_move_offers(id=unit.id))) - ports
        return bool(plots) and all(look.water for look in map(self.look, plots) if look)

    def exposure(self, unit: r.Unit, place: Place) -> int:
        """How many enemy soldiers and cities could strike the unit there next turn."""
        strikers = sum(self.gap(place, at(foe)) <= (foe.reach or 0) for foe in self.foes)
        cities = [city for city in self.atlas.cities if self.gap(place, at(city)) <= CITY_RANGE]
        if any(city.mine and at(city) == place for city in cities):
            return 0
        return strikers + sum(not city.mine and city.owner in self.enemies for city in cities)

    def covered(self, unit: r.Unit) -> bool:
        """Whether it is a civilian on the plot of one of my soldiers."""
        beside = (u for u in self.units.values() if at(u) == at(unit))
        return not self.fights(unit) and any(map(self.fights, beside))

    def do(self, verb: r.Verb) -> Json:
        """Give an order, stored together with the notebook as it now stands. Refused, it pauses."""
        call = offered(self.request.match.surface, verb)[0]
        try:
            reply = orders.give_standing(self.request, call, self.order_id, self.save)
        except Refusal as refusal:
            raise Pause(bare(self.request.seat.host, refusal)["err"]) from refusal
        self.acted = True
        fight = reply.get("fight", reply)
        if "target" in fight and not fight.get("killed") and fight.get("outcome") != "killed":
            took = f" (took {fight['took']})" if fight.get("took") else ""
            dealt = fight.get("dealt", fight.get("damage"))
            who = f"Order {self.order_id}"
            if isinstance(verb, r.CityStrike):
                who = next(city.name for city in self.bridge.cities() if city.id == verb.id)
            self._blows[who][fight["target"]].append(f"{dealt}{took}")
        for name in ("units", "sight", "may_act"):
            vars(self).pop(name, None)
        return reply

    def attempt(self, verb: r.Verb) -> Json | None:
        """As `do`, but None if the game refuses."""
        try:
            return self.do(verb)
        except Pause as pause:
            if isinstance(pause.__cause__, Unconfirmed):
                raise
            return None

    def halt(self, unit: r.Unit) -> None:
        """Drop the long move that the game would go on with by itself."""
        if (unit.doing or "").startswith("move"):
            self.wake(unit)

    def wake(self, unit: r.Unit) -> None:
        """It never pauses, since the unit's order is over or paused already."""
        with suppress(Pause):
            self.do(r.UnitMission(id=unit.id, mission="wake"))

    def tell(self, text: str) -> None:
        with self.request.match.store.transaction():
            self.save()
            news = r.News(turn=self.turn, text=text)
            self.request.match.store.add_news(self.request.seat.number, news)
        self.acted = True

    def tell_blows(self) -> None:
        """One line for each order or city that fought. The game's own news tells of kills."""
        for who, blows in self._blows.items():
            hits = (f"{target} for {'+'.join(damage)}" for target, damage in blows.items())
            self.tell(f"{who} hit {', '.join(hits)}")

    def save(self) -> None:
        self.book.save(self.turn)
