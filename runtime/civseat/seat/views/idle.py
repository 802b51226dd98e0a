"""The todo's entries for idle units."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from civseat.seat.hexes import distance
from civseat.seat.views.state import ViewState
from civseat_generated import records as r

USUAL_MISSIONS: dict[r.UnitRole, tuple[r.Mission, ...]] = {
    "settler": ("found",),
    "worker": ("automate",),
    "scout": ("explore",),
    "military": ("fortify", "intercept", "sleep"),  # aircraft and ships cannot dig in
    "civilian": ("sleep",),
}
ROUTINE = {"fortify", "sleep", "skip", "heal", "explore", "automate", "set_up"}
MOST_IN_A_CALL = 25  # a long reply is cut only between entries
SITES_SHOWN = 3
PROPHET = "Prophet"


def idle_entries(state: ViewState, idle: list[r.UnitOptions]) -> list[r.Todo]:
    """Moves to sites come first, so that no founding blocks their way."""
    entries, groups = [], defaultdict(list)
    for options in idle:
        usual = _usual(options)
        if usual and options.role in ("military", "scout", "worker") and not options.site:
            groups[usual.mission].append(options)
        else:
            entries.append(_alone(state, options, usual))
    for mission, group in groups.items():
        for start in range(0, len(group), MOST_IN_A_CALL):
            entries.append(_together(state, mission, group[start : start + MOST_IN_A_CALL]))
    return sorted(entries, key=lambda entry: not entry.missions)


def capture(state: ViewState, idle: list[r.UnitOptions], threats: list[r.Threat]) -> r.Todo | None:
    """The entry of an idle unit that is expected to take a city."""
    by_id = {options.unit.id: options for options in idle}
    for city in (threat for threat in threats if threat.city):
        for blow in city.hit_by:
            if blow.captures and blow.id in by_id:
                call = state.call(r.UnitsAttack(ids=[blow.id], x=city.x, y=city.y))
                units = {str(blow.id): _row(by_id[blow.id])}
                return r.Todo(need="orders", about=f"takes {city.type}", call=call, units=units)
    return None


def about(unit: r.Unit, moves: bool = True) -> str:
    left = f", {unit.moves:g} move{'s' * (unit.moves != 1)}" if moves else ""
    health = f", {unit.hp} hp" if unit.hp else ""
    return f"{unit.type} ({unit.x},{unit.y}){left}{health}"


def _plain(options: r.UnitOptions) -> dict[r.Mission, r.UnitMissionOffer]:
    return {o.mission: o for o in options.missions if o.x is None and o.build is None}


def _builds(options: r.UnitOptions) -> dict[str, int]:
    return {offer.build: offer.turns or 0 for offer in options.missions if offer.build}


def _usual(options: r.UnitOptions) -> r.UnitMissionOffer | None:
    offers = map(_plain(options).get, (*USUAL_MISSIONS[options.role], "skip"))
    return next(filter(None, offers), None)


def _row(options: r.UnitOptions) -> str:
    unusual = [name for name in (*_plain(options), *options.aimed) if name not in ROUTINE]
    builds = [f"{build} {turns}" for build, turns in _builds(options).items()]
    return "; ".join(filter(None, [about(options.unit), ", ".join([*unusual, *builds])]))


def _together(state: ViewState, mission: r.Mission, group: list[r.UnitOptions]) -> r.Todo:
    ids = [options.unit.id for options in group]
    one = r.UnitMission(id=ids[0], mission=mission)
    call = state.call(r.UnitsMission(ids=ids, mission=mission) if ids[1:] else one)
    return r.Todo(need="orders", call=call, units={str(o.unit.id): _row(o) for o in group})


def _alone(state: ViewState, options: r.UnitOptions, usual: r.UnitMissionOffer | None) -> r.Todo:
    founds_capital = usual and usual.mission == "found" and not state.bridge.cities()
    site = None if founds_capital else options.site
    hint = ""
    if site and PROPHET in options.unit.type:
        hint = "; in a city of mine it can found or enhance a religion"
        if blocker := _in_the_way(state, options.unit, site):
            hint += f"; {blocker.type} #{blocker.id} must first leave ({blocker.x},{blocker.y})"
            site, usual = None, _plain(options).get("skip")
    names: list[r.Mission] = [*_plain(options), *options.aimed]
    return r.Todo(
        need="orders",
        about=about(options.unit) + hint,
        call=state.call(site or usual or options.missions[0]),
        choices=None if site else names,
        missions=names if site else [],
        builds=_builds(options),
        sites=list(_sites(state, site)) if site and options.role == "settler" else [],
    )


def _in_the_way(state: ViewState, unit: r.Unit, site: r.UnitMoveOffer) -> r.Unit | None:
    """A worker that holds a city which is nearer than the site."""
    bridge = state.bridge
    away = partial(distance, bridge.geometry(), (unit.x, unit.y))
    nearer = {(c.x, c.y) for c in bridge.cities() if 0 < away((c.x, c.y)) < away((site.x, site.y))}
    holders = (other for other in bridge.units() if (other.x, other.y) in nearer)
    return next((u for u in holders if bridge.unit_options(id=u.id).role == "worker"), None)


def _sites(state: ViewState, best: r.UnitMoveOffer) -> Iterator[str]:
    others = state.bridge.unit_aims(id=best.id, mission="found").sites
    ranked = [best, *(site for site in others if (site.x, site.y) != (best.x, best.y))]
    for site in ranked[:SITES_SHOWN]:
        centre, *around = state.bridge.area(x=site.x, y=site.y, radius=2).plots
        ground = {
            "river": centre.river,
            "hill": "Hill" in centre.features,
            "coast": any(plot.terrain == "Coast" for plot in around[:6]),
        }
        resources = Counter(p.resource for p in (centre, *around) if p.resource and not p.owner)
        reasons = [name for name, has in ground.items() if has]
        reasons += [name if n == 1 else f"{n} {name}" for name, n in resources.items()]
        yield ", ".join([f"({site.x},{site.y}) {site.turns} turns", *reasons])
