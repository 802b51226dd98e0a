"""Social policies. The engine's last branches, which exclude each other, stand for ideologies."""

from citar.engine import economy, policies, victory

from civseat.bridge import Refusal
from civseat_citar.empire.figures import turns_until
from civseat_citar.seat import SeatBase, effects, tidy
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class Culture(SeatBase):
    def _ideologies(self) -> list[str]:
        rules = self.game.rules
        last = max(
            (rule["era"] for rule in rules.policy_branches.values()), key=rules.era_list.index
        )
        return [name for name, rule in rules.policy_branches.items() if rule["era"] == last]

    def policy_choices(self) -> r.PolicyChoices:
        game = self.game
        return r.PolicyChoices(
            culture=int(self.me.culture),
            cost=policies.culture_cost(game, self.pid),
            free=self.me.free_policies or None,
            unlocked=[
                r.PolicyChoice(
                    policy=name,
                    branch=None
                    if policies.is_branch(game, name)
                    else policies.branch_of(game, name),
                    effects=effects(policies.policy_def(game, name)),
                )
                for name in policies.adoptable_policies(game, self.pid)
            ],
        )

    def screen_culture(self) -> r.ScreenCultureView:
        game, me = self.game, self.me
        rate = economy.civ_stats(game, self.pid)["culture"]
        cost = policies.culture_cost(game, self.pid)
        steps = game.rules.victories["Cultural"]["milestones"]
        ahead = [step for step in steps if not victory.milestone_done(game, self.pid, step)]
        return r.ScreenCultureView(
            culture=int(me.culture),
            per_turn=tidy(rate),
            next_policy=cost,
            turns=turns_until(me.culture, cost, int(rate)),
            ideology=next((name for name in self._ideologies() if name in me.policies), None),
            branches=[
                r.BranchProgress(
                    branch=name,
                    adopted=[member for member in rule["members"] if member in me.policies],
                    left=[member for member in rule["members"] if member not in me.policies],
                )
                for name, rule in game.rules.policy_branches.items()
                if name in me.policies
            ],
            to_win=effects({"uniques": ahead}) if game.victory_enabled("Cultural") else [],
        )

    def empire_policy_offers(self) -> list[r.EmpirePolicyOffer]:
        if not policies.can_adopt_any(self.game, self.pid):
            return []
        return [
            r.EmpirePolicyOffer(policy=choice.policy, branch=choice.branch, effects=choice.effects)
            for choice in self.policy_choices().unlocked
        ]

    def empire_policy(self, order: r.EmpirePolicy) -> Plan[r.Adopted]:
        return self._adoption(order.policy, "policy")

    def empire_ideology_offers(self) -> list[r.EmpireIdeologyOffer]:
        return [
            r.EmpireIdeologyOffer(ideology=offer.policy, effects=offer.effects)
            for offer in self.empire_policy_offers()
            if offer.policy in self._ideologies()
        ]

    def empire_ideology(self, order: r.EmpireIdeology) -> Plan[r.Adopted]:
        if order.ideology not in (names := self._ideologies()):
            reason = why.not_allowed(reason=f"{order.ideology} is a policy, not an ideology")
            raise Refusal(reason, arg="ideology", choices=names)
        return self._adoption(order.ideology, "ideology")

    def _adoption(self, name: str, arg: str) -> Plan[r.Adopted]:
        self.forbid(policies.adoptable(self.game, self.pid, name), arg)
        cost, have = policies.culture_cost(self.game, self.pid), int(self.me.culture)
        if have < cost and not self.me.free_policies:
            raise Refusal(why.cannot_afford(thing=name, cost=cost, currency="culture", have=have))

        def plan() -> r.Adopted:
            done = self.execute("adopt_policy", policy=name)
            return r.Adopted(
                culture=done["culture_left"],
                next_policy=done["next_cost"],
                free=done["free_policies"] or None,
            )

        return plan
