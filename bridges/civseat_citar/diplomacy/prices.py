"""What a deal is worth to a bot, in gold.

The bot's own valuation prices every copy of a resource as it does the first, so buying all copies
and selling them back would empty its treasury. It also lends again to a player who never repaid.
"""

from citar.engine import diplomacy, research
from citar.engine.state import Player

from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r

Proposal = dict[str, list[r.Json]]  # the engine's items, by the id of their giver

ENDED_BY_WAR = ("gold_per_turn", "resource", "open_borders")
KEPT_IN_WAR = ("gold", "city")


def worth(pov: Viewpoint, other: Player, proposal: Proposal) -> float:
    given, received = proposal[str(other.id)], proposal[str(pov.pid)]
    if _distrusts(pov, other) and any(term["type"] in KEPT_IN_WAR for term in given):
        received = [term for term in received if term["type"] not in ENDED_BY_WAR]
    resources = sum(
        _resource_worth(pov, other, term["resource"], sign * term["amount"])
        for terms, sign in ((received, 1), (given, -1))
        for term in terms
        if term["type"] == "resource"
    )
    rest = ([term for term in terms if term["type"] != "resource"] for terms in (given, received))
    return resources + float(pov.engine.bots[other.id].evaluate(pov.game, other.id, pov.pid, *rest))


def _distrusts(pov: Viewpoint, other: Player) -> bool:
    """Whether I began our last war, which cancelled whatever I still owed."""
    return bool(diplomacy.relation(pov.game, pov.pid, other.id).get("war_declared_by") == pov.pid)


def _resource_worth(pov: Viewpoint, other: Player, name: str, change: int) -> float:
    """Price a change of stock as the difference of two totals, so that every round trip nets 0."""
    prices, stock = pov.engine.bots[other.id].p, pov.game.resource_amount(other.id, name)
    if pov.game.rules.resources[name]["resourceType"] == "Luxury":
        needed, spare = prices["deal_lux_needed"], prices["deal_lux_spare"]
    else:
        era = 1 + research.player_era(pov.game, other.id)
        needed = prices["deal_strategic_needed"] + prices["deal_strategic_needed_per_era"] * era
        spare = prices["deal_strategic_spare_per_era"] * era

    def value(copies: int) -> float:
        return float(needed * min(copies, 1) + spare * max(copies - 1, 0))

    return value(stock + change) - value(stock)
