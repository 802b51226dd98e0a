"""Views of the seat's units."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from civseat.seat import hexes
from civseat.seat.notebook.book import Book
from civseat.seat.policy.blows import firing_plots
from civseat.seat.views.maps.frontier import within
from civseat.seat.views.state import ViewState
from civseat_generated import records as r

Placed = TypeVar("Placed", r.Unit, r.ForeignUnit, r.UnitMoveOffer)


def units_actions(state: ViewState, *, id: list[int] | None = None) -> list[r.UnitActions]:
    return [_unit_panel(state, options) for options in state.bridge.unit_panels(id=id)]


def unit_actions(state: ViewState, *, id: int) -> r.UnitActions:
    return _unit_panel(
        state, state.bridge.unit_options(id=id), state.bridge.unit_move_offers(id=id)
    )


def _unit_panel(
    state: ViewState, options: r.UnitOptions, reach: Sequence[r.UnitMoveOffer] = ()
) -> r.UnitActions:
    rows = state.rows([*options.missions, *options.promotions])
    (unit,) = Book(state.store(), state.seat).marked([options.unit])
    return r.UnitActions(
        **asdict(unit),
        sheet=options.sheet,
        actions=[row["call"] for row in rows if len(row) == 1],
        missions=[row for row in rows if len(row) > 1],
        aimed=options.aimed,
        upgrade=state.first_row([options.upgrade]),
        site=state.first_row([options.site]),
        reach=state.rows(reach),
    )


def unit_targets(
    state: ViewState, *, id: int, mission: r.Mission | None = None
) -> r.UnitTargetsView:
    aims = state.bridge.unit_aims(id=id, mission=mission)
    return r.UnitTargetsView(
        mission=aims.mission,
        plots=state.rows(aims.plots),
        sites=state.rows(aims.sites),
        why=aims.why,
    )


def unit_home(state: ViewState, *, id: int) -> r.UnitHomeView:
    offers = state.bridge.unit_mission_offers(id=id)
    return r.UnitHomeView(bases=state.rows(offer for offer in offers if offer.mission == "rebase"))


def unit_tactical(
    state: ViewState, *, id: int, x: int | None = None, y: int | None = None, radius: int = 3
) -> r.UnitTacticalView:
    steps = state.bridge.unit_move_offers(id=id)  # first, since it refuses a wrong id
    geometry, mine, seen = state.bridge.geometry(), state.bridge.units(), state.bridge.sight()
    mine = Book(state.store(), state.seat).marked(mine)
    unit = next(unit for unit in mine if unit.id == id)
    centre = (unit.x, unit.y) if x is None or y is None else (x, y)
    foes = [*state.bridge.enemy_cities(), *(other for other in seen if other.hostile)]

    def away(thing: Placed, place: hexes.Place = centre) -> int:
        return hexes.distance(geometry, place, (thing.x, thing.y))

    def near(things: Iterable[Placed]) -> list[Placed]:
        return sorted((thing for thing in things if away(thing) <= radius), key=away)

    def with_exposure(step: r.UnitMoveOffer) -> r.UnitMoveOffer:
        count = sum(away(foe, (step.x, step.y)) <= foe.reach for foe in foes if foe.reach)
        return replace(step, exposed=count or None)

    options = state.bridge.unit_options(id=id)
    return r.UnitTacticalView(
        unit=unit,
        foes=near(foes),
        friends=near(other for other in mine if other.id != id),
        neutrals=near(other for other in seen if not other.hostile),
        attacks=state.rows(offer for offer in options.missions if offer.mission == "attack"),
        firing_plots=firing_plots(state.bridge, options),
        terrain=_terrain(geometry, state.bridge.atlas(), within(geometry, centre, radius)),
        reach=state.rows(map(with_exposure, near(steps))),
    )


def _terrain(geometry: r.Geometry, atlas: r.Atlas, plots: set[hexes.Place]) -> dict[str, str]:
    places = defaultdict(list)
    for x, y in sorted(p for p in plots if p[0] < geometry.width and p[1] < geometry.height):
        if code := atlas.plots[y * geometry.width + x]:
            look = atlas.looks[code - 1]
            barrier = ["impassable"] if look.impassable else [look.terrain] * look.water
            for kind in (*barrier, *look.features, *["river"] * look.river):
                places[kind].append(f"({x},{y})")
    return {kind: " ".join(where) for kind, where in places.items()}
