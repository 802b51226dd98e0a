"""Social policies. The engine's last branches, which exclude each other, stand for ideologies."""

from citar.engine import economy, policies, victory

from civseat.bridge import Refusal
from civseat_citar.empire.figures import turns_until
from civseat_citar.viewpoint import Viewpoint, effects, tidy
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

BRANCHES_TO_WIN = 5  # they unlock the Utopia Project


def ideologies(pov: Viewpoint) -> list[str]:
    rules = pov.game.rules
    last = max((rule["era"] for rule in rules.policy_branches.values()), key=rules.era_list.index)
    return [name for name, rule in rules.policy_branches.items() if rule["era"] == last]


def policy_choices(pov: Viewpoint) -> r.PolicyChoices:
    game = pov.game
    return r.PolicyChoices(
        culture=int(pov.me.culture),
        cost=policies.culture_cost(game, pov.pid),
        free=pov.me.free_policies or None,
        unlocked=[
            r.PolicyChoice(
                policy=name,
                branch=None if policies.is_branch(game, name) else policies.branch_of(game, name),
                effects=effects(policies.policy_def(game, name)),
            )
            for name in policies.adoptable_policies(game, pov.pid)
        ],
    )


def screen_culture(pov: Viewpoint) -> r.ScreenCultureView:
    game, me = pov.game, pov.me
    rate = economy.civ_stats(game, pov.pid)["culture"]
    cost = policies.culture_cost(game, pov.pid)
    steps = game.rules.victories["Cultural"]["milestones"]
    ahead = [step for step in steps if not victory.milestone_done(game, pov.pid, step)]
    return r.ScreenCultureView(
        culture=int(me.culture),
        per_turn=tidy(rate),
        next_policy=cost,
        turns=turns_until(me.culture, cost, int(rate)),
        ideology=next((name for name in ideologies(pov) if name in me.policies), None),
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


def culture_race(pov: Viewpoint) -> list[r.CultureStep]:
    game = pov.game
    known = (civ for civ in game.majors() if pov.knows(civ.id) and game.victory_enabled("Cultural"))
    return [
        r.CultureStep(
            civ=civ.name,
            have=policies.completed_branches(game, civ.id),
            need=BRANCHES_TO_WIN,
            of="whole policy branches",
        )
        for civ in known
    ]


def empire_policy_offers(pov: Viewpoint) -> list[r.EmpirePolicyOffer]:
    if not policies.can_adopt_any(pov.game, pov.pid):
        return []
    return [
        r.EmpirePolicyOffer(policy=choice.policy, branch=choice.branch, effects=choice.effects)
        for choice in policy_choices(pov).unlocked
    ]


def empire_policy(pov: Viewpoint, order: r.EmpirePolicy) -> Plan[r.Adopted]:
    return _adoption(pov, order.policy, "policy")


def empire_ideology_offers(pov: Viewpoint) -> list[r.EmpireIdeologyOffer]:
    return [
        r.EmpireIdeologyOffer(ideology=offer.policy, effects=offer.effects)
        for offer in empire_policy_offers(pov)
        if offer.policy in ideologies(pov)
    ]


def empire_ideology(pov: Viewpoint, order: r.EmpireIdeology) -> Plan[r.Adopted]:
    if order.ideology not in (names := ideologies(pov)):
        reason = why.not_allowed(reason=reasons.not_an_ideology(name=order.ideology))
        raise Refusal(reason, arg="ideology", choices=names)
    return _adoption(pov, order.ideology, "ideology")


def _adoption(pov: Viewpoint, name: str, arg: str) -> Plan[r.Adopted]:
    pov.forbid(policies.adoptable(pov.game, pov.pid, name), arg)
    cost, have = policies.culture_cost(pov.game, pov.pid), int(pov.me.culture)
    if have < cost and not pov.me.free_policies:
        raise Refusal(why.cannot_afford(thing=name, cost=cost, currency="culture", have=have))

    def plan() -> r.Adopted:
        done = pov.execute("adopt_policy", policy=name)
        return r.Adopted(
            culture=done["culture_left"],
            next_policy=done["next_cost"],
            free=done["free_policies"] or None,
        )

    return plan
