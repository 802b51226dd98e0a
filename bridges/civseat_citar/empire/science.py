"""Research and the technology tree."""

from citar.engine import research

from civseat_citar.seat import SeatBase
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def era_name(era: str) -> str:
    return era.removesuffix(" era")


class Science(SeatBase):
    def current_research(self) -> r.Research:
        queue = self.me.research_queue
        turns = research.turns_left(self.game, self.pid)
        return r.Research(tech=queue[0] if queue else None, turns=turns, then=queue[1:])

    def _unlocked_by(self, tech: str) -> list[str]:
        """What it gives my civilization: no rival's uniques, and nothing that mine replace."""
        rules, nation = self.game.rules, self.me.nation
        replaced = rules.unique_units.get(nation, {}) | rules.unique_buildings.get(nation, {})
        return [
            name
            for names in rules.unlocks[tech].values()
            for name in names
            for rule in [rules.units.get(name) or rules.buildings.get(name)]
            if name not in replaced
            if (rule or rules.improvements.get(name, {})).get("uniqueTo") in (None, nation)
        ]

    def screen_tech_tree(self, *, detail: r.Detail | None = None) -> r.ScreenTechTreeView:
        game, known = self.game, set(self.me.techs)
        ready = set(research.available_techs(game, self.pid))
        return r.ScreenTechTreeView(
            research=self.current_research(),
            known=[tech for tech in game.rules.tech_order if tech in known],
            techs=[
                r.TreeTech(
                    tech=tech,
                    era=era_name(rule["era"]),
                    cost=research.tech_cost(game, self.pid, tech),
                    progress=int(self.me.research_progress.get(tech, 0)) or None,
                    turns=research.turns_left(game, self.pid, tech) if tech in ready else None,
                    needs=[earlier for earlier in rule["prerequisites"] if earlier not in known],
                    unlocks=self._unlocked_by(tech) if detail == "full" else [],
                )
                for tech in game.rules.tech_order
                if tech in ready or tech not in known
                for rule in [game.rules.techs[tech]]
            ],
        )

    def empire_research_offers(self) -> list[r.EmpireResearchOffer]:
        return [
            r.EmpireResearchOffer(
                tech=tech,
                cost=research.tech_cost(self.game, self.pid, tech),
                turns=research.turns_left(self.game, self.pid, tech),
                unlocks=self._unlocked_by(tech),
            )
            for tech in research.available_techs(self.game, self.pid)
        ]

    def empire_research(self, order: r.EmpireResearch) -> Plan[r.Research]:
        if not research.path_to(self.game, self.pid, order.tech):
            known = self.game.has_tech(self.pid, order.tech)
            self.forbid(
                f"{order.tech} {'is known already' if known else 'is out of reach'}", "tech"
            )

        def plan() -> r.Research:
            self.execute("set_research", tech=order.tech)
            return self.current_research()

        return plan
