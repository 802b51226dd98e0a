"""Keeps civilians out of each other's way, so that no two are sent to one site."""

from functools import partial

from msgspec.structs import replace

from civseat.seat.hexes import distance
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

Placed = r.Spot | r.Traveller | r.UnitMoveOffer


def unit_options(bridge: Bridge, *, id: int) -> r.UnitOptions:
    return share_out(bridge, [bridge.unit_options(id=id)])[0]


def unit_panels(bridge: Bridge, *, id: list[int] | None = None) -> list[r.UnitOptions]:
    return share_out(bridge, bridge.unit_panels(id=id))


def share_out(bridge: Bridge, panels: list[r.UnitOptions]) -> list[r.UnitOptions]:
    """The panels, without the sites and foundings that another unit has the better claim to.

    Units that are under way keep their goals. The idle ones then choose in the order of their ids.
    """
    shown = {p.unit.id: p for p in panels if p.role in ("settler", "civilian")}
    travellers = sorted(bridge.travellers(), key=lambda unit: unit.id) if shown else []
    if len(travellers) < 2:
        return panels
    clash = partial(_clash, bridge.geometry())
    claims: dict[int, Placed] = {unit.id: unit.goal for unit in travellers if unit.goal}
    founders: list[r.Traveller] = []
    for unit in travellers:
        panel = shown.get(unit.id)
        if unit.id > max(shown) or not (panel or unit.idle):
            continue
        taken = [
            r.Spot(x=claim.x, y=claim.y)
            for other in travellers
            if other is not unit and bool(other.spacing) == bool(unit.spacing)
            if (claim := claims.get(other.id))
        ]
        here = unit if unit.can_found else None
        best = panel and (panel.site or here)
        if panel and not (best and any(clash(unit, best, spot) for spot in taken)):
            site = panel.site
        else:
            site = bridge.unit_site(id=unit.id, avoid=taken).site
        gives_way = any(clash(unit, unit, founder) for founder in founders)
        if unit.idle and (claim := site or here):
            claims[unit.id] = claim
        if unit.idle and unit.can_found and not gives_way:
            founders.append(unit)
        if panel:
            missions = [o for o in panel.missions if not (gives_way and o.mission == "found")]
            shown[unit.id] = replace(panel, site=site, missions=missions)
    return [shown.get(panel.unit.id, panel) for panel in panels]


def _clash(geometry: r.Geometry, unit: r.Traveller, one: Placed, other: Placed) -> bool:
    return distance(geometry, (one.x, one.y), (other.x, other.y)) <= (unit.spacing or 0)
