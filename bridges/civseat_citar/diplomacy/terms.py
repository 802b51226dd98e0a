"""The terms of a deal: what can be traded, and our items as the engine's and back."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from citar.engine import diplomacy, economy, research, tiles
from citar.engine.game import ActionError
from citar.engine.state import Player
from msgspec.structs import replace

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.base import acquaintances, spelled
from civseat_citar.diplomacy.prices import ENDED_BY_WAR, Proposal
from civseat_citar.diplomacy.wars import require_war_length
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why

ENGINE_TYPES: dict[r.DealKind, str] = {
    "gold": "gold",
    "gold_per_turn": "gold_per_turn",
    "resource": "resource",
    "embassy": "embassy",
    "open_borders": "open_borders",
    "peace": "peace_treaty",
    "friendship": "declaration_of_friendship",
    "research_agreement": "research_agreement",
    "defensive_pact": "defensive_pact",
    "map": "share_map",
    "tech": "tech",
    "city": "city",
    "war_on": "declare_war",
}
KINDS = {engine_type: kind for kind, engine_type in ENGINE_TYPES.items()}
NAME_KEYS = {"resource": "resource", "tech": "tech", "city": "city_id", "war_on": "target"}
SIDES: tuple[r.DealSide, ...] = ("give", "get")
PEACE = r.DealItem(side="both", kind="peace")


def is_treaty(kind: r.DealKind) -> bool:
    return ENGINE_TYPES.get(kind) in diplomacy.MUTUAL


def with_peace(pov: Viewpoint, other: Player, items: Sequence[r.DealItem]) -> list[r.DealItem]:
    needed = pov.game.at_war(pov.pid, other.id) and all(i.kind != "peace" for i in items)
    return [PEACE, *items] if needed else list(items)


def catalog(pov: Viewpoint, other: Player) -> list[r.DealItem]:
    """Each item that could be in a deal now, at its greatest amount."""
    candidates = [
        r.DealItem(side=side, kind=kind, name=name)
        for kind in ENGINE_TYPES
        for side in (("both",) if is_treaty(kind) else SIDES)
        for name in (_tradable_names(pov, kind, *_parties(pov, side, other)) or [None])
    ]
    for item in candidates:
        item.amount = _stock(pov, item, _parties(pov, item.side, other)[0])
    stocked = (item for item in candidates if item.amount is None or item.amount > 0)
    return legal(lambda item: as_proposal(pov, other, with_peace(pov, other, [item])), stocked)


def deal_items(pov: Viewpoint, other: Player, proposal: Proposal) -> list[r.DealItem]:
    """Convert the engine's terms to items as I see them, adding up sums of one kind."""
    items: dict[tuple[str, str, str | None], r.DealItem] = {}
    for side, giver in zip(SIDES, (pov.pid, other.id), strict=True):
        for term in proposal.get(str(giver), ()):
            item = _deal_item(pov, side, term)
            key = ("" if item.amount is None else side, item.kind, item.name)
            if (earlier := items.setdefault(key, item)) is item:
                continue
            if earlier.amount and item.amount:
                earlier.amount += item.amount
            else:
                earlier.side = "both"
    return list(items.values())


def as_proposal(pov: Viewpoint, other: Player, items: Sequence[r.DealItem]) -> Proposal:
    """Convert items to the engine's terms, or refuse if either side could not keep them."""
    require_war_length(pov, other)
    proposal: Proposal = {str(pov.pid): [], str(other.id): []}
    entered: list[tuple[r.DealItem, Player, Player, r.Json]] = []
    for item in items:
        for side in SIDES if item.side == "both" or is_treaty(item.kind) else (item.side,):
            giver, taker = _parties(pov, side, other)
            term = _term(pov, item, giver, taker)
            proposal[str(giver.id)].append(term)
            entered.append((item, giver, taker, term))
    for item, giver, taker, term in entered:
        if obstacle := _term_obstacle(pov, giver, taker, term, proposal):
            _refuse_item(item, obstacle)
    return proposal


def _term_obstacle(
    pov: Viewpoint, giver: Player, taker: Player, term: r.Json, proposal: Proposal
) -> str:
    try:
        diplomacy.validate_items(pov.game, giver.id, taker.id, [term], proposal)
    except ActionError as error:
        # The engine's last check asks a giver in debt for gold that the term does not hold.
        if term["type"] == "gold" or not str(error).endswith(f"only has {int(giver.gold)} gold."):
            return pov.clause(str(error))
    if term["type"] == "research_agreement":
        cost = diplomacy.ra_cost(pov.game, giver.id, taker.id)
        paid = sum(t["amount"] for t in proposal[str(giver.id)] if t["type"] == "gold")
        if cost + paid > giver.gold:
            return f"{giver.name} cannot pay its {cost} gold as well as {paid}"
    # Bots would pay for each of these again in every new deal.
    if term["type"] == "open_borders" and pov.game.has_open_borders(giver.id, taker.id):
        return f"the borders of {giver.name} are open already"
    if term["type"] == "share_map" and (turn := _tradable_again(pov, term, giver, taker)):
        return f"that map was traded lately, and can be again from turn {turn}"
    if term["type"] == "city" and (turn := _tradable_again(pov, term, taker, giver)):
        return f"that city was traded lately, and can go back from turn {turn}"
    return ""


