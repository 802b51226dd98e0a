"""The views that list legal orders."""

from msgspec.structs import asdict

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r


class OptionViews(ViewBase):
    def unit_actions(self, *, id: int) -> r.UnitActions:
        options = self.bridge.unit_options(id=id)
        return r.UnitActions(
            **asdict(options.unit),
            actions=self.calls([*options.missions, *options.promotions]),
            reach=self.rows(self.bridge.unit_move_offers(id=id)),
        )

    def city_production(self, *, id: int) -> r.CityProductionView:
        return r.CityProductionView(
            produce=self.rows(self.bridge.city_produce_offers(id=id)),
            purchase=self.rows(self.bridge.city_purchase_offers(id=id)),
        )

    def options_research(self) -> r.OptionsResearchView:
        return r.OptionsResearchView(techs=self.rows(self.bridge.empire_research_offers()))

    def options_policies(self) -> r.OptionsPoliciesView:
        empire, policies = self.bridge.empire(), self.rows(self.bridge.empire_policy_offers())
        return r.OptionsPoliciesView(
            culture=empire.culture, cost=empire.next_policy, policies=policies
        )
