"""What a unit's panel offers, and where it can do a mission."""

from citar.engine import religion, units
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat_citar.rows import is_idle, unit_row
from civseat_citar.units.aimed import why_unready
from civseat_citar.units.approaches import approaches
from civseat_citar.units.base import has_ability
from civseat_citar.units.career import unit_promote_offers, unit_upgrade_offers
from civseat_citar.units.missions import (
    LISTED_APART,
    mission_obstacle,
    mission_offers,
    unit_mission_offers,
)
from civseat_citar.units.sites import best_site, can_found, city_sites, site_worth
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def unit_panels(pov: Viewpoint, *, id: list[int] | None = None) -> list[r.UnitOptions]:
    mine = pov.game.player_units(pov.pid)
    waiting = (unit.id for unit in mine if is_idle(unit) or units.can_promote(pov.game, unit))
    return [unit_options(pov, id=one) for one in dict.fromkeys(id or waiting)]


def unit_options(pov: Viewpoint, *, id: int) -> r.UnitOptions:
    unit = pov.own_unit(id)
    role = _role(pov, unit)
    return r.UnitOptions(
        unit=unit_row(pov, unit),
        role=role,
        sheet=_sheet(pov, unit),
        missions=unit_mission_offers(pov, id=id),
        aimed=[mission for mission in LISTED_APART if not why_unready(pov, unit, mission)],
        approaches=approaches(pov, unit),
        promotions=unit_promote_offers(pov, id=id),
        upgrade=next(iter(unit_upgrade_offers(pov, id=id)), None),
        site=best_site(pov, unit) if role in ("settler", "civilian") else None,
    )


def unit_aims(pov: Viewpoint, *, id: int, mission: r.Mission | None = None) -> r.UnitAims:
    unit = pov.own_unit(id)
    if mission is None:
        weapon: r.Mission = "nuke" if has_ability(pov, unit, unique.NuclearWeapon) else "attack"
        mission = "found" if _role(pov, unit) == "settler" else weapon
    aims = r.UnitAims(mission=mission, plots=mission_offers(pov, unit, mission))
    if mission == "found":
        aims.sites = city_sites(pov, unit)
        for offer in aims.plots:
            offer.x, offer.y = pov.xy(unit.idx)
            offer.score = round(site_worth(pov, unit, unit.idx))
    if not aims.plots:
        reason = mission_obstacle(pov, unit, mission) or "no target is in range"
        aims.why = pov.clause(reason)
    return aims


def _role(pov: Viewpoint, unit: Unit) -> r.UnitRole:
    kind = pov.game.udef(unit)
    if kind["_military"]:
        return "scout" if kind["unitType"] == "Scout" else "military"
    if can_found(pov, unit):
        return "settler"
    return "worker" if has_ability(pov, unit, unique.BuildImprovements) else "civilian"


def _sheet(pov: Viewpoint, unit: Unit) -> r.UnitSheet | None:
    game, kind = pov.game, pov.game.udef(unit)
    if unit.religion:
        return r.UnitSheet(religion=pov.masked(religion.display_name(game, unit.religion) or ""))
    if not kind["_military"]:
        return None
    return r.UnitSheet(
        strength=kind["strength"] or None,
        ranged=kind["rangedStrength"] or None,
        range=units.attack_range(game, unit) if kind["_ranged"] else None,
        xp=unit.xp or None,
        promotions=list(unit.promotions),
    )
