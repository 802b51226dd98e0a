"""Pantheons and religions."""

from citar.engine import economy, religion, units
from citar.engine.state import Unit
from citar.engine.unique_types import MayEnhanceReligion, MayFoundReligion

from civseat.bridge import Refusal
from civseat_citar.empire.beliefs import fill, misfit
from civseat_citar.seat import SeatBase, effects, tidy
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class Faith(SeatBase):
    def screen_religion(self) -> r.ScreenReligionView:
        game, me, enabled = self.game, self.me, self.game.religion_enabled
        prophets = religion.can_generate_prophet(game, self.pid, ignore_faith=True)
        godless = enabled and not me.religion
        return r.ScreenReligionView(
            faith=int(me.faith),
            per_turn=tidy(economy.civ_stats(game, self.pid)["faith"]),
            mine=me.religion,
            pantheon_cost=religion.faith_for_pantheon(game, self.pid) if godless else None,
            prophet_cost=religion.faith_for_next_prophet(game, self.pid) if prophets else None,
            religions_left=religion.remaining_foundable(game) if enabled else 0,
            # A pantheon stays in the engine's table after it has grown into a religion.
            religions=[
                self._world_religion(name)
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
                for city in game.player_cities(self.pid)
                if enabled and (followers := religion.followers(game, city))
            ],
        )

    def _world_religion(self, name: str) -> r.WorldReligion:
        game, entry = self.game, self.game.s.religions[name]
        met, holy = self.knows(entry["founder"]), religion.holy_city(game, name)
        major = religion.is_major(game, name)
        return r.WorldReligion(
            religion=name,
            name=entry["display"] if entry["display"] != name else None,
            pantheon=not major,
            founder=self.name_of(entry["founder"]) if met else None,
            holy_city=holy.name if met and holy and self.knows_city(holy) else None,
            beliefs=religion.all_beliefs(game, name),
            cities=religion.cities_following(game, name) if major else None,
        )

    def _creed(self) -> r.Creed:
        assert self.me.religion
        mine = self._world_religion(self.me.religion)
        return r.Creed(
            religion=mine.religion,
            name=mine.name,
            holy_city=mine.holy_city,
            beliefs=mine.beliefs,
            faith=int(self.me.faith),
        )

    def belief_choices(self) -> r.BeliefChoices:
        game = self.game
        if not game.religion_enabled:
            return r.BeliefChoices(beliefs=[])
        founding = not religion.can_found_religion(game, self.pid)
        return r.BeliefChoices(
            to_found=self._belief_slots(enhancing=False) if founding else {},
            to_enhance={} if self._enhancing_barred() else self._belief_slots(enhancing=True),
            beliefs=[
                r.BeliefChoice(belief=name, kind=rule["type"].lower(), effects=effects(rule))
                for name in religion.beliefs_available(game, "Any")
                for rule in [game.rules.beliefs[name]]
            ],
        )

    def _belief_slots(self, *, enhancing: bool) -> dict[str, int]:
        slots = religion.beliefs_to_choose(self.game, self.pid, enhancing)
        # The engine counts a missing pantheon only once a founding has begun and set its flag.
        if not self.me.religion and religion.beliefs_available(self.game, "Pantheon"):
            slots["Pantheon"] = slots.get("Pantheon", 0) + 1
        return {kind.lower(): count for kind, count in slots.items()}

    def _require_beliefs(self, beliefs: list[str], *, enhancing: bool) -> None:
        slots, free = self._belief_slots(enhancing=enhancing), self.belief_choices().beliefs
        if reason := misfit(slots, free, beliefs):
            fitting = [c.belief for c in free if c.kind in slots or "any" in slots]
            fix = {"beliefs": fill(slots, free, beliefs)}
            raise Refusal(why.not_allowed(reason=reason), arg="beliefs", choices=fitting, fix=fix)

    def empire_pantheon_offers(self) -> list[r.EmpirePantheonOffer]:
        if religion.can_found_pantheon(self.game, self.pid):
            return []
        return [
            r.EmpirePantheonOffer(belief=choice.belief, effects=choice.effects)
            for choice in self.belief_choices().beliefs
            if choice.kind == "pantheon"
        ]

    def empire_pantheon(self, order: r.EmpirePantheon) -> Plan[r.Creed]:
        game, have = self.game, int(self.me.faith)
        if reason := religion.can_found_pantheon(game, self.pid):
            if self.me.religion:
                self.forbid(f"you have founded {self.me.religion} already")
            if game.religion_enabled and have < (
                cost := religion.faith_for_pantheon(game, self.pid)
            ):
                raise Refusal(
                    why.cannot_afford(thing="a pantheon", cost=cost, currency="faith", have=have)
                )
            self.forbid(reason)
        self.forbid(
            misfit({"pantheon": 1}, self.belief_choices().beliefs, [order.belief]), "belief"
        )

        def plan() -> r.Creed:
            self.execute("found_pantheon", belief=order.belief)
            return self._creed()

        return plan

    def _ready_prophet(self, ability: str) -> Unit | None:
        """A prophet with moves left in a city of mine; for a founding, one not holy already."""
        game = self.game
        ready = (
            unit
            for city in game.player_cities(self.pid)
            for unit in game.units_at(city.idx)
            if unit.owner == self.pid and unit.moves > 0
            if game.udef(unit)["_umap"].get(ability) and units.usable_action(game, unit, ability)
            if ability != MayFoundReligion or not religion.is_holy_city(game, city)
        )
        return next(ready, None)

    def _require_prophet(self, ability: str) -> Unit:
        if prophet := self._ready_prophet(ability):
            return prophet
        where = " that is not a holy city" if ability == MayFoundReligion else ""
        reason = f"this takes an unused Great Prophet with moves left, in a city of yours{where}"
        raise Refusal(why.not_allowed(reason=reason))

    def empire_religion_offers(self) -> list[r.EmpireReligionOffer]:
        game, prophet = self.game, self._ready_prophet(MayFoundReligion)
        if not prophet or religion.can_found_religion(game, self.pid):
            return []
        choices, city = self.belief_choices(), game.city_at(prophet.idx)
        assert city
        beliefs = fill(choices.to_found, choices.beliefs)
        return [
            r.EmpireReligionOffer(religion=name, beliefs=beliefs, holy_city=city.name)
            for name in game.rules.religion_names
            if name not in game.s.religions
        ]

    def empire_religion(self, order: r.EmpireReligion) -> Plan[r.Creed]:
        self.forbid(religion.can_found_religion(self.game, self.pid))
        prophet = self._require_prophet(MayFoundReligion)
        if order.religion in self.game.s.religions:
            self.forbid(f"{order.religion} has been founded already", "religion")
        self._require_beliefs(order.beliefs, enhancing=False)

        def plan() -> r.Creed:
            # The engine's action takes a religion or a name of one's own, but not both.
            name = " ".join((order.name or "").split()) or None
            religion.found_religion(
                self.game, self.pid, prophet, order.religion, order.beliefs, name
            )
            self.game.invalidate()
            return self._creed()

        return plan

    def _enhancing_barred(self) -> str | None:
        if self.me.religion_state == "enhanced":
            return f"{self.me.religion} is enhanced already"
        if self.me.religion_state != "religion":
            return "you have founded no religion to enhance"
        if not all(religion.beliefs_available(self.game, k) for k in ("Follower", "Enhancer")):
            return "the beliefs that enhance a religion are all taken"
        return None

    def empire_enhance_religion_offers(self) -> list[r.EmpireEnhanceReligionOffer]:
        mine = self.me.religion
        if not mine or self._enhancing_barred() or not self._ready_prophet(MayEnhanceReligion):
            return []
        choices = self.belief_choices()
        return [
            r.EmpireEnhanceReligionOffer(
                beliefs=fill(choices.to_enhance, choices.beliefs, [choice.belief]),
                religion=mine,
            )
            for choice in choices.beliefs
            if choice.kind == "enhancer"
        ]

    def empire_enhance_religion(self, order: r.EmpireEnhanceReligion) -> Plan[r.Creed]:
        self.forbid(self._enhancing_barred())
        prophet = self._require_prophet(MayEnhanceReligion)
        self._require_beliefs(order.beliefs, enhancing=True)

        def plan() -> r.Creed:
            self.execute(
                "unit_action", unit_id=prophet.id, action="enhance_religion", beliefs=order.beliefs
            )
            return self._creed()

        return plan
