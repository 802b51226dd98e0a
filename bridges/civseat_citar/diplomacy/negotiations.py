"""Offers on the table, kept in the engine's list of negotiations."""

from collections.abc import Iterator

from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import legal
from civseat_citar.diplomacy.terms import Proposal, Terms
from civseat_generated import records as r

REFUSED = "refused_offers"


class Negotiations(Terms):
    def offers_to_me(self) -> Iterator[tuple[int, r.Json]]:
        """Each open offer, and its number among my own talks, which tells nothing of others'."""
        talks = self.game.s.negotiations
        mine = (talk for talk in talks if self.pid in (talk["initiator"], talk["responder"]))
        for number, talk in enumerate(mine, 1):
            if talk["status"] == "open" and talk["awaiting"] == self.pid and talk["proposal"]:
                yield number, talk

    def partner(self, talk: r.Json) -> Player:
        return self.game.player(talk["initiator"] + talk["responder"] - self.pid)

    def on_table(self, talk: r.Json) -> list[r.DealItem]:
        return self.items(self.partner(talk), talk["proposal"])

    def could_accept(self, talk: r.Json) -> bool:
        other = self.partner(talk)
        return other.alive and bool(
            legal(lambda items: self.proposal(other, items), [self.on_table(talk)])
        )

    def screen_offers(self) -> None:
        """Drop a bot's offers that cannot be kept, or that I turned down lately."""
        for _, talk in list(self.offers_to_me()):
            if self.partner(talk).id in self.engine.bots:
                self._hush(talk)
                quiet_until = self.noted(REFUSED).get(self._gist(talk), 0)
                if self.game.turn < quiet_until or not self.could_accept(talk):
                    close(talk, "rejected")

    def accept(self, talk: r.Json) -> None:
        other = self.partner(talk)
        proposal = self.proposal(other, self.on_table(talk))
        close(talk, "accepted")
        diplomacy.execute_deal(self.game, other.id, self.pid, proposal)

    def reject(self, talk: r.Json) -> None:
        other = self.partner(talk)
        close(talk, "rejected")
        # An offer of peace may well be wanted a few turns on.
        pause = self.game.rules.k["minimum_war_duration"]
        if not self.game.at_war(self.pid, other.id):
            pause = self.game.speed["dealDuration"]
        self.note(REFUSED, self._gist(talk), self.game.turn + pause)
        if other.id not in self.engine.bots:
            self.game.emit("offer_declined", f"{self.me.name} declined your offer.", [other.id])

    def put(self, other: Player, proposal: Proposal) -> tuple[r.DealOutcome, r.Json]:
        """Make an offer, in place of any between us. A counter-offer is left open."""
        talks, bot = self.game.s.negotiations, self.engine.bots.get(other.id)
        for talk in talks:
            between_us = {talk["initiator"], talk["responder"]} == {self.pid, other.id}
            if between_us and talk["status"] == "open":
                close(talk, "rejected")
        # The engine ends a talk with its initiator's turn, so the one who must answer is that.
        talk = {"id": len(talks) + 1, "initiator": other.id, "responder": self.pid}
        talk |= {"turn": self.game.turn, "status": "open", "awaiting": other.id, "exchanges": 1}
        talk |= {"proposal": proposal, "proposal_by": self.pid, "history": [], "deal_id": None}
        talks.append(talk)
        if bot is None:
            return "pending", talk
        bot.respond(self.game, other.id, talk["id"])
        self._hush(talk)
        if talk["status"] == "accepted":
            return "accepted", talk
        if talk["awaiting"] == self.pid:
            talk["proposal"] = _netted(talk["proposal"])
            if self.could_accept(talk):
                return "countered", talk
        close(talk, "rejected")
        return "declined", talk

    def _gist(self, talk: r.Json) -> str:
        things = sorted(f"{item.side} {item.kind} {item.name}" for item in self.on_table(talk))
        return f"{self.partner(talk).id}: {', '.join(things)}"

    def _hush(self, talk: r.Json) -> None:
        """The question or the reply tells of the talk, so the news need not."""
        events = self.game.s.events
        events[:] = [e for e in events if e["data"].get("negotiation") != talk["id"]]


def close(talk: r.Json, status: str) -> None:
    talk.update(status=status, awaiting=None)


def add_gold(proposal: Proposal, giver: int, amount: int) -> Proposal:
    extra = [*proposal[str(giver)], {"type": "gold", "amount": amount}]
    return _netted(proposal | {str(giver): extra})


def _netted(proposal: Proposal) -> Proposal:
    """The same terms, with all their lump sums as one."""
    paid = {
        giver: sum(term["amount"] for term in terms if term["type"] == "gold")
        for giver, terms in proposal.items()
    }
    netted = {}
    for giver, terms in proposal.items():
        netted[giver] = [term for term in terms if term["type"] != "gold"]
        if (owed := paid[giver] - min(paid.values())) > 0:
            netted[giver].append({"type": "gold", "amount": owed})
    return netted
