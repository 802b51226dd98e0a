"""Pantheons and religions."""

from citar.engine import economy, religion, units
from citar.engine.state import Unit
from citar.engine.unique_types import MayEnhanceReligion, MayFoundReligion

from civseat.bridge import Refusal
from civseat_citar.empire.beliefs import fill, misfit
from civseat_citar.viewpoint import Viewpoint, effects, tidy
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


def screen_religion(pov: Viewpoint) -> r.ScreenReligionView:
    game, me, enabled = pov.game, pov.me, pov.game.religion_enabled
    prophets = religion.can_generate_prophet(game, pov.pid, ignore_faith=True)
    godless = enabled and not me.religion
    return r.ScreenReligionView(
        faith=int(me.faith),
        per_turn=tidy(economy.civ_stats(game, pov.pid)["faith"]),
        mine=me.religion,
        pantheon_cost=religion.faith_for_pantheon(game, pov.pid) if godless else None,
        prophet_cost=religion.faith_for_next_prophet(game, pov.pid) if prophets else None,
        religions_left=religion.remaining_foundable(game) if enabled else 0,
        # A pantheon stays in the engine's table after it has grown into a religion.
        religions=[
            _world_religion(pov, name)
            for name, entry in game.s.religions.items()
            if game.player(entry["founder"]).religion == name
        ],
        cities=[
            r.CityFaith(
                id=city.id,
                name=city.name,
                majority=religion.majority_religion(game, city),
                followers=followers,
            )
            for city in game.player_cities(pov.pid)
            if enabled and (followers := religion.followers(game, city))
        ],
    )


def _world_religion(pov: Viewpoint, name: str) -> r.WorldReligion:
    game, entry = pov.game, pov.game.s.religions[name]
    met, holy = pov.knows(entry["founder"]), religion.holy_city(game, name)
    major = religion.is_major(game, name)
    return r.WorldReligion(
        religion=name,
        name=entry["display"] if met and entry["display"] != name else None,
        pantheon=not major,
        founder=pov.name_of(entry["founder"]) if met else None,
        holy_city=holy.name if met and holy and pov.knows_city(holy) else None,
        beliefs=religion.all_beliefs(game, name),
        cities=religion.cities_following(game, name) if major else None,
    )


def my_creed(pov: Viewpoint) -> r.Creed:
    assert pov.me.religion
    mine = _world_religion(pov, pov.me.religion)
    return r.Creed(
        religion=mine.religion,
        name=mine.name,
        holy_city=mine.holy_city,
        beliefs=mine.beliefs,
        faith=int(pov.me.faith),
    )


def belief_choices(pov: Viewpoint) -> r.BeliefChoices:
    game = pov.game
    if not game.religion_enabled:
        return r.BeliefChoices(beliefs=[])
    founding = not religion.can_found_religion(game, pov.pid)
    return r.BeliefChoices(
        to_found=_belief_slots(pov, enhancing=False) if founding else {},
        to_enhance={} if _enhancing_barred(pov) else _belief_slots(pov, enhancing=True),
        beliefs=[
            r.BeliefChoice(belief=name, kind=rule["type"].lower(), effects=effects(rule))
            for name in religion.beliefs_available(game, "Any")
            for rule in [game.rules.beliefs[name]]
        ],
    )


def _belief_slots(pov: Viewpoint, *, enhancing: bool) -> dict[str, int]:
    slots = religion.beliefs_to_choose(pov.game, pov.pid, enhancing)
    # The engine counts a missing pantheon only once a founding has begun and set its flag.
    if not pov.me.religion and religion.beliefs_available(pov.game, "Pantheon"):
        slots["Pantheon"] = slots.get("Pantheon", 0) + 1
    return {kind.lower(): count for kind, count in slots.items()}


def _require_beliefs(pov: Viewpoint, beliefs: list[str], *, enhancing: bool) -> None:
    slots, free = _belief_slots(pov, enhancing=enhancing), belief_choices(pov).beliefs
    if reason := misfit(slots, free, beliefs):
        fitting = [c.belief for c in free if c.kind in slots or "any" in slots]
        raise Refusal(why.not_allowed(reason=reason), arg="beliefs", choices=fitting)


def empire_pantheon_offers(pov: Viewpoint) -> list[r.EmpirePantheonOffer]:
    if religion.can_found_pantheon(pov.game, pov.pid):
        return []
    return [
        r.EmpirePantheonOffer(belief=choice.belief, effects=choice.effects)
        for choice in belief_choices(pov).beliefs
        if choice.kind == "pantheon"
    ]


