"""The seat's civilization: its figures, research and policies."""

from citar.engine import economy, policies, research, tiles, victory

from civseat.core.refusal import Refusal
from civseat.games.citar.seat import SeatBase, effects, yields
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

EMPIRE_YIELDS = ("gold", "science", "culture", "faith")


class Empire(SeatBase):
    def standing(self) -> r.Standing:
        stats = economy.civ_stats(self.game, self.pid)
        return r.Standing(
            gold=int(self.me.gold),
            happiness=int(economy.happiness(self.game, self.pid)["total"]),
            yields=yields({name: stats[name] for name in EMPIRE_YIELDS}),
        )

    def empire(self) -> r.EmpireView:
        game, me, standing = self.game, self.me, self.standing()
        return r.EmpireView(
            id=self.pid,
            name=me.name,
            leader=me.leader,
            era=game.rules.era_list[research.player_era(game, self.pid)].removesuffix(" era"),
            score=victory.score(game, self.pid)["total"],
            gold=standing.gold,
            culture=int(me.culture),
            next_policy=policies.culture_cost(game, self.pid),
            faith=int(me.faith),
            happiness=standing.happiness,
            golden_age=me.golden_age_turns or None,
            yields=standing.yields,
            research=self._research(),
            policies=list(me.policies),
            resources={
                name: amount
                for name, amount in economy.resource_supply(game, self.pid).items()
                if amount and game.rules.resources[name]["resourceType"] != "Bonus"
                if tiles.resource_visible(game, self.pid, name)
            },
        )

    def _research(self) -> r.Research:
        queue = self.me.research_queue
        turns = research.turns_left(self.game, self.pid)
        return r.Research(tech=queue[0] if queue else None, turns=turns, then=queue[1:])

    def empire_research_offers(self) -> list[r.EmpireResearchOffer]:
        game = self.game
        return [
            r.EmpireResearchOffer(
                tech=tech,
                cost=research.tech_cost(game, self.pid, tech),
                turns=research.turns_left(game, self.pid, tech),
                unlocks=[name for names in game.rules.unlocks[tech].values() for name in names],
            )
            for tech in research.available_techs(game, self.pid)
        ]

    def empire_research(self, order: r.EmpireResearch) -> Plan[r.Research]:
        if not research.path_to(self.game, self.pid, order.tech):
            known = self.game.has_tech(self.pid, order.tech)
            self.forbid(
                f"{order.tech} {'is known already' if known else 'is out of reach'}", "tech"
            )

        def plan() -> r.Research:
            self.execute("set_research", tech=order.tech)
            return self._research()

        return plan

    def empire_policy_offers(self) -> list[r.EmpirePolicyOffer]:
        if not policies.can_adopt_any(self.game, self.pid):
            return []
        return [
            r.EmpirePolicyOffer(policy=name, effects=effects(policies.policy_def(self.game, name)))
            for name in policies.adoptable_policies(self.game, self.pid)
        ]

    def empire_policy(self, order: r.EmpirePolicy) -> Plan[r.EmpirePolicyDone]:
        self.forbid(policies.adoptable(self.game, self.pid, order.policy), "policy")
        cost, have = policies.culture_cost(self.game, self.pid), int(self.me.culture)
        if have < cost and not self.me.free_policies:
            raise Refusal(
                why.cannot_afford(thing=order.policy, cost=cost, currency="culture", have=have)
            )

        def plan() -> r.EmpirePolicyDone:
            done = self.execute("adopt_policy", policy=order.policy)
            return r.EmpirePolicyDone(culture=done["culture_left"], next_policy=done["next_cost"])

        return plan
