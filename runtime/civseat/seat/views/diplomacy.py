"""Views of the other players, and of the open questions."""

from collections import Counter
from functools import partial

from msgspec.structs import asdict

from civseat.core.refusal import Refusal
from civseat.seat.alerts import luxuries
from civseat.seat.views.state import ViewState
from civseat_generated import records as r
from civseat_generated import refusals as why

HAPPINESS_A_LUXURY = 4


def screen_deals(state: ViewState) -> r.ScreenDealsView:
    return r.ScreenDealsView(deals=state.bridge.deals())


def screen_intrigue(state: ViewState) -> r.ScreenIntrigueView:
    return r.ScreenIntrigueView(reports=state.bridge.intrigue())


def options_spy_cities(state: ViewState, *, id: int) -> r.OptionsSpyCitiesView:
    return r.OptionsSpyCitiesView(cities=state.rows(state.bridge.spy_move_offers(id=id)))


def question(state: ViewState, *, id: int | None = None) -> r.QuestionView:
    asked = [question for question in state.bridge.questions() if id in (None, question.id)]
    if id is not None and not asked:
        raise Refusal(why.unknown_id(kind="question", id=id), arg="id")
    return r.QuestionView(questions=list(map(partial(_question, state), asked)))


def _question(state: ViewState, asked: r.Asked) -> r.Question:
    matter = asdict(asked)
    answers = list(map(state.call, matter.pop("options")))
    return r.Question(**matter, answers=answers)


def civ_summary(state: ViewState, *, id: int) -> r.RivalSummary:
    bridge, rival = state.bridge, state.bridge.rival(id=id)
    offers = [
        *bridge.civ_peace_offers(id=id),
        *bridge.civ_friendship_offers(id=id),
        *bridge.civ_denounce_offers(id=id),
        *rival.statements,
    ]
    return r.RivalSummary(**asdict(rival.profile), actions=state.calls(offers))


def civ_war(state: ViewState, *, id: int) -> r.CivWarView:
    bridge, rival = state.bridge, state.bridge.rival(id=id).profile
    if rival.at_war:
        peace = state.calls(bridge.civ_peace_offers(id=id))
        return r.CivWarView(at_war=True, peace_from=rival.peace_from, call=_first(peace))
    enemies = {civ.name for civ in bridge.civs() if civ.at_war}
    breaks, empire = [deal for deal in bridge.deals() if deal.civ == id], bridge.empire()
    imports: Counter[str] = Counter()
    for item in (item for deal in breaks for item in deal.items if item.side == "get"):
        imports[item.name or ""] += item.amount or 1
    names = sorted(imports.keys() & luxuries(bridge))
    lost = [name for name in names if empire.resources.get(name, 0) <= imports[name]]
    return r.CivWarView(
        at_war=False,
        treaty_until=rival.treaty_until,
        betrays_friend=rival.friend,
        breaks=breaks,
        loses_luxuries=lost,
        happiness=empire.happiness - HAPPINESS_A_LUXURY * len(lost) if lost else None,
        brings_in=[name for name in rival.pacts + rival.allies if name not in enemies],
        their_friends=rival.friends,
        call=_first(state.calls(bridge.civ_declare_war_offers(id=id))),
    )


def city_state_summary(state: ViewState, *, id: int) -> r.CityStateSummary:
    return _city_state_summary(state, state.bridge.minor(id=id).banner)


def _city_state_summary(state: ViewState, banner: r.CityStateBanner) -> r.CityStateSummary:
    bridge, id = state.bridge, banner.id
    offers = [
        *bridge.city_state_pledge_offers(id=id),
        *bridge.city_state_make_peace_offers(id=id),
    ]
    gifts = state.rows(bridge.city_state_gift_gold_offers(id=id))
    return r.CityStateSummary(**asdict(banner), gifts=gifts, actions=state.calls(offers))


def city_state_full(state: ViewState, *, id: int) -> r.CityStateFull:
    bridge, minor = state.bridge, state.bridge.minor(id=id)
    summary = _city_state_summary(state, minor.banner)
    harsher = [
        *bridge.city_state_gift_unit_offers(id=id),
        *bridge.city_state_revoke_pledge_offers(id=id),
        *bridge.city_state_bully_unit_offers(id=id),
        *bridge.city_state_declare_war_offers(id=id),
    ]
    summary.actions += state.calls(harsher)
    return r.CityStateFull(
        **asdict(summary),
        details=minor.details,
        tribute=state.first_row(bridge.city_state_bully_gold_offers(id=id)),
        improvements=state.rows(minor.improvements),
    )


def league(state: ViewState) -> r.LeagueOverview:
    congress = state.bridge.congress()
    offers = [*congress.votes, *congress.proposals, *congress.repeals]
    return r.LeagueOverview(**asdict(congress.league), actions=state.calls(offers))


def spies(state: ViewState) -> r.SpiesView:
    return r.SpiesView(
        spies=[
            r.SpyRow(**asdict(agent.spy), coup=state.first_row([agent.coup]))
            for agent in state.bridge.agents()
        ]
    )


def _first(entries: list[r.Json]) -> r.Json | None:
    return entries[0] if entries else None
