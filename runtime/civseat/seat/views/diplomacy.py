"""Views of the other players, and of the open questions."""

from msgspec.structs import asdict

from civseat.core.refusal import Refusal
from civseat.seat.views.base import ViewBase
from civseat_generated import records as r
from civseat_generated import refusals as why


class DiplomacyViews(ViewBase):
    def screen_deals(self) -> r.ScreenDealsView:
        return r.ScreenDealsView(deals=self.bridge.deals())

    def screen_intrigue(self) -> r.ScreenIntrigueView:
        return r.ScreenIntrigueView(reports=self.bridge.intrigue())

    def options_spy_cities(self, *, id: int) -> r.OptionsSpyCitiesView:
        return r.OptionsSpyCitiesView(cities=self.rows(self.bridge.spy_move_offers(id=id)))

    def question(self, *, id: int | None = None) -> r.QuestionView:
        asked = [question for question in self.bridge.questions() if id in (None, question.id)]
        if id is not None and not asked:
            raise Refusal(why.unknown_id(kind="question", id=id), arg="id")
        return r.QuestionView(questions=list(map(self._question, asked)))

    def _question(self, asked: r.Asked) -> r.Question:
        matter = asdict(asked)
        answers = list(map(self.call, matter.pop("options")))
        return r.Question(**matter, answers=answers)

    def civ_summary(self, *, id: int) -> r.RivalSummary:
        bridge, rival = self.bridge, self.bridge.rival(id=id)
        offers = [
            *bridge.civ_peace_offers(id=id),
            *bridge.civ_friendship_offers(id=id),
            *bridge.civ_denounce_offers(id=id),
            *rival.statements,
        ]
        return r.RivalSummary(**asdict(rival.profile), actions=self.calls(offers))

    def civ_war(self, *, id: int) -> r.CivWarView:
        bridge, rival = self.bridge, self.bridge.rival(id=id).profile
        if rival.at_war:
            peace = self.calls(bridge.civ_peace_offers(id=id))
            return r.CivWarView(at_war=True, peace_from=rival.peace_from, call=_first(peace))
        enemies = {civ.name for civ in bridge.civs() if civ.at_war}
        return r.CivWarView(
            at_war=False,
            treaty_until=rival.treaty_until,
            betrays_friend=rival.friend,
            breaks=[deal for deal in bridge.deals() if deal.civ == id],
            brings_in=[name for name in rival.pacts + rival.allies if name not in enemies],
            their_friends=rival.friends,
            call=_first(self.calls(bridge.civ_declare_war_offers(id=id))),
        )

    def city_state_summary(self, *, id: int) -> r.CityStateSummary:
        return self._city_state_summary(self.bridge.minor(id=id).banner)

    def _city_state_summary(self, banner: r.CityStateBanner) -> r.CityStateSummary:
        bridge, id = self.bridge, banner.id
        offers = [
            *bridge.city_state_pledge_offers(id=id),
            *bridge.city_state_make_peace_offers(id=id),
        ]
        gifts = self.rows(bridge.city_state_gift_gold_offers(id=id))
        return r.CityStateSummary(**asdict(banner), gifts=gifts, actions=self.calls(offers))

    def city_state_full(self, *, id: int) -> r.CityStateFull:
        bridge, minor = self.bridge, self.bridge.minor(id=id)
        summary = self._city_state_summary(minor.banner)
        harsher = [
            *bridge.city_state_gift_unit_offers(id=id),
            *bridge.city_state_revoke_pledge_offers(id=id),
            *bridge.city_state_bully_unit_offers(id=id),
            *bridge.city_state_declare_war_offers(id=id),
        ]
        summary.actions += self.calls(harsher)
        return r.CityStateFull(
            **asdict(summary),
            details=minor.details,
            tribute=self.first_row(bridge.city_state_bully_gold_offers(id=id)),
            improvements=self.rows(minor.improvements),
        )

    def league(self) -> r.LeagueOverview:
        congress = self.bridge.congress()
        offers = [*congress.votes, *congress.proposals, *congress.repeals]
        return r.LeagueOverview(**asdict(congress.league), actions=self.calls(offers))

    def spies(self) -> r.SpiesView:
        return r.SpiesView(
            spies=[
                r.SpyRow(**asdict(agent.spy), coup=self.first_row([agent.coup]))
                for agent in self.bridge.agents()
            ]
        )


def _first(entries: list[r.Json]) -> r.Json | None:
    return entries[0] if entries else None
