"""Suggests deals, and checks a caller's items against the trade catalog before the game does."""

from msgspec.structs import replace

from civseat.core.refusal import Refusal, legal
from civseat.core.spelling import fold
from civseat.seat.policy.deal_items import PEACE, TREATIES, checked, fix
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Bridge, Plan

UNASKED = ("city", "war_on", "peace_with")  # never suggested to a caller who did not name them


def civ_propose_deal(bridge: Bridge, order: r.CivProposeDeal) -> Plan[r.DealResult]:
    return bridge.civ_propose_deal(replace(order, items=_deal(bridge, order.id, order.items)))


def civ_negotiate(bridge: Bridge, order: r.CivNegotiate) -> Plan[r.CivNegotiateDone]:
    return bridge.civ_negotiate(replace(order, items=_deal(bridge, order.id, order.items)))


def civ_peace(bridge: Bridge, order: r.CivPeace) -> Plan[r.DealResult]:
    plan = bridge.civ_peace(replace(order, items=[]))
    if not order.items:
        return plan
    catalog = bridge.civ_trade_catalog(id=order.id).items
    return bridge.civ_peace(replace(order, items=checked(bridge, catalog, order.items)))


def civ_demand(bridge: Bridge, order: r.CivDemand) -> Plan[r.DealResult]:
    catalog = bridge.civ_trade_catalog(id=order.id).items
    theirs = [item for item in order.items if item.side == "get" and item.kind not in TREATIES]
    if theirs != order.items:
        reason = "a demand gives nothing: each item's side is get, and none is a treaty"
        raise Refusal(why.not_allowed(reason=reason), arg="items")
    return bridge.civ_demand(replace(order, items=checked(bridge, catalog, order.items)))


def answer(bridge: Bridge, order: r.Answer) -> Plan[r.AnswerDone]:
    if order.items and fold(order.choice) == "counter":
        askers = [q.who for q in bridge.questions() if (q.id, q.kind) == (order.id, "deal")]
        for civ in bridge.civs():
            if civ.name in askers:
                order = replace(order, items=_deal(bridge, civ.id, order.items))
    return bridge.answer(order)


def _deal(bridge: Bridge, id: int, items: list[r.DealItem]) -> list[r.DealItem]:
    catalog = bridge.civ_trade_catalog(id=id).items
    if PEACE in catalog and all(item.kind != "peace" for item in items):
        reason = why.not_allowed(reason="a deal in wartime must include peace")
        raise Refusal(reason, arg="items", fix=fix([PEACE, *items]))
    return checked(bridge, catalog, items)


def civ_propose_deal_offers(bridge: Bridge, *, id: int) -> list[r.CivProposeDealOffer]:
    offers = [r.CivProposeDealOffer(id=id, items=items) for items in _suggested(bridge, id)]
    # The catalog vouches for the items, so one check tells whether the rival will listen.
    return offers if legal(bridge.civ_propose_deal, offers[:1]) else []


def civ_negotiate_offers(bridge: Bridge, *, id: int) -> list[r.CivNegotiateOffer]:
    offers = [r.CivNegotiateOffer(id=id, items=items) for items in _suggested(bridge, id)]
    return offers if legal(bridge.civ_negotiate, offers[:1]) else []


def _suggested(bridge: Bridge, id: int) -> list[list[r.DealItem]]:
    """One deal for each thing that they could give, so that no suggestion gives anything away."""
    catalog = bridge.civ_trade_catalog(id=id).items
    peace = [PEACE] if PEACE in catalog else []
    wanted = [item for item in catalog if item.side == "get" and item.kind not in UNASKED]
    return [*([peace] if peace else []), *([*peace, item] for item in wanted)]
