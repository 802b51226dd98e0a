"""Views of the seat's civilization."""

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r


class EmpireViews(ViewBase):
    def options_research(self) -> r.OptionsResearchView:
        return r.OptionsResearchView(techs=self.rows(self.bridge.empire_research_offers()))

    def options_policies(self) -> r.OptionsPoliciesView:
        empire, policies = self.bridge.empire(), self.rows(self.bridge.empire_policy_offers())
        return r.OptionsPoliciesView(
            culture=empire.culture, cost=empire.next_policy, policies=policies
        )
