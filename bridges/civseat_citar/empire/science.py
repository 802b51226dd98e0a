"""Research and the technology tree."""

from citar.engine import research

from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def era_name(era: str) -> str:
    return era.removesuffix(" era")


def current_research(pov: Viewpoint) -> r.Research:
    queue = pov.me.research_queue
    turns = research.turns_left(pov.game, pov.pid)
    return r.Research(tech=queue[0] if queue else None, turns=turns, then=queue[1:])


def _unlocked_by(pov: Viewpoint, tech: str) -> list[str]:
    """List what a technology unlocks for me, with my unique items in place of the usual ones."""
    rules, nation = pov.game.rules, pov.me.nation
    replaced = rules.unique_units.get(nation, {}) | rules.unique_buildings.get(nation, {})
    return [
        name
        for names in rules.unlocks[tech].values()
        for name in names
        for rule in [rules.units.get(name) or rules.buildings.get(name)]
        if name not in replaced
        if (rule or rules.improvements.get(name, {})).get("uniqueTo") in (None, nation)
    ]


def screen_tech_tree(pov: Viewpoint, *, detail: r.Detail | None = None) -> r.ScreenTechTreeView:
    game, known = pov.game, set(pov.me.techs)
    ready = set(research.available_techs(game, pov.pid))
    return r.ScreenTechTreeView(
        research=current_research(pov),
        known=[tech for tech in game.rules.tech_order if tech in known],
        techs=[
            r.TreeTech(
                tech=tech,
                era=era_name(rule["era"]),
                cost=research.tech_cost(game, pov.pid, tech),
                progress=int(pov.me.research_progress.get(tech, 0)) or None,
                turns=research.turns_left(game, pov.pid, tech) if tech in ready else None,
                needs=[earlier for earlier in rule["prerequisites"] if earlier not in known],
                unlocks=_unlocked_by(pov, tech) if detail == "full" else [],
            )
            for tech in game.rules.tech_order
            if tech in ready or tech not in known
            for rule in [game.rules.techs[tech]]
        ],
    )


def empire_research_offers(pov: Viewpoint) -> list[r.EmpireResearchOffer]:
    return [
        r.EmpireResearchOffer(
            tech=tech,
            cost=research.tech_cost(pov.game, pov.pid, tech),
            turns=research.turns_left(pov.game, pov.pid, tech),
            unlocks=_unlocked_by(pov, tech),
        )
        for tech in research.available_techs(pov.game, pov.pid)
    ]


def empire_research(pov: Viewpoint, order: r.EmpireResearch) -> Plan[r.Research]:
    if not research.path_to(pov.game, pov.pid, order.tech):
        known = pov.game.has_tech(pov.pid, order.tech)
        reason = reasons.tech_known if known else reasons.tech_out_of_reach
        pov.forbid(reason(tech=order.tech), "tech")

    def plan() -> r.Research:
        pov.execute("set_research", tech=order.tech)
        return current_research(pov)

    return plan
