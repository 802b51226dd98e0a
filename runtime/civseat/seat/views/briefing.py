"""The briefing and the news."""

from collections.abc import Iterator

import msgspec

from civseat.seat.hexes import distance
from civseat.seat.views.state import ViewState
from civseat.seat.views.todo import todo
from civseat_generated import records as r


def headline(news: r.News) -> str:
    place = f"({news.x},{news.y})"
    return news.text if news.x is None or place in news.text else f"{news.text} {place}"


def notifications(
    state: ViewState, *, since: int | None = None, limit: int = 30
) -> r.NotificationsView:
    after = -1 if since is None else since
    return r.NotificationsView(news=state.store().news(state.seat, 0, after, limit))


def turn_status(
    state: ViewState, *, detail: r.Detail | None = None, offset: int | None = None
) -> r.Briefing:
    bridge, store = state.bridge, state.store()
    clock, standing, holdings = bridge.clock(), bridge.standing(), bridge.holdings()
    finish = store.last_finish(state.seat)
    briefing = r.Briefing(
        ok=True,
        turn=clock.turn,
        my_turn=clock.my_turn,
        game_over=clock.game_over,
        gold=standing.gold,
        happiness=standing.happiness,
        yields=standing.yields,
        news=list(map(headline, store.news(state.seat, finish.last_news if finish else 0))),
    )
    if not clock.game_over:
        decisions = bridge.decisions()
        briefing.todo = todo(state, decisions, any(holding.city for holding in holdings))
        briefing.threats = list(threats(state, holdings))
        for threat in briefing.threats:
            threat.hit_by = _blows(decisions.units, threat)
    if detail == "full":
        briefing.empire, briefing.civs = bridge.empire(detail=detail), bridge.civs()
        briefing.cities, briefing.units = bridge.cities(), bridge.units()
    return briefing


def threats(state: ViewState, holdings: list[r.Holding]) -> Iterator[r.Threat]:
    geometry = state.bridge.geometry()
    for foe in state.bridge.sight() if holdings else ():
        if foe.hostile and foe.reach:
            gaps = [distance(geometry, (foe.x, foe.y), (h.x, h.y)) for h in holdings]
            if min(gaps) <= foe.reach + 1:
                own = holdings[gaps.index(min(gaps))]
                near = f"{own.name}, {own.hp} hp" if own.hp else own.name
                yield msgspec.convert(msgspec.structs.asdict(foe) | {"near": near}, r.Threat)


def _blows(units: list[r.UnitOptions], threat: r.Threat) -> list[r.Blow]:
    """An idle unit's attacks are in its todo entry."""
    return [
        r.Blow(id=offer.id, type=options.unit.type, deals=offer.deals, takes=offer.takes or None)
        for options in units
        if not options.unit.idle
        for offer in options.missions
        if (offer.mission, offer.x, offer.y) == ("attack", threat.x, threat.y)
    ]
