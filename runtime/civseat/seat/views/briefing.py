"""The briefing."""

from civseat.seat import alerts
from civseat.seat.notebook.book import Book
from civseat.seat.notebook.lists import left_open
from civseat.seat.views.news import summary
from civseat.seat.views.notebook import notebook_orders, notebook_recall
from civseat.seat.views.state import ViewState
from civseat.seat.views.threats import threats
from civseat.seat.views.todo import todo
from civseat_generated import records as r
from civseat_generated.bridge import Bridge


def turn_status(
    state: ViewState, *, detail: r.Detail | None = None, offset: int | None = None
) -> r.Briefing:
    bridge, store = state.bridge, state.store()
    clock, standing = bridge.clock(), bridge.standing()
    finish = store.last_finish(state.seat)
    briefing = r.Briefing(
        ok=True,
        turn=clock.turn,
        my_turn=clock.my_turn,
        game_over=clock.game_over,
        gold=standing.gold,
        happiness=standing.happiness,
        yields=standing.yields,
        news=summary(store.news(state.seat, finish.last_news if finish else 0), clock.turn),
    )
    if not clock.game_over:
        decisions = left_open(bridge, Book(store, state.seat), bridge.decisions())
        briefing.threats = list(threats(bridge, decisions.units))
        briefing.todo = todo(state, decisions, briefing.threats)
    if detail == "full":
        _restate(bridge, briefing)
        briefing.units = Book(store, state.seat).marked(briefing.units)
        briefing.notes = notebook_recall(state, limit=state.surface.limits["notes"]).notes
        briefing.orders = notebook_orders(state).orders
    return briefing


def _restate(bridge: Bridge, briefing: r.Briefing) -> None:
    """Add all that a player needs who remembers nothing."""
    briefing.empire = empire = bridge.empire(detail="full")
    briefing.cities, briefing.units, briefing.civs = bridge.cities(), bridge.units(), bridge.civs()
    briefing.city_states = [bridge.minor(id=civ.id).banner for civ in briefing.civs if civ.minor]
    briefing.deals = bridge.deals()
    briefing.foreign_cities = [city for city in bridge.atlas().cities if not city.mine]
    capitals = (c for c in bridge.screen_domination().capitals if c.held_by != empire.name)
    briefing.victory = [
        *(_capital_to_take(capital) for capital in capitals),
        *(race.text for race in alerts.races(bridge, empire.name)),
    ]
    briefing.alerts = [alert.text for alert in alerts.alerts(bridge)]


def _capital_to_take(capital: r.OriginalCapital) -> str:
    where = f"{capital.city} ({capital.x},{capital.y})" if capital.city else "not yet found"
    return f"Domination needs the original capital of {capital.civ}: {where}"
