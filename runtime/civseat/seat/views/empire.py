"""Views of the seat's civilization."""

from collections import Counter
from statistics import mean

from msgspec.structs import asdict

from civseat.seat.views.state import ViewState
from civseat_generated import records as r

MEASURES = [name for name in r.DemographicFigures.__struct_fields__ if name not in ("civ", "mine")]


def demographic(measure: str, civs: list[r.DemographicFigures]) -> r.Demographic | None:
    figures = [(getattr(entry, measure), entry) for entry in civs]
    values = [value for value, _ in figures]
    mine = next((value for value, entry in figures if entry.mine), None)
    if mine is None or None in values:
        return None

    def holder(figure: float) -> str | None:
        """Name the holder of a figure. A tie goes to me, then to a met player, to leak nothing."""
        tied = [entry for value, entry in figures if value == figure]
        return min(tied, key=lambda entry: (not entry.mine, entry.civ is None)).civ

    return r.Demographic(
        measure=measure,
        value=mine,
        rank=1 + sum(value > mine for value in values),
        best=max(values),
        best_civ=holder(max(values)),
        average=round(mean(values), 1),
        worst=min(values),
        worst_civ=holder(min(values)),
    )


def empire_demographics(state: ViewState) -> r.EmpireDemographicsView:
    civs = state.bridge.demographic_figures()
    lines = (demographic(measure, civs) for measure in MEASURES)
    return r.EmpireDemographicsView(civs=len(civs), measures=list(filter(None, lines)))


def screen_wonders(state: ViewState) -> r.ScreenWondersView:
    wonders = sorted(state.bridge.built_wonders(), key=lambda built: built.wonder)
    owners = Counter(built.owner for built in wonders if built.owner)
    return r.ScreenWondersView(owners=dict(owners.most_common()), wonders=wonders)


def options_research(state: ViewState) -> r.OptionsResearchView:
    return r.OptionsResearchView(techs=state.rows(state.bridge.empire_research_offers()))


def options_policies(state: ViewState) -> r.OptionsPoliciesView:
    choices = state.bridge.policy_choices()
    policies = state.rows(state.bridge.empire_policy_offers())
    return r.OptionsPoliciesView(
        culture=choices.culture,
        cost=choices.cost,
        free=choices.free,
        policies=policies,
        ideologies=state.rows(state.bridge.empire_ideology_offers()),
        later=[] if policies else choices.unlocked,
    )


def options_beliefs(state: ViewState, *, kind: r.BeliefKind | None = None) -> r.OptionsBeliefsView:
    bridge = state.bridge
    choices, foundings = bridge.belief_choices(), bridge.empire_religion_offers()
    singles: list[r.EmpirePantheonOffer | r.EmpireReformationOffer] = [
        *bridge.empire_pantheon_offers(),
        *bridge.empire_reformation_offers(),
    ]
    calls = {call["args"]["belief"]: call for call in state.calls(singles)}
    return r.OptionsBeliefsView(
        to_found=choices.to_found,
        to_enhance=choices.to_enhance,
        religions=[offer.religion for offer in foundings],
        actions=state.calls([*foundings[:1], *bridge.empire_enhance_religion_offers()[:1]]),
        beliefs=[
            r.BeliefRow(**asdict(choice), call=calls.get(choice.belief))
            for choice in choices.beliefs
            if kind in (None, "any", choice.kind)
        ],
    )


def options_trade_routes(state: ViewState, *, id: int) -> r.OptionsTradeRoutesView:
    return r.OptionsTradeRoutesView(routes=state.rows(state.bridge.unit_trade_route_offers(id=id)))
