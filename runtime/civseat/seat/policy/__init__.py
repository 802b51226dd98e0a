"""civseat's own choices, made once for every game on the facts that its bridge gives."""

from functools import partial
from typing import cast

from civseat.seat.policy import deals, decisions, groups, sites
from civseat_generated.bridge import Bridge

# Each takes the game's bridge, and stands in for its method of the same name, if any.
POLICIES = (
    decisions.decisions,
    sites.unit_options,
    sites.unit_panels,
    deals.civ_propose_deal,
    deals.civ_propose_deal_offers,
    deals.civ_negotiate,
    deals.civ_negotiate_offers,
    deals.civ_peace,
    deals.civ_demand,
    deals.answer,
    groups.unit_mission,
    groups.units_mission,
    groups.units_mission_offers,
    groups.units_attack,
    groups.units_attack_offers,
)


def with_policy(bridge: Bridge) -> Bridge:
    """The bridge as the seat uses it."""
    return cast("Bridge", _Guided(bridge))


class _Guided:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        vars(self).update({policy.__name__: partial(policy, bridge) for policy in POLICIES})

    def __getattr__(self, name: str) -> object:
        return getattr(self._bridge, name)
