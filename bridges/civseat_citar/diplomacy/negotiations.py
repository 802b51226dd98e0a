"""Open offers of deals, kept in the engine's list of negotiations."""

from collections.abc import Iterator

from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import legal
from civseat_citar.diplomacy.base import note, noted
from civseat_citar.diplomacy.prices import Proposal, worth
from civseat_citar.diplomacy.terms import as_proposal, deal_items
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r

REFUSED = "refused_offers"
SCREENED = "screened"  # the status of an offer that was dropped before the seat saw it


def offers_to_me(pov: Viewpoint) -> Iterator[tuple[int, r.Json]]:
    """List the open offers, numbered among my own so that no number reveals others' talks."""
    talks = (talk for talk in pov.game.s.negotiations if talk["status"] != SCREENED)
    mine = (talk for talk in talks if pov.pid in (talk["initiator"], talk["responder"]))
    for number, talk in enumerate(mine, 1):
        if talk["status"] == "open" and talk["awaiting"] == pov.pid and talk["proposal"]:
            yield number, talk


def partner(pov: Viewpoint, talk: r.Json) -> Player:
    return pov.game.player(talk["initiator"] + talk["responder"] - pov.pid)


def on_table(pov: Viewpoint, talk: r.Json) -> list[r.DealItem]:
    return deal_items(pov, partner(pov, talk), talk["proposal"])


def could_accept(pov: Viewpoint, talk: r.Json) -> bool:
    other = partner(pov, talk)
    return other.alive and bool(
        legal(lambda items: as_proposal(pov, other, items), [on_table(pov, talk)])
    )


def screen_offers(pov: Viewpoint) -> None:
    """Drop a bot's offers that cannot be kept, or that I turned down lately."""
    for _, talk in list(offers_to_me(pov)):
        if partner(pov, talk).id in pov.engine.bots:
            _hush(pov, talk)
            quiet_until = noted(pov, REFUSED).get(_gist(pov, talk), 0)
            if pov.game.turn < quiet_until or not could_accept(pov, talk):
                close(talk, SCREENED)


def accept(pov: Viewpoint, talk: r.Json) -> None:
    other = partner(pov, talk)
    proposal = as_proposal(pov, other, on_table(pov, talk))
    close(talk, "accepted")
    _execute(pov, other, proposal)


def _execute(pov: Viewpoint, other: Player, proposal: Proposal) -> None:
    """Sign the deal. Debts are set aside meanwhile, since the engine lets no debtor sign."""
    debts = [(player, player.gold) for player in (pov.me, other) if player.gold < 0]
    for player, _ in debts:
        player.gold = 0
    diplomacy.execute_deal(pov.game, other.id, pov.pid, proposal)
    for player, debt in debts:
        player.gold += debt
    pov.game.invalidate()


def reject(pov: Viewpoint, talk: r.Json) -> None:
    other = partner(pov, talk)
    close(talk, "rejected")
    # An offer of peace may well be wanted a few turns on.
    pause = pov.game.rules.k["minimum_war_duration"]
    if not pov.game.at_war(pov.pid, other.id):
        pause = pov.game.speed["dealDuration"]
    note(pov, REFUSED, _gist(pov, talk), pov.game.turn + pause)
    if other.id not in pov.engine.bots:
        pov.game.emit("offer_declined", f"{pov.me.name} declined your offer.", [other.id])


def put(pov: Viewpoint, other: Player, proposal: Proposal) -> tuple[r.DealOutcome, r.Json]:
    """Make an offer, in place of any between us. A counter-offer is left open."""
    talks, bot = pov.game.s.negotiations, pov.engine.bots.get(other.id)
    for talk in talks:
        between_us = {talk["initiator"], talk["responder"]} == {pov.pid, other.id}
        if between_us and talk["status"] == "open":
            close(talk, "rejected")
    # The engine ends a talk with its initiator's turn, so the one who must answer is that.
    talk = {"id": len(talks) + 1, "initiator": other.id, "responder": pov.pid}
    talk |= {"turn": pov.game.turn, "status": "open", "awaiting": other.id, "exchanges": 1}
    talk |= {"proposal": proposal, "proposal_by": pov.pid, "history": [], "deal_id": None}
    talks.append(talk)
    if bot is None:
        return "pending", talk
    # The bot's own rules for an answer, at our prices.
    shortfall = -worth(pov, other, proposal)
    if shortfall <= 0:
        close(talk, "accepted")
        _execute(pov, other, proposal)
        return "accepted", talk
    if shortfall < bot.p["counter_max_gap"]:
        counter = add_gold(proposal, pov.pid, int(shortfall) + bot.p["counter_margin"])
        talk.update(proposal=counter, proposal_by=other.id, awaiting=pov.pid, exchanges=2)
        if counter[str(other.id)] and could_accept(pov, talk):
            return "countered", talk
    close(talk, "rejected")
    return "declined", talk


def _gist(pov: Viewpoint, talk: r.Json) -> str:
    things = sorted(f"{item.side} {item.kind} {item.name}" for item in on_table(pov, talk))
    return f"{partner(pov, talk).id}: {', '.join(things)}"


def _hush(pov: Viewpoint, talk: r.Json) -> None:
    """Remove the engine's events about this offer, which a question or a reply tells."""
    events = pov.game.s.events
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
