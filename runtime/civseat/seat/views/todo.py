"""Each open decision, with one legal call. The spec's Need words the rules that pick them.

The entries come in an order in which no call spoils a later one: a policy can grant the building
that a city was to start, founding or moving can reveal what blocks a path, and ruins can teach.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from civseat.seat.policy.blows import FULL_HEALTH
from civseat.seat.views.idle import PROPHET, about, capture, idle_entries
from civseat.seat.views.state import ViewState
from civseat_generated import records as r

Lasting = (
    r.EmpirePantheonOffer | r.EmpireReformationOffer | r.EmpirePolicyOffer | r.EmpireIdeologyOffer
)
HEALS_ONCE = "Heal Instantly"


def todo(state: ViewState, decisions: r.Decisions, threats: list[r.Threat]) -> list[r.Todo]:
    idle = [options for options in decisions.units if options.unit.idle]
    if decisions.religions or decisions.enhancements:  # that entry will use up a prophet
        idle = [options for options in idle if PROPHET not in options.unit.type]
    taking = capture(state, idle, threats)
    idle = [options for options in idle if not (taking and str(options.unit.id) in taking.units)]
    return [
        *map(partial(_ask, state), state.bridge.questions()),
        *map(partial(_production, state), decisions.production),
        *_empire(state, decisions),
        *_strikes(state, decisions.strikes),
        *_promotions(state, decisions.units),
        *idle_entries(state, idle),
        *_religion(state, decisions),
        *filter(None, [taking]),  # last, since it may end the game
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
    """Yield an entry for the first offer, with the other offers' first arguments as its choices."""
    if offers:
        names = map(_lead, offers)
        choices = list(dict.fromkeys(name for name in names if isinstance(name, str)))
        yield r.Todo(need=need, call=state.call(offers[0]), choices=choices or None)


def _religion(state: ViewState, decisions: r.Decisions) -> Iterator[r.Todo]:
    for entry in _first(state, "belief", decisions.religions or decisions.enhancements):
        free = state.bridge.belief_choices()
        slots = free.to_found if decisions.religions else free.to_enhance
        entry.about = "beliefs: " + ", ".join(f"{count} {kind}" for kind, count in slots.items())
        for choice in free.beliefs:
            if choice.kind in slots or "any" in slots:
                entry.beliefs.setdefault(choice.kind, {})[choice.belief] = "; ".join(choice.effects)
        yield entry


def _strikes(state: ViewState, offers: list[r.CityStrikeOffer]) -> Iterator[r.Todo]:
    cities = set()
    soldiers = {(foe.x, foe.y) for foe in (state.bridge.sight() if offers else ()) if foe.reach}
    for offer in sorted(offers, key=lambda o: (not o.kills, o.damage < o.hp, -o.damage)):
        if offer.id not in cities and (offer.x, offer.y) in soldiers:
            cities.add(offer.id)
            soldiers.remove((offer.x, offer.y))
            aims = [_aim(other) for other in offers if other.id == offer.id]
            yield r.Todo(need="strike", call=state.call(offer), attacks=aims)


def _promotions(state: ViewState, units: list[r.UnitOptions]) -> Iterator[r.Todo]:
    """What a promotion does is said once. Later entries with nothing new only list names."""
    explained: set[str] = set()
    for options in (options for options in units if options.promotions):
        offers = sorted(options.promotions, key=lambda offer: offer.promotion == HEALS_ONCE)
        names = [o.promotion for o in offers if options.unit.hp or o.promotion != HEALS_ONCE]
        effects = {name: _effect(state, name) for name in names}
        yield r.Todo(
            need="promotion",
            about=about(options.unit, moves=False),
            call=state.call(offers[0]),
            choices=names if explained.issuperset(names) else effects,
        )
        explained.update(names)


def _effect(state: ViewState, promotion: str) -> str:
    effects = [text for rule in state.rules().find(promotion, "promotion") for text in rule.effects]
    return "; ".join(effects[:1] if promotion == HEALS_ONCE else effects)


def _lead(offer: r.Verb) -> object:
    """An offer's first argument."""
    return getattr(offer, offer.__struct_fields__[0])


def _aim(offer: r.CityStrikeOffer) -> r.Aim:
    return r.Aim(
        x=offer.x,
        y=offer.y,
        target=offer.target,
        target_hp=None if offer.hp == FULL_HEALTH else offer.hp,
        deals=offer.damage,
        kills=offer.kills,
    )
