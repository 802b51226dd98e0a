"""Promoting, upgrading and disbanding."""

from citar.engine import units
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import unit_row
from civseat_citar.units.base import stand_down
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


def unit_promote_offers(pov: Viewpoint, *, id: int) -> list[r.UnitPromoteOffer]:
    unit = pov.own_unit(id)
    if not units.can_promote(pov.game, unit):
        return []
    names = units.available_promotions(pov.game, unit)
    return [r.UnitPromoteOffer(id=id, promotion=name) for name in names]


def unit_promote(pov: Viewpoint, order: r.UnitPromote) -> Plan[r.UnitPromoteDone]:
    unit = pov.own_unit(order.id)
    if order.promotion not in units.available_promotions(pov.game, unit):
        pov.forbid(reasons.promotion_closed(unit=unit.type, promotion=order.promotion), "promotion")
    if not units.can_promote(pov.game, unit):
        needed = units.xp_for_next(pov.game, unit)
        pov.forbid(reasons.too_little_xp(unit=unit.type, xp=unit.xp, needed=needed))

    def plan() -> r.UnitPromoteDone:
        health = unit.hp
        pov.execute("promote_unit", unit_id=unit.id, promotion=order.promotion)
        healed = unit.hp if unit.hp != health else None
        return r.UnitPromoteDone(promotions=list(unit.promotions), hp=healed)

    return plan


def unit_upgrade_offers(pov: Viewpoint, *, id: int) -> list[r.UnitUpgradeOffer]:
    into, reason, cost = units.check_upgrade(pov.game, pov.own_unit(id))
    return [] if reason or not into else [r.UnitUpgradeOffer(id=id, into=into, cost=cost)]


def unit_upgrade(pov: Viewpoint, order: r.UnitUpgrade) -> Plan[r.UnitUpgradeDone]:
    unit = pov.own_unit(order.id)
    into, reason, cost = units.check_upgrade(pov.game, unit)
    if reason and f"costs {cost} gold" in reason:
        thing, have = f"the upgrade to {into}", int(pov.me.gold)
        raise Refusal(why.cannot_afford(thing=thing, cost=cost, currency="gold", have=have))
    pov.forbid(reason)
    assert into is not None

    def plan() -> r.UnitUpgradeDone:
        pov.me.gold -= cost
        _refit(pov, unit, into)
        return r.UnitUpgradeDone(unit=unit_row(pov, unit), cost=cost, gold=int(pov.me.gold))

    return plan


def _refit(pov: Viewpoint, unit: Unit, into: str) -> None:
    """Upgrade the unit in place. The engine's upgrade loses its id, carrier or plot."""
    stand_down(unit)
    unit.type, unit.moves, unit.fortify, unit.status = into, 0, 0, []
    units.on_created(pov.game, unit)
    pov.game.invalidate()


def unit_disband(pov: Viewpoint, order: r.UnitDisband) -> Plan[r.UnitDisbandDone]:
    unit = pov.own_unit(order.id)

    def plan() -> r.UnitDisbandDone:
        done = pov.execute("unit_order", unit_id=unit.id, order="disband")
        return r.UnitDisbandDone(refund=done["gold"])

    return plan