def _tradable_again(pov: Viewpoint, term: r.Json, giver: Player, taker: Player) -> int | None:
    """Return the turn from which a term that was lately traded may be traded again."""
    for deal in reversed(pov.game.s.deals):
        again = int(deal["turn"] + pov.game.speed["dealDuration"])
        given = deal["terms"].get(str(giver.id), ()) if taker.id in deal["parties"] else ()
        if again > pov.game.turn and term in given:
            return again
    return None


def _term(pov: Viewpoint, item: r.DealItem, giver: Player, taker: Player) -> r.Json:
    term: r.Json = {"type": ENGINE_TYPES[item.kind]}
    if item.kind in NAME_KEYS:
        names = _tradable_names(pov, item.kind, giver, taker)
        if (name := spelled(item.name or "", names)) is None:
            _refuse_item(item, reasons.none_to_offer())
        term[NAME_KEYS[item.kind]] = names[name]
        item = replace(item, name=name)
    if (most := _stock(pov, item, giver)) is not None:
        term["amount"] = item.amount or int(item.kind == "resource")
        if not 0 < term["amount"] <= most:
            _refuse_item(item, reasons.none_to_offer())
    if item.kind in ENDED_BY_WAR:
        term["turns"] = pov.game.speed["dealDuration"]
    return term


def _refuse_item(item: r.DealItem, reason: str) -> NoReturn:
    label = f"{item.kind} {item.name}" if item.name else item.kind
    raise Refusal(why.not_tradable(item=label, reason=reason), arg="items")


def _parties(pov: Viewpoint, side: r.DealSide, other: Player) -> tuple[Player, Player]:
    return (other, pov.me) if side == "get" else (pov.me, other)


def _stock(pov: Viewpoint, item: r.DealItem, giver: Player) -> int | None:
    if item.kind == "gold":
        return int(min(giver.gold, pov.game.rules.k["max_gold_trade_offer"]))
    if item.kind == "gold_per_turn":
        return int(economy.civ_stats(pov.game, giver.id)["gold"])
    if item.kind == "resource":
        return _own_copies(pov, giver, item.name) if item.name else 0
    return None


def _own_copies(pov: Viewpoint, giver: Player, name: str) -> int:
    """Count the spare copies that did not come by a deal. As in Civ V, only those can be traded."""
    flows = diplomacy.deal_resource_flows(pov.game, giver.id)
    imported = sum(amount for resource, amount in flows if resource == name and amount > 0)
    return int(pov.game.resource_amount(giver.id, name) - imported)


def _tradable_names(
    pov: Viewpoint, kind: r.DealKind, giver: Player, taker: Player
) -> dict[str, str | int]:
    """What the trade screen would list, and the engine's key for each."""
    game = pov.game
    if kind == "resource":
        return {name: name for name in _spare_resources(pov, giver)}
    if kind == "tech" and game.s.config.get("tech_trading", True):
        return {t: t for t in sorted(giver.techs) if research.can_research(game, taker.id, t)}
    if kind == "city":
        cities = (city for city in game.player_cities(giver.id) if city.id != giver.capital)
        return {city.name: city.id for city in cities if pov.knows_city(city)}
    if kind == "war_on":
        return {p.name: p.id for p in acquaintances(pov) if p.id not in (giver.id, taker.id)}
    return {}


def _spare_resources(pov: Viewpoint, giver: Player) -> Iterator[str]:
    for name, rule in pov.game.rules.resources.items():
        known = tiles.resource_visible(pov.game, pov.pid, name)
        traded = rule["resourceType"] != "Bonus"
        if known and traded and _own_copies(pov, giver, name) > 0:
            yield name


def _deal_item(pov: Viewpoint, side: r.DealSide, term: r.Json) -> r.DealItem:
    kind = KINDS[term["type"]]
    name = term.get(NAME_KEYS.get(kind, ""))
    if kind == "war_on":
        name = pov.name_of(term["target"])
    elif kind == "city":
        city = pov.game.city(term["city_id"])
        name = city.name if city and pov.knows_city(city) else "an unseen city"
    side = "both" if is_treaty(kind) else side
    return r.DealItem(side=side, kind=kind, name=name, amount=term.get("amount"))
