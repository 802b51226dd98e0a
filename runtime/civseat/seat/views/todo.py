"""Each open decision, with one legal call. The spec's Need words the rules that pick them.

The entries come in an order in which no call spoils a later one: a policy can grant the building
that a city was to start, founding or moving can reveal what blocks a path, and ruins can teach.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import msgspec

from civseat.seat.views.state import ViewState
from civseat_generated import records as r

Lasting = (
    r.EmpirePantheonOffer | r.EmpireReformationOffer | r.EmpirePolicyOffer | r.EmpireIdeologyOffer
)
USUAL_MISSIONS: dict[r.UnitRole, r.Mission] = {
    "settler": "found",
    "worker": "automate",
    "scout": "explore",
    "military": "fortify",
    "civilian": "sleep",
}


def todo(state: ViewState, decisions: r.Decisions, has_city: bool) -> list[r.Todo]:
    orders = [_orders(state, unit, has_city) for unit in decisions.units if unit.unit.idle]
    return [
        *map(partial(_ask, state), state.bridge.questions()),
        *map(partial(_production, state), decisions.production),
        *_empire(state, decisions),
        *_strikes(state, decisions.strikes),
        *(_promotion(state, unit) for unit in decisions.units if unit.promotions),
        *sorted(orders, key=lambda entry: not entry.missions),
        # Last, since they use up a prophet that may be among the idle units.
        *_first(state, "belief", decisions.religions or decisions.enhancements),
    ]


def _ask(state: ViewState, asked: r.Asked) -> r.Todo:
    return r.Todo(
        need="question",
        about=asked.text,
        items=asked.items,
        answer=state.call(asked.options[0]),
        choices=list(dict.fromkeys(option.choice for option in asked.options)),
    )


def _production(state: ViewState, city: r.CityOptions) -> r.Todo:
    first = min(city.items, key=lambda o: (o.kind != "building", o.kind != "unit", o.turns or 0))
    turns = {offer.item: offer.turns for offer in city.items}
    return r.Todo(need="production", about=city.name, call=state.call(first), choices=turns)


def _empire(state: ViewState, decisions: r.Decisions) -> Iterator[r.Todo]:
    if techs := decisions.research:
        cheapest = min(techs, key=lambda offer: offer.cost)
        turns = {offer.tech: offer.turns for offer in techs}
        yield r.Todo(need="research", call=state.call(cheapest), choices=turns)
    lasting: list[tuple[r.Need, Sequence[Lasting]]] = [
        ("belief", decisions.pantheons or decisions.reformations),
        ("policy", decisions.policies),
        ("ideology", decisions.ideologies),
    ]
    for need, offers in lasting:
        if offers:
            effects = {_lead(offer): "; ".join(offer.effects) for offer in offers}
            price = f"costs {decisions.policy_cost} of {decisions.culture} culture"
            about = price if need == "policy" else None
            yield r.Todo(need=need, about=about, call=state.call(offers[0]), choices=effects)
    yield from _first(state, "league", decisions.proposals or decisions.votes)


def _first(state: ViewState, need: r.Need, offers: Sequence[r.Verb]) -> Iterator[r.Todo]:
    """The first offer, and what else could stand first in its args."""
    if offers:
        names = map(_lead, offers)
        choices = list(dict.fromkeys(name for name in names if isinstance(name, str)))
        yield r.Todo(need=need, call=state.call(offers[0]), choices=choices or None)


def _strikes(state: ViewState, offers: list[r.CityStrikeOffer]) -> Iterator[r.Todo]:
    cities, plots = set(), set()
    for offer in sorted(offers, key=lambda offer: -offer.damage):
        if offer.id not in cities and (offer.x, offer.y) not in plots:
            cities.add(offer.id)
            plots.add((offer.x, offer.y))
            aims = [_aim(other) for other in offers if other.id == offer.id]
            yield r.Todo(need="strike", call=state.call(offer), attacks=aims)


def _promotion(state: ViewState, options: r.UnitOptions) -> r.Todo:
    names = [offer.promotion for offer in options.promotions]
    call = state.call(options.promotions[0])
    return r.Todo(need="promotion", about=_about(options.unit), call=call, choices=names)


def _orders(state: ViewState, options: r.UnitOptions, has_city: bool) -> r.Todo:
    plain = {o.mission: o for o in options.missions if o.x is None and o.build is None}
    usual = plain.get(USUAL_MISSIONS[options.role])
    if not usual and options.role == "military":  # aircraft, ships and others that cannot dig in
        usual = plain.get("intercept") or plain.get("sleep")
    site = options.site if has_city or not usual else None
    names: list[r.Mission] = [*plain, *options.aimed]
    return r.Todo(
        need="orders",
        about=_about(options.unit),
        call=state.call(site or usual or plain.get("skip") or options.missions[0]),
        choices=None if site else names,
        missions=names if site else [],
        builds={offer.build: offer.turns or 0 for offer in options.missions if offer.build},
        attacks=[_aim(offer) for offer in options.missions if offer.mission == "attack"],
    )


def _lead(offer: r.Verb) -> object:
    """An offer's first argument."""
    return getattr(offer, offer.__struct_fields__[0])


def _aim(offer: r.UnitMissionOffer | r.CityStrikeOffer) -> r.Aim:
    aim = msgspec.convert(offer, r.Aim, from_attributes=True)
    if isinstance(offer, r.CityStrikeOffer):
        aim.target_hp, aim.deals = offer.hp, offer.damage
    aim.target_hp = None if aim.target_hp == 100 else aim.target_hp
    aim.takes = aim.takes or None
    return aim


def _about(unit: r.Unit) -> str:
    health = f", {unit.hp} hp" if unit.hp else ""
    return f"{unit.type} ({unit.x},{unit.y}){health}"
