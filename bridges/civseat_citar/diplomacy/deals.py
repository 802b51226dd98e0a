"""The seat's own offers to a rival, and the deals that are running."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.negotiations import Negotiations, add_gold, close
from civseat_citar.diplomacy.terms import Proposal, fixed
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

UNASKED = ("war_on", "city")  # never suggested to a caller who did not name them


class Deals(Negotiations):
    def civ_trade_catalog(self, *, id: int) -> r.CivTradeCatalogView:
        other = self.met_civ(id)
        items = self.catalog(other)
        research = any(item.kind == "research_agreement" for item in items)
        return r.CivTradeCatalogView(
            turns=self.game.speed["dealDuration"],
            research_agreement_cost=diplomacy.ra_cost(self.game, self.pid, id)
            if research
            else None,
            peace_from=self.peace_from(other),
            items=items,
        )

    def deals(self) -> list[r.ActiveDeal]:
        running = []
        for other in self.acquaintances():
            by_end: dict[int, Proposal] = defaultdict(lambda: defaultdict(list))
            for until, giver, term in self._running_terms(other.id):
                if until >= self.game.turn:
                    by_end[until][str(giver)].append(term)
            running += [
                r.ActiveDeal(
                    civ=other.id,
                    who=other.name,
                    items=self.items(other, terms),
                    turns_left=until - self.game.turn,
                )
                for until, terms in sorted(by_end.items())
            ]
        return running

    def _running_terms(self, other: int) -> Iterator[tuple[int, int, r.Json]]:
        """Each term's last turn and giver. The engine keeps agreements apart from their deals."""
        state = self.game.s
        for deal in state.deals:
            if deal["active"] and set(deal["parties"]) == {self.pid, other}:
                yield from ((term["until"], term["from"], term) for term in deal["ongoing"])
        for giver, taker in ((self.pid, other), (other, self.pid)):
            yield state.open_borders.get(f"{giver}>{taker}", -1), giver, {"type": "open_borders"}
        relation = diplomacy.relation(self.game, self.pid, other)
        yield relation["ra_until"], other, {"type": "research_agreement"}
        yield relation["pact_until"], other, {"type": "defensive_pact"}

    def civ_propose_deal_offers(self, *, id: int) -> list[r.CivProposeDealOffer]:
        """One for each thing that they could give, so that no example gives anything away."""
        other = self.met_civ(id)
        return [
            r.CivProposeDealOffer(id=id, items=self.with_peace(other, [item]))
            for item in self.catalog(other)
            if (item.side == "get" and item.kind not in UNASKED) or item.kind == "peace"
        ]

    def civ_propose_deal(self, order: r.CivProposeDeal) -> Plan[r.DealResult]:
        return self._plan_offer(self.met_civ(order.id), order.items)

    def civ_peace_offers(self, *, id: int) -> list[r.CivPeaceOffer]:
        return legal(self.civ_peace, [r.CivPeaceOffer(id=id)])

    def civ_peace(self, order: r.CivPeace) -> Plan[r.DealResult]:
        other = self.met_civ(order.id)
        self.require_war(other)
        return self._plan_offer(other, self.with_peace(other, order.items))

    def civ_friendship_offers(self, *, id: int) -> list[r.CivFriendshipOffer]:
        return legal(self.civ_friendship, [r.CivFriendshipOffer(id=id)])

    def civ_friendship(self, order: r.CivFriendship) -> Plan[r.DealResult]:
        other = self.met_civ(order.id)
        self.require_peace(other)
        return self._plan_offer(other, [r.DealItem(side="both", kind="friendship")])

    def civ_demand(self, order: r.CivDemand) -> Plan[r.DealResult]:
        other = self.met_civ(order.id)
        self.require_peace(other)
        proposal = self.proposal(other, order.items)
        if proposal[str(self.pid)]:
            theirs = [item for item in self.items(other, proposal) if item.side == "get"]
            reason = why.not_allowed(reason="a demand holds only items that you get")
            raise Refusal(reason, arg="items", fix=fixed(theirs))

        def plan() -> r.DealResult:
            outcome, talk = self.put(other, proposal)
            if outcome == "countered":
                close(talk, "rejected")
                outcome = "declined"
            return r.DealResult(outcome=outcome)

        return plan

    def _plan_offer(self, other: Player, items: Sequence[r.DealItem]) -> Plan[r.DealResult]:
        proposal = self.proposal(other, items)

        def plan() -> r.DealResult:
            outcome, talk = self.put(other, proposal)
            if outcome != "countered":
                return r.DealResult(outcome=outcome)
            close(talk, "rejected")  # the call stands in for it, so that no question is left open
            return r.DealResult(outcome=outcome, call=_deal_call(other, self.on_table(talk)))

        return plan

    def civ_negotiate_offers(self, *, id: int) -> list[r.CivNegotiateOffer]:
        deals = self.civ_propose_deal_offers(id=id) if id in self.engine.bots else []
        return [r.CivNegotiateOffer(id=id, items=deal.items) for deal in deals]

    def civ_negotiate(self, order: r.CivNegotiate) -> Plan[r.CivNegotiateDone]:
        other = self.met_civ(order.id)
        if other.id not in self.engine.bots:
            self.forbid(f"{other.name} is another seat, which answers only propose_deal", "id")
        proposal = self.proposal(other, order.items)

        def plan() -> r.CivNegotiateDone:
            evened = (self.items(other, terms) for terms in self._evened(other, proposal))
            possible = legal(lambda items: self.proposal(other, items), filter(None, evened))
            return r.CivNegotiateDone(
                acceptable=self._worth(other, proposal) >= 0,
                call=_deal_call(other, possible[0]) if possible else None,
            )

        return plan

    def _worth(self, other: Player, proposal: Proposal) -> float:
        """To the bot, in gold."""
        give, get = proposal[str(other.id)], proposal[str(self.pid)]
        return float(self.engine.bots[other.id].evaluate(self.game, other.id, self.pid, give, get))

    def _evened(self, other: Player, proposal: Proposal) -> Iterator[Proposal]:
        """Terms that the bot would take, the best for me first."""
        worth = self._worth(other, proposal)
        if worth >= 0:
            asked = sum(t["amount"] for t in proposal[str(other.id)] if t["type"] == "gold")
            yield add_gold(proposal, other.id, max(0, int(min(worth, other.gold - asked))))
            yield proposal
            return
        yield add_gold(proposal, self.pid, math.ceil(-worth))
        one = {"type": "gold_per_turn", "amount": 1, "turns": self.game.speed["dealDuration"]}
        rate = self._worth(other, {str(self.pid): [one], str(other.id): []})
        installment = one | {"amount": math.ceil(-worth / rate)}
        yield proposal | {str(self.pid): [*proposal[str(self.pid)], installment]}


def _deal_call(other: Player, items: list[r.DealItem]) -> r.Json:
    _, to, action = r.CivProposeDeal.operation.split("/")
    args = {"items": msgspec.to_builtins(items)}
    return {"to": to, "id": other.id, "action": action, "args": args}
