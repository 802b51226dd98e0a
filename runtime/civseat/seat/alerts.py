"""What a player would notice on the screens that a model seldom opens."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from civseat_generated import records as r
from civseat_generated.bridge import Bridge

IDLE_GOLD = 500  # the alert comes again each time that the hoard doubles
IDLE_FAITH = 100
SOON = 3  # turns
BROKE_WITHIN = 5  # turns
LAST_TURNS = 25
TRIED_OF_A_TYPE = 3  # units asked for an upgrade; each is a request to the retail game


class Alert(NamedTuple):
    key: str  # stays the same for as long as the same thing holds
    text: str
    urgent: bool = False  # it stops quiet turns


def alerts(bridge: Bridge) -> list[Alert]:
    empire, cities, civs = bridge.empire(), bridge.cities(), bridge.civs()
    return [
        *_shortages(empire, cities),
        *_lapsing(bridge, civs),
        *(race for race in races(bridge, empire.name) if race.urgent),
        *_time_running_out(bridge),
        *_unspent(bridge, empire, cities),
        *_spare_luxuries(bridge, empire, civs),
        *_upgrades(bridge),
    ]


def _shortages(empire: r.EmpireView, cities: list[r.City]) -> Iterator[Alert]:
    for city in cities:
        if (city.yields.food or 0) < 0 and city.status != "razing":
            yield Alert(f"starving {city.id}", f"{city.name} is starving", city.status != "puppet")
    for name, spare in empire.resources.items():
        if spare < 0:
            yield Alert(f"short {name}", f"Short of {-spare} {name}", True)
    if empire.gold + BROKE_WITHIN * (income := empire.yields.gold or 0) < 0:
        yield Alert("broke", f"Gold is running out: {empire.gold}, at {income:g} a turn", True)


def _lapsing(bridge: Bridge, civs: list[r.Civ]) -> Iterator[Alert]:
    turn = bridge.clock().turn
    for deal in bridge.deals():
        if deal.turns_left <= SOON:
            goods = ", ".join(f"{item.side} {item.name or item.kind}" for item in deal.items)
            text = f"A deal with {deal.who} ends in {deal.turns_left} turns: {goods}"
            trades = any(item.kind == "resource" for item in deal.items)
            yield Alert(f"deal {deal.civ} {goods}", text, trades)
    for civ in civs:
        if civ.minor:
            yield from _fading_influence(bridge.minor(id=civ.id))
        elif (until := bridge.rival(id=civ.id).profile.friend_until) and until - turn <= SOON:
            yield Alert(
                f"friend {civ.id}", f"Friendship with {civ.name} ends on turn {until}", True
            )


def _fading_influence(minor: r.Minor) -> Iterator[Alert]:
    state, details = minor.banner, minor.details
    floor = {"ally": details.ally_at, "friend": details.friend_at}.get(state.status)
    if floor and details.rests_at < floor and state.influence - floor <= SOON:
        text = (
            f"{state.name} (id {state.id}) will soon not be my {state.status}: influence "
            f"{state.influence}, needs {floor}; 250 gold buys {state.for_250_gold}"
        )
        yield Alert(f"{state.status} {state.id}", text, state.status == "ally")


def races(bridge: Bridge, me: str) -> Iterator[Alert]:
    """Where each known civilization stands on a way to win. A rival's last steps are urgent."""
    domination, space = bridge.screen_domination(), bridge.screen_spaceship()
    held = Counter(capital.held_by for capital in domination.capitals if capital.held_by)
    capitals, parts = len(domination.capitals) + (domination.unmet or 0), sum(space.needed.values())
    steps = [(civ, n, capitals, "original capitals") for civ, n in held.items() if n > 1]
    steps += [(s.civ, sum(s.parts.values()), parts, "spaceship parts") for s in space.ships]
    steps += [(c.civ, c.have, c.need, c.of) for c in bridge.culture_race() if c.have]
    league = bridge.congress().league
    for civ, own in league.delegates.items() if league.votes_to_win else ():
        votes = max(own, league.last_election.get(civ, 0))
        steps.append((civ, votes, league.votes_to_win or 0, "world leader votes"))
    for civ, have, need, what in steps:
        near = civ != me and have >= min(need - 1, need * 2 / 3)
        text = f"{civ} has {have} of the {need} {what} needed to win"
        yield Alert(f"{civ} {have} {what}", text, near)


def _time_running_out(bridge: Bridge) -> Iterator[Alert]:
    last, turn = bridge.turn_limit().last_turn, bridge.clock().turn
    if last and 0 <= last - turn <= LAST_TURNS:
        yield Alert("time", f"The game ends on turn {last}, when the highest score wins", True)


def _unspent(bridge: Bridge, empire: r.EmpireView, cities: list[r.City]) -> Iterator[Alert]:
    if empire.gold >= IDLE_GOLD:
        doublings = (empire.gold // IDLE_GOLD).bit_length()
        text = f"{empire.gold} gold is unspent: it buys buildings, units and city-state influence"
        yield Alert(f"gold {doublings}", text)
    for city in cities[:1] if empire.faith >= IDLE_FAITH else ():
        offers = bridge.city_purchase_offers(id=city.id)
        if items := [offer.item for offer in offers if offer.yield_type == "faith"]:
            yield Alert("faith", f"{empire.faith} faith buys {' or '.join(items)} in {city.name}")


def _spare_luxuries(bridge: Bridge, empire: r.EmpireView, civs: list[r.Civ]) -> Iterator[Alert]:
    spare = {name: n - 1 for name, n in empire.resources.items() if n > 1}
    if spare and any(not (civ.minor or civ.at_war) for civ in civs):
        for name in sorted(spare.keys() & luxuries(bridge)):
            yield Alert(f"spare {name}", f"{spare[name]} spare {name} to trade")


def luxuries(bridge: Bridge) -> set[str]:
    resources = (rule for rule in bridge.rules() if rule.kind == "resource")
    return {rule.name for rule in resources if "luxury" in str(rule.figures.get("class")).lower()}


def _upgrades(bridge: Bridge) -> Iterator[Alert]:
    by_type = defaultdict(list)
    for unit in bridge.units():
        by_type[unit.type].append(unit.id)
    for kind, ids in by_type.items():
        offers = (o for id in ids[:TRIED_OF_A_TYPE] for o in bridge.unit_upgrade_offers(id=id))
        if offer := next(offers, None):
            able = [str(id) for id in ids if bridge.unit_upgrade_offers(id=id)]
            text = (
                f"{kind} (id {', '.join(able)}) can upgrade to {offer.into} for {offer.cost} gold"
            )
            if others := len(ids) - len(able):
                text += f"; {others} more could on my land, with moves left"
            yield Alert(f"upgrade {kind}", text)
