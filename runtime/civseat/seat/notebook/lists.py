"""The open decisions that the model's lists settle, and those that they leave to it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from civseat.core.refusal import legal
from civseat.seat.notebook.book import Book, Order
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

FOR_NEW_UNITS: dict[r.StepKind, r.UnitRole] = {
    "work": "worker",
    "explore": "scout",
    "guard": "military",
    "gather": "military",
    "assault": "military",
    "hold": "military",
}


class Choice(NamedTuple):
    order: Order
    verb: r.Verb
    entry: str = ""  # what it takes from the list
    city_id: int = 0
    news: str = ""


def choices(bridge: Bridge, book: Book, decisions: r.Decisions) -> Iterator[Choice]:
    """At most one for each decision."""
    for order in book.lists("promotions"):
        for panel in decisions.units:
            offers = {offer.promotion for offer in panel.promotions}
            for name in [name for name in order.entries if name in offers][:1]:
                yield Choice(order, r.UnitPromote(id=panel.unit.id, promotion=name))
    for order in book.lists("strikes") if decisions.strikes else ():
        # A civilian may be one of mine that was captured, and is better taken back.
        soldiers = {(unit.x, unit.y) for unit in bridge.sight() if unit.reach}
        aims = [offer for offer in decisions.strikes if (offer.x, offer.y) in soldiers]
        for aim in sorted(aims, key=lambda aim: (not aim.kills, aim.hp - aim.damage))[:1]:
            yield Choice(order, r.CityStrike(id=aim.id, x=aim.x, y=aim.y))
    for order in book.lists("policies"):
        offers = {offer.policy for offer in decisions.policies}
        for name in [name for name in order.left(0) if name in offers][:1]:
            yield Choice(order, r.EmpirePolicy(policy=name), name)
    for order in book.lists("research") if decisions.research else ():
        goals = (r.EmpireResearch(tech=name) for name in order.left(0))
        if goal := next((goal for goal in goals if legal(bridge.empire_research, [goal])), None):
            yield Choice(order, goal, goal.tech, news=f"Researching {goal.tech}")
    for city in (*decisions.production, *_filling_time(bridge, book)):
        yield from list(_builds(book, city))[:1]


def _filling_time(bridge: Bridge, book: Book) -> Iterator[r.CityOptions]:
    """The cities that are at a process of their list, and all else that they could build."""
    lists = book.lists("build")
    for city in bridge.cities() if lists else ():
        own = (order for order in lists if order.city_id in (None, city.id))
        if city.turns is None and any(city.producing in order.entries for order in own):
            offers = bridge.city_produce_offers(id=city.id)
            at_process = any(o.item == city.producing and o.kind == "process" for o in offers)
            if at_process and (items := [offer for offer in offers if offer.kind != "process"]):
                yield r.CityOptions(name=city.name, items=items)


def _builds(book: Book, city: r.CityOptions) -> Iterator[Choice]:
    city_id, offers = city.items[0].id, {offer.item: offer.kind for offer in city.items}
    for order in sorted(book.lists("build"), key=lambda order: order.city_id is None):
        for name in order.left(city_id) if order.city_id in (None, city_id) else ():
            if name in offers:
                verb = r.CityProduce(id=city_id, item=name)
                used = "" if offers[name] == "process" else name
                yield Choice(order, verb, used, city_id, f"{city.name} starts {name}")


def left_open(bridge: Bridge, book: Book, decisions: r.Decisions) -> r.Decisions:
    """The decisions without those that standing orders settle when the turn is finished."""
    chosen = list(choices(bridge, book, decisions))
    kinds, held = {choice.order.kind for choice in chosen}, book.held()
    promoted = {choice.verb.id for choice in chosen if isinstance(choice.verb, r.UnitPromote)}
    building = {choice.city_id for choice in chosen}
    return replace(
        decisions,
        production=[city for city in decisions.production if city.items[0].id not in building],
        research=[] if "research" in kinds else decisions.research,
        policies=[] if "policies" in kinds else decisions.policies,
        strikes=[] if book.strikes() else decisions.strikes,
        units=[
            replace(
                panel,
                unit=replace(panel.unit, idle=panel.unit.idle and panel.unit.id not in held),
                promotions=[] if panel.unit.id in promoted else panel.promotions,
            )
            for panel in decisions.units
        ],
    )
