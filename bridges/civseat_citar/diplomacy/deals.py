"""The seat's own offers to a rival, and the deals that are running."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import legal
from civseat_citar.diplomacy.base import acquaintances, met_civ
from civseat_citar.diplomacy.negotiations import add_gold, close, on_table, put
from civseat_citar.diplomacy.prices import Proposal, worth
from civseat_citar.diplomacy.terms import (
    as_proposal,
    catalog,
    deal_items,
    with_peace,
)
from civseat_citar.diplomacy.wars import peace_from, require_peace, require_war
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def civ_trade_catalog(pov: Viewpoint, *, id: int) -> r.CivTradeCatalogView:
    other = met_civ(pov, id)
    items = catalog(pov, other)
    research = any(item.kind == "research_agreement" for item in items)
    return r.CivTradeCatalogView(
        turns=pov.game.speed["dealDuration"],
        research_agreement_cost=diplomacy.ra_cost(pov.game, pov.pid, id) if research else None,
        peace_from=peace_from(pov, other),
        items=items,
    )


def deals(pov: Viewpoint) -> list[r.ActiveDeal]:
    running = []
    for other in acquaintances(pov):
        by_end: dict[int, Proposal] = defaultdict(lambda: defaultdict(list))
        for until, giver, term in _running_terms(pov, other.id):
            if until >= pov.game.turn:
                by_end[until][str(giver)].append(term)
        running += [
            r.ActiveDeal(
                civ=other.id,
                who=other.name,
                items=deal_items(pov, other, terms),
                turns_left=until - pov.game.turn,
            )
            for until, terms in sorted(by_end.items())
        ]
    return running


def _running_terms(pov: Viewpoint, other: int) -> Iterator[tuple[int, int, r.Json]]:
    """Each term's last turn and giver. The engine keeps agreements apart from their deals."""
    state = pov.game.s
    for deal in state.deals:
        if deal["active"] and set(deal["parties"]) == {pov.pid, other}:
            yield from ((term["until"], term["from"], term) for term in deal["ongoing"])
    for giver, taker in ((pov.pid, other), (other, pov.pid)):
        yield state.open_borders.get(f"{giver}>{taker}", -1), giver, {"type": "open_borders"}
    relation = diplomacy.relation(pov.game, pov.pid, other)
    yield relation["ra_until"], other, {"type": "research_agreement"}
    yield relation["pact_until"], other, {"type": "defensive_pact"}


def civ_propose_deal(pov: Viewpoint, order: r.CivProposeDeal) -> Plan[r.DealResult]:
    return _plan_offer(pov, met_civ(pov, order.id), order.items)


def civ_peace_offers(pov: Viewpoint, *, id: int) -> list[r.CivPeaceOffer]:
    return legal(partial(civ_peace, pov), [r.CivPeaceOffer(id=id)])


def civ_peace(pov: Viewpoint, order: r.CivPeace) -> Plan[r.DealResult]:
    other = met_civ(pov, order.id)
    require_war(pov, other)
    return _plan_offer(pov, other, with_peace(pov, other, order.items))


def civ_friendship_offers(pov: Viewpoint, *, id: int) -> list[r.CivFriendshipOffer]:
    return legal(partial(civ_friendship, pov), [r.CivFriendshipOffer(id=id)])


def civ_friendship(pov: Viewpoint, order: r.CivFriendship) -> Plan[r.DealResult]:
    other = met_civ(pov, order.id)
    require_peace(pov, other)
    return _plan_offer(pov, other, [r.DealItem(side="both", kind="friendship")])


def civ_demand(pov: Viewpoint, order: r.CivDemand) -> Plan[r.DealResult]:
    other = met_civ(pov, order.id)
    require_peace(pov, other)
    proposal = as_proposal(pov, other, order.items)

    def plan() -> r.DealResult:
        outcome, talk = put(pov, other, proposal)
        if outcome == "countered":
            close(talk, "rejected")
            outcome = "declined"
        return r.DealResult(outcome=outcome)

    return plan


def _plan_offer(pov: Viewpoint, other: Player, items: Sequence[r.DealItem]) -> Plan[r.DealResult]:
    proposal = as_proposal(pov, other, items)

    def plan() -> r.DealResult:
        outcome, talk = put(pov, other, proposal)
        if outcome != "countered":
            return r.DealResult(outcome=outcome)
        close(talk, "rejected")  # the call stands in for it, so that no question is left open
        # The rival's own counter asks for a little more than it would settle for.
        items = _fair_terms(pov, other, proposal) or on_table(pov, talk)
        return r.DealResult(outcome=outcome, call=_deal_call(other, items))

    return plan


def civ_negotiate(pov: Viewpoint, order: r.CivNegotiate) -> Plan[r.CivNegotiateDone]:
    other = met_civ(pov, order.id)
    if other.id not in pov.engine.bots:
        pov.forbid(f"{other.name} is another seat, which answers only propose_deal", "id")
    proposal = as_proposal(pov, other, order.items)

    def plan() -> r.CivNegotiateDone:
        fair = _fair_terms(pov, other, proposal)
        return r.CivNegotiateDone(
            acceptable=worth(pov, other, proposal) >= 0,
            call=_deal_call(other, fair) if fair else None,
        )

    return plan


def _fair_terms(pov: Viewpoint, other: Player, proposal: Proposal) -> list[r.DealItem] | None:
    """The best for me that the rival would accept, by changing only gold."""
    welcome = (t for t in _evened(pov, other, proposal) if worth(pov, other, t) >= 0)
    evened = (deal_items(pov, other, terms) for terms in welcome)
    return next(iter(legal(partial(as_proposal, pov, other), filter(None, evened))), None)


def _evened(pov: Viewpoint, other: Player, proposal: Proposal) -> Iterator[Proposal]:
    """The terms with gold added to balance them, the best for me first."""
    margin, me, them = worth(pov, other, proposal), str(pov.pid), str(other.id)
    one = {"type": "gold_per_turn", "amount": 1, "turns": pov.game.speed["dealDuration"]}
    rate = worth(pov, other, {me: [one], them: []})

    def instalments(payer: str, receiver: str, amount: int) -> Iterator[Proposal]:
        if amount > 0 and all(term["type"] != one["type"] for term in proposal[receiver]):
            yield proposal | {payer: [*proposal[payer], one | {"amount": amount}]}

    if margin >= 0:
        asked = sum(term["amount"] for term in proposal[them] if term["type"] == "gold")
        if (extra := int(min(margin, other.gold - asked))) > 0:
            yield add_gold(proposal, other.id, extra)
        yield from instalments(them, me, int(margin / rate))
        yield proposal
    else:
        yield add_gold(proposal, pov.pid, math.ceil(-margin))
        yield from instalments(me, them, math.ceil(-margin / rate))


def _deal_call(other: Player, items: list[r.DealItem]) -> r.Json:
    _, to, action = r.CivProposeDeal.operation.split("/")
    args = {"items": msgspec.to_builtins(items)}
    return {"to": to, "id": other.id, "action": action, "args": args}
