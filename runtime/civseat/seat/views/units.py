"""Views of the seat's units."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from civseat.seat import hexes
from civseat.seat.views.base import ViewBase
from civseat_generated import records as r

Placed = TypeVar("Placed", r.Unit, r.ForeignUnit, r.UnitMoveOffer)


class UnitViews(ViewBase):
    def units_actions(self, *, id: list[int] | None = None) -> list[r.UnitActions]:
        return [self._unit_panel(options) for options in self.bridge.unit_panels(id=id)]

    def unit_actions(self, *, id: int) -> r.UnitActions:
        return self._unit_panel(
            self.bridge.unit_options(id=id), self.bridge.unit_move_offers(id=id)
        )

    def _unit_panel(
        self, options: r.UnitOptions, reach: Sequence[r.UnitMoveOffer] = ()
    ) -> r.UnitActions:
        rows = self.rows([*options.missions, *options.promotions])
        return r.UnitActions(
            **asdict(options.unit),
            sheet=options.sheet,
            actions=[row["call"] for row in rows if len(row) == 1],
            missions=[row for row in rows if len(row) > 1],
            aimed=options.aimed,
            upgrade=self.first_row([options.upgrade]),
            site=self.first_row([options.site]),
            reach=self.rows(reach),
        )

    def unit_targets(self, *, id: int, mission: r.Mission | None = None) -> r.UnitTargetsView:
        aims = self.bridge.unit_aims(id=id, mission=mission)
        return r.UnitTargetsView(
            mission=aims.mission,
            plots=self.rows(aims.plots),
            sites=self.rows(aims.sites),
            why=aims.why,
        )

    def unit_home(self, *, id: int) -> r.UnitHomeView:
        offers = self.bridge.unit_mission_offers(id=id)
        return r.UnitHomeView(
            bases=self.rows(offer for offer in offers if offer.mission == "rebase")
        )

    def unit_tactical(
        self, *, id: int, x: int | None = None, y: int | None = None, radius: int = 3
    ) -> r.UnitTacticalView:
        steps = self.bridge.unit_move_offers(id=id)  # first, since it refuses a wrong id
        geometry, mine, seen = self.bridge.geometry(), self.bridge.units(), self.bridge.sight()
        unit = next(unit for unit in mine if unit.id == id)
        centre = (unit.x, unit.y) if x is None or y is None else (x, y)
        foes = [other for other in seen if other.hostile]

        def away(thing: Placed, place: hexes.Place = centre) -> int:
            return hexes.distance(geometry, place, (thing.x, thing.y))

        def near(things: Iterable[Placed]) -> list[Placed]:
            return sorted((thing for thing in things if away(thing) <= radius), key=away)

        def with_exposure(step: r.UnitMoveOffer) -> r.UnitMoveOffer:
            count = sum(away(foe, (step.x, step.y)) <= foe.reach for foe in foes if foe.reach)
            return replace(step, exposed=count or None)

        missions = self.bridge.unit_mission_offers(id=id)
        return r.UnitTacticalView(
            unit=unit,
            foes=near(foes),
            friends=near(other for other in mine if other.id != id),
            neutrals=near(other for other in seen if not other.hostile),
            attacks=self.rows(offer for offer in missions if offer.mission == "attack"),
            reach=self.rows(map(with_exposure, near(steps))),
        )
