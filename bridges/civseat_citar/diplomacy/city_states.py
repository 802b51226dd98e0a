"""The city-states: their screens, gifts, pledges and tribute."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial

from citar.engine import city_states, unique_types, uniques, units
from citar.engine.state import Player, Unit
from msgspec.structs import asdict

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.base import met_city_state
from civseat_citar.diplomacy.wars import plan_war, require_peace, require_war
from civseat_citar.rows import unit_row
from civseat_citar.viewpoint import Viewpoint, effects
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

# The engine takes any sum, and would give five influence for each single coin.
GIFTS = (250, 500, 1000)
STATUSES: dict[str, r.CityStateStatus] = {"Ally": "ally", "Friend": "friend"}
STATUSES |= {"Enemy": "angry", "Unforgivable": "angry"}


@contextmanager
def untouched(minor: Player) -> Iterator[None]:
    """Restore a city-state's flags afterwards: the engine's getters write defaults to them."""
    flags, minor.flags = minor.flags, deepcopy(minor.flags)
    try:
        yield
    finally:
        minor.flags = flags


def minor(pov: Viewpoint, *, id: int) -> r.Minor:
    game, minor = pov.game, met_city_state(pov, id)
    banner = r.CityStateBanner(
        **asdict(_favor(pov, minor)),
        id=id,
        name=minor.name,
        trait=minor.cs_type or "",
        for_250_gold=city_states.influence_from_gold(game, id, pov.pid, 250),
        ally=None if minor.ally is None else pov.name_of(minor.ally),
        quests=[_quest(pov, quest) for quest in minor.quests if quest["assignee"] == pov.pid],
    )
    capital = None if minor.capital is None else game.city(minor.capital)
    if capital and pov.knows_city(capital):
        banner.x, banner.y = pov.xy(capital.idx)
    trait = game.rules.city_state_types[minor.cs_type]
    with untouched(minor):
        rests_at = int(city_states.resting_point(game, id, pov.pid))
    details = r.CityStateDetails(
        personality=minor.cs_personality or "",
        rests_at=rests_at,
        friend_at=int(city_states.FRIEND),
        ally_at=int(city_states.ALLY),
        friend_bonus=effects({"uniques": [bonus.text for bonus in trait["_friend"].all]}),
        ally_bonus=effects({"uniques": [bonus.text for bonus in trait["_ally"].all]}),
        protectors=[pov.name_of(pid) for pid in minor.protectors if pov.knows(pid)],
    )
    return r.Minor(banner=banner, details=details)


def _favor(pov: Viewpoint, minor: Player) -> r.Favor:
    status = STATUSES.get(city_states.relationship(pov.game, minor.id, pov.pid), "neutral")
    return r.Favor(
        influence=int(city_states.influence(pov.game, minor.id, pov.pid)),
        status="war" if pov.game.at_war(pov.pid, minor.id) else status,
        pledged=pov.pid in minor.protectors,
    )


def _quest(pov: Viewpoint, quest: r.Json) -> r.Quest:
    ends = quest["turn"] + quest["duration"]
    row = r.Quest(
        text=pov.masked(city_states.quest_text(pov.game, quest)),
        influence=int(quest["influence"]),
        turns_left=ends - pov.game.turn if quest["duration"] else None,
    )
    if quest["name"] == "Clear Barbarian Camp":
        row.text = quest["name"]
        if pov.me.explored[quest["data1"]]:
            row.x, row.y = pov.xy(quest["data1"])
    return row


def _plan_favor(pov: Viewpoint, minor: Player, action: str, **arguments: object) -> Plan[r.Favor]:
    def plan() -> r.Favor:
        pov.execute("city_state_action", player_id=minor.id, action=action, **arguments)
        return _favor(pov, minor)

    return plan


def city_state_gift_gold_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateGiftGoldOffer]:
    minor = met_city_state(pov, id)
    gains = {n: city_states.influence_from_gold(pov.game, minor.id, pov.pid, n) for n in GIFTS}
    gifts = (r.CityStateGiftGoldOffer(id=id, amount=n, influence=gains[n]) for n in GIFTS)
    return legal(partial(city_state_gift_gold, pov), gifts)


def city_state_gift_gold(pov: Viewpoint, order: r.CityStateGiftGold) -> Plan[r.Favor]:
    minor, amount, have = met_city_state(pov, order.id), order.amount, int(pov.me.gold)
    require_peace(pov, minor)
    if amount not in GIFTS:
        nearest = sorted(GIFTS, key=lambda gift: abs(gift - amount))
        reason = why.not_on_offer(name="amount", got=amount, nearest=nearest[0])
        raise Refusal(reason, arg="amount", choices=nearest)
    if amount > have:
        short = why.cannot_afford(thing="the gift", cost=amount, currency="gold", have=have)
        raise Refusal(short, arg="amount", choices=[gift for gift in GIFTS if gift <= have])
    return _plan_favor(pov, minor, "gift_gold", amount=amount)


def city_state_gift_unit_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateGiftUnitOffer]:
    mine = pov.game.player_units(pov.pid)
    gifts = (r.CityStateGiftUnitOffer(id=id, unit=unit.id) for unit in mine)
    return legal(partial(city_state_gift_unit, pov), gifts)


def city_state_gift_unit(pov: Viewpoint, order: r.CityStateGiftUnit) -> Plan[r.Favor]:
    minor, unit = met_city_state(pov, order.id), pov.own_unit(order.unit, "unit")
    require_peace(pov, minor)
    # The engine gives the unit to the owner of its plot, whichever city-state was named.
    if pov.game.s.tiles[unit.idx].owner != minor.id:
        pov.forbid(f"the {unit.type} must stand in the land of {minor.name}")
    if not _welcome_gift(pov, unit):
        pov.forbid(f"{minor.name} takes only military units")
    if unit.moves <= 0:
        raise Refusal(why.no_moves(unit=unit.type))
    return _plan_favor(pov, minor, "gift_unit", unit_id=unit.id)


def _welcome_gift(pov: Viewpoint, unit: Unit) -> bool:
    ability = unique_types.GainInfluenceWithUnitGiftToCityState
    return pov.game.udef(unit)["_military"] or any(
        uniques.unit_matches(pov.game, unit, unique.p(1))
        for unique in units.unit_uniques(pov.game, unit, ability, with_civ=True)
    )


def city_state_pledge_offers(pov: Viewpoint, *, id: int) -> list[r.CityStatePledgeOffer]:
    return legal(partial(city_state_pledge, pov), [r.CityStatePledgeOffer(id=id)])


def city_state_pledge(pov: Viewpoint, order: r.CityStatePledge) -> Plan[r.Favor]:
    minor = met_city_state(pov, order.id)
    require_peace(pov, minor)
    if pov.pid in minor.protectors:
        pov.forbid(reasons.pledged_already(name=minor.name), "id")
    with untouched(minor):
        pov.forbid(city_states.can_pledge(pov.game, minor.id, pov.pid), "id")
    return _plan_favor(pov, minor, "pledge")


def city_state_revoke_pledge_offers(
    pov: Viewpoint, *, id: int
) -> list[r.CityStateRevokePledgeOffer]:
    return legal(partial(city_state_revoke_pledge, pov), [r.CityStateRevokePledgeOffer(id=id)])


def city_state_revoke_pledge(pov: Viewpoint, order: r.CityStateRevokePledge) -> Plan[r.Favor]:
    minor = met_city_state(pov, order.id)
    if pov.pid not in minor.protectors:
        pov.forbid(reasons.not_pledged(name=minor.name), "id")
    if turns := minor.flags.get("pairs", {}).get(str(pov.pid), {}).get("pledged"):
        pov.forbid(reasons.pledge_binds(turns=turns), "id")
    return _plan_favor(pov, minor, "withdraw")


def city_state_bully_gold_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateBullyGoldOffer]:
    gold = city_states.tribute_gold_amount(pov.game)
    return legal(partial(city_state_bully_gold, pov), [r.CityStateBullyGoldOffer(id=id, gold=gold)])


def city_state_bully_gold(pov: Viewpoint, order: r.CityStateBullyGold) -> Plan[r.Tribute]:
    return _plan_tribute(pov, met_city_state(pov, order.id), worker=False)


def city_state_bully_unit_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateBullyUnitOffer]:
    return legal(partial(city_state_bully_unit, pov), [r.CityStateBullyUnitOffer(id=id)])


def city_state_bully_unit(pov: Viewpoint, order: r.CityStateBullyUnit) -> Plan[r.Tribute]:
    return _plan_tribute(pov, met_city_state(pov, order.id), worker=True)


def _plan_tribute(pov: Viewpoint, minor: Player, worker: bool) -> Plan[r.Tribute]:
    require_peace(pov, minor)
    if city_states.tribute_willingness(pov.game, minor.id, pov.pid, worker) <= 0:
        # The engine's own reasons would tell how my army ranks among unmet players.
        pov.forbid(reasons.unafraid(name=minor.name), "id")

    def plan() -> r.Tribute:
        gold, ids = pov.me.gold, pov.unit_ids()
        favor = _plan_favor(pov, minor, "tribute_worker" if worker else "tribute_gold")()
        unit = pov.new_unit(ids)
        return r.Tribute(
            **asdict(favor),
            gold=round(pov.me.gold - gold) or None,
            unit=unit_row(pov, unit) if unit else None,
        )

    return plan


def city_state_declare_war_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateDeclareWarOffer]:
    return legal(partial(city_state_declare_war, pov), [r.CityStateDeclareWarOffer(id=id)])


def city_state_declare_war(pov: Viewpoint, order: r.CityStateDeclareWar) -> Plan[r.WarDeclared]:
    return plan_war(pov, met_city_state(pov, order.id))


def city_state_make_peace_offers(pov: Viewpoint, *, id: int) -> list[r.CityStateMakePeaceOffer]:
    return legal(partial(city_state_make_peace, pov), [r.CityStateMakePeaceOffer(id=id)])


def city_state_make_peace(pov: Viewpoint, order: r.CityStateMakePeace) -> Plan[r.Favor]:
    minor = met_city_state(pov, order.id)
    require_war(pov, minor)
    if minor.ally is not None and pov.game.at_war(pov.pid, minor.ally):
        pov.forbid(reasons.ally_at_war(name=pov.name_of(minor.ally)), "id")
    return _plan_favor(pov, minor, "make_peace")
