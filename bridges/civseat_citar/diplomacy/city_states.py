"""The city-states: their screens, gifts, pledges and tribute."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from citar.engine import city_states, unique_types, uniques, units
from citar.engine.state import Player, Unit
from msgspec.structs import asdict

from civseat.bridge import Refusal, legal
from civseat_citar.diplomacy.wars import Wars
from civseat_citar.rows import unit_row
from civseat_citar.seat import effects
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

# The engine takes any sum, and would give five influence for each single coin.
GIFTS = (250, 500, 1000)
STATUSES: dict[str, r.CityStateStatus] = {"Ally": "ally", "Friend": "friend"}
STATUSES |= {"Enemy": "angry", "Unforgivable": "angry"}


@contextmanager
def untouched(minor: Player) -> Iterator[None]:
    """The engine's getters fill defaults into a city-state's flags."""
    flags, minor.flags = minor.flags, deepcopy(minor.flags)
    try:
        yield
    finally:
        minor.flags = flags


class CityStates(Wars):
    def minor(self, *, id: int) -> r.Minor:
        game, minor = self.game, self.met_city_state(id)
        banner = r.CityStateBanner(
            **asdict(self._favor(minor)),
            id=id,
            name=minor.name,
            trait=minor.cs_type or "",
            ally=None if minor.ally is None else self.name_of(minor.ally),
            quests=[self._quest(quest) for quest in minor.quests if quest["assignee"] == self.pid],
        )
        capital = None if minor.capital is None else game.city(minor.capital)
        if capital and self.knows_city(capital):
            banner.x, banner.y = self.xy(capital.idx)
        trait = game.rules.city_state_types[minor.cs_type]
        with untouched(minor):
            rests_at = int(city_states.resting_point(game, id, self.pid))
        details = r.CityStateDetails(
            personality=minor.cs_personality or "",
            rests_at=rests_at,
            friend_at=int(city_states.FRIEND),
            ally_at=int(city_states.ALLY),
            friend_bonus=effects({"uniques": [bonus.text for bonus in trait["_friend"].all]}),
            ally_bonus=effects({"uniques": [bonus.text for bonus in trait["_ally"].all]}),
            protectors=[self.name_of(pid) for pid in minor.protectors if self.knows(pid)],
        )
        return r.Minor(banner=banner, details=details)

    def _favor(self, minor: Player) -> r.Favor:
        status = STATUSES.get(city_states.relationship(self.game, minor.id, self.pid), "neutral")
        return r.Favor(
            influence=int(city_states.influence(self.game, minor.id, self.pid)),
            status="war" if self.game.at_war(self.pid, minor.id) else status,
            pledged=self.pid in minor.protectors,
        )

    def _quest(self, quest: r.Json) -> r.Quest:
        ends = quest["turn"] + quest["duration"]
        row = r.Quest(
            text=self.masked(city_states.quest_text(self.game, quest)),
            influence=int(quest["influence"]),
            turns_left=ends - self.game.turn if quest["duration"] else None,
        )
        if quest["name"] == "Clear Barbarian Camp":
            row.text = quest["name"]
            if self.me.explored[quest["data1"]]:
                row.x, row.y = self.xy(quest["data1"])
        return row

    def _plan_favor(self, minor: Player, action: str, **arguments: object) -> Plan[r.Favor]:
        def plan() -> r.Favor:
            self.execute("city_state_action", player_id=minor.id, action=action, **arguments)
            return self._favor(minor)

        return plan

    def city_state_gift_gold_offers(self, *, id: int) -> list[r.CityStateGiftGoldOffer]:
        minor = self.met_city_state(id)
        gains = {
            n: city_states.influence_from_gold(self.game, minor.id, self.pid, n) for n in GIFTS
        }
        gifts = (r.CityStateGiftGoldOffer(id=id, amount=n, influence=gains[n]) for n in GIFTS)
        return legal(self.city_state_gift_gold, gifts)

    def city_state_gift_gold(self, order: r.CityStateGiftGold) -> Plan[r.Favor]:
        minor, amount, have = self.met_city_state(order.id), order.amount, int(self.me.gold)
        self.require_peace(minor)
        if amount not in GIFTS:
            nearest = sorted(GIFTS, key=lambda gift: abs(gift - amount))
            reason = why.not_on_offer(name="amount", got=amount, nearest=nearest[0])
            raise Refusal(reason, arg="amount", choices=nearest)
        if amount > have:
            short = why.cannot_afford(thing="the gift", cost=amount, currency="gold", have=have)
            raise Refusal(short, arg="amount", choices=[gift for gift in GIFTS if gift <= have])
        return self._plan_favor(minor, "gift_gold", amount=amount)

    def city_state_gift_unit_offers(self, *, id: int) -> list[r.CityStateGiftUnitOffer]:
        mine = self.game.player_units(self.pid)
        gifts = (r.CityStateGiftUnitOffer(id=id, unit=unit.id) for unit in mine)
        return legal(self.city_state_gift_unit, gifts)

    def city_state_gift_unit(self, order: r.CityStateGiftUnit) -> Plan[r.Favor]:
        minor, unit = self.met_city_state(order.id), self.own_unit(order.unit, "unit")
        self.require_peace(minor)
        # The engine gives the unit to the owner of its plot, whichever city-state was named.
        if self.game.s.tiles[unit.idx].owner != minor.id:
            self.forbid(f"the {unit.type} must stand in the land of {minor.name}")
        if not self._welcome_gift(unit):
            self.forbid(f"{minor.name} takes only military units")
        if unit.moves <= 0:
            raise Refusal(why.no_moves(unit=unit.type))
        return self._plan_favor(minor, "gift_unit", unit_id=unit.id)

    def _welcome_gift(self, unit: Unit) -> bool:
        ability = unique_types.GainInfluenceWithUnitGiftToCityState
        return self.game.udef(unit)["_military"] or any(
            uniques.unit_matches(self.game, unit, unique.p(1))
            for unique in units.unit_uniques(self.game, unit, ability, with_civ=True)
        )

    def city_state_pledge_offers(self, *, id: int) -> list[r.CityStatePledgeOffer]:
        return legal(self.city_state_pledge, [r.CityStatePledgeOffer(id=id)])

    def city_state_pledge(self, order: r.CityStatePledge) -> Plan[r.Favor]:
        minor = self.met_city_state(order.id)
        with untouched(minor):
            self.forbid(city_states.can_pledge(self.game, minor.id, self.pid), "id")
        return self._plan_favor(minor, "pledge")

    def city_state_revoke_pledge_offers(self, *, id: int) -> list[r.CityStateRevokePledgeOffer]:
        return legal(self.city_state_revoke_pledge, [r.CityStateRevokePledgeOffer(id=id)])

    def city_state_revoke_pledge(self, order: r.CityStateRevokePledge) -> Plan[r.Favor]:
        minor = self.met_city_state(order.id)
        if self.pid not in minor.protectors:
            self.forbid(f"you have not pledged to protect {minor.name}", "id")
        if turns := minor.flags.get("pairs", {}).get(str(self.pid), {}).get("pledged"):
            self.forbid(f"your pledge binds you for {turns} more turns", "id")
        return self._plan_favor(minor, "withdraw")

    def city_state_bully_gold_offers(self, *, id: int) -> list[r.CityStateBullyGoldOffer]:
        gold = city_states.tribute_gold_amount(self.game)
        return legal(self.city_state_bully_gold, [r.CityStateBullyGoldOffer(id=id, gold=gold)])

    def city_state_bully_gold(self, order: r.CityStateBullyGold) -> Plan[r.Tribute]:
        return self._plan_tribute(self.met_city_state(order.id), worker=False)

    def city_state_bully_unit_offers(self, *, id: int) -> list[r.CityStateBullyUnitOffer]:
        return legal(self.city_state_bully_unit, [r.CityStateBullyUnitOffer(id=id)])

    def city_state_bully_unit(self, order: r.CityStateBullyUnit) -> Plan[r.Tribute]:
        return self._plan_tribute(self.met_city_state(order.id), worker=True)

    def _plan_tribute(self, minor: Player, worker: bool) -> Plan[r.Tribute]:
        self.require_peace(minor)
        if city_states.tribute_willingness(self.game, minor.id, self.pid, worker) <= 0:
            # The engine's own reasons would tell how my army ranks among unmet players.
            self.forbid(f"{minor.name} does not fear you enough; troops near its city help", "id")

        def plan() -> r.Tribute:
            gold, next_id = self.me.gold, self.game.s.next_id
            favor = self._plan_favor(minor, "tribute_worker" if worker else "tribute_gold")()
            unit = self.game.unit(next_id) if worker else None
            return r.Tribute(
                **asdict(favor),
                gold=round(self.me.gold - gold) or None,
                unit=unit_row(self, unit) if unit else None,
            )

        return plan

    def city_state_declare_war_offers(self, *, id: int) -> list[r.CityStateDeclareWarOffer]:
        return legal(self.city_state_declare_war, [r.CityStateDeclareWarOffer(id=id)])

    def city_state_declare_war(self, order: r.CityStateDeclareWar) -> Plan[r.WarDeclared]:
        return self.plan_war(self.met_city_state(order.id))

    def city_state_make_peace_offers(self, *, id: int) -> list[r.CityStateMakePeaceOffer]:
        return legal(self.city_state_make_peace, [r.CityStateMakePeaceOffer(id=id)])

    def city_state_make_peace(self, order: r.CityStateMakePeace) -> Plan[r.Favor]:
        minor = self.met_city_state(order.id)
        self.require_war(minor)
        if minor.ally is not None and self.game.at_war(self.pid, minor.ally):
            self.forbid(f"its ally, {self.name_of(minor.ally)}, is at war with you", "id")
        return self._plan_favor(minor, "make_peace")