def empire_pantheon(pov: Viewpoint, order: r.EmpirePantheon) -> Plan[r.Creed]:
    game, have = pov.game, int(pov.me.faith)
    if reason := religion.can_found_pantheon(game, pov.pid):
        if pov.me.religion:
            pov.forbid(reasons.pantheon_already())
        if game.religion_enabled and have < (cost := religion.faith_for_pantheon(game, pov.pid)):
            raise Refusal(
                why.cannot_afford(thing="a pantheon", cost=cost, currency="faith", have=have)
            )
        pov.forbid(reason)
    pov.forbid(misfit({"pantheon": 1}, belief_choices(pov).beliefs, [order.belief]), "belief")

    def plan() -> r.Creed:
        pov.execute("found_pantheon", belief=order.belief)
        return my_creed(pov)

    return plan


def _ready_prophet(pov: Viewpoint, ability: str) -> Unit | None:
    """Find a prophet with moves left in a city of mine, which for a founding must not be holy."""
    game = pov.game
    ready = (
        unit
        for city in game.player_cities(pov.pid)
        for unit in game.units_at(city.idx)
        if unit.owner == pov.pid and unit.moves > 0
        if game.udef(unit)["_umap"].get(ability) and units.usable_action(game, unit, ability)
        if ability != MayFoundReligion or not religion.is_holy_city(game, city)
    )
    return next(ready, None)


def _require_prophet(pov: Viewpoint, ability: str) -> Unit:
    if prophet := _ready_prophet(pov, ability):
        return prophet
    where = " that is not a holy city" if ability == MayFoundReligion else ""
    reason = reasons.no_prophet(place=f"a city of yours{where}")
    raise Refusal(why.not_allowed(reason=reason))


def empire_religion_offers(pov: Viewpoint) -> list[r.EmpireReligionOffer]:
    game, prophet = pov.game, _ready_prophet(pov, MayFoundReligion)
    if not prophet or religion.can_found_religion(game, pov.pid):
        return []
    choices, city = belief_choices(pov), game.city_at(prophet.idx)
    assert city
    beliefs = fill(choices.to_found, choices.beliefs)
    return [
        r.EmpireReligionOffer(religion=name, beliefs=beliefs, holy_city=city.name)
        for name in game.rules.religion_names
        if name not in game.s.religions
    ]


def empire_religion(pov: Viewpoint, order: r.EmpireReligion) -> Plan[r.Creed]:
    pov.forbid(religion.can_found_religion(pov.game, pov.pid))
    prophet = _require_prophet(pov, MayFoundReligion)
    if order.religion in pov.game.s.religions:
        pov.forbid(reasons.religion_taken(religion=order.religion), "religion")
    _require_beliefs(pov, order.beliefs, enhancing=False)

    def plan() -> r.Creed:
        # The engine's action takes a religion or a name of one's own, but not both.
        name = " ".join((order.name or "").split()) or None
        religion.found_religion(pov.game, pov.pid, prophet, order.religion, order.beliefs, name)
        pov.game.invalidate()
        return my_creed(pov)

    return plan


def _enhancing_barred(pov: Viewpoint) -> str | None:
    if pov.me.religion_state == "enhanced":
        return reasons.enhanced_already()
    if pov.me.religion_state != "religion":
        return reasons.no_religion(verb="enhance")
    if not all(religion.beliefs_available(pov.game, k) for k in ("Follower", "Enhancer")):
        return "the beliefs that enhance a religion are all taken"
    return None


def empire_enhance_religion_offers(pov: Viewpoint) -> list[r.EmpireEnhanceReligionOffer]:
    mine = pov.me.religion
    if not mine or _enhancing_barred(pov) or not _ready_prophet(pov, MayEnhanceReligion):
        return []
    choices = belief_choices(pov)
    return [
        r.EmpireEnhanceReligionOffer(
            beliefs=fill(choices.to_enhance, choices.beliefs, [choice.belief]),
            religion=mine,
        )
        for choice in choices.beliefs
        if choice.kind == "enhancer"
    ]


def empire_enhance_religion(pov: Viewpoint, order: r.EmpireEnhanceReligion) -> Plan[r.Creed]:
    pov.forbid(_enhancing_barred(pov))
    prophet = _require_prophet(pov, MayEnhanceReligion)
    _require_beliefs(pov, order.beliefs, enhancing=True)

    def plan() -> r.Creed:
        pov.execute(
            "unit_action", unit_id=prophet.id, action="enhance_religion", beliefs=order.beliefs
        )
        return my_creed(pov)

    return plan
