"""Carries out a scenario's steps on a game that the engine has just made."""

from collections.abc import Iterator
from contextlib import contextmanager

from citar.engine import (
    barbarians,
    cities,
    conquest,
    diplomacy,
    espionage,
    movement,
    religion,
    scenario,
    tiles,
    victory,
    visibility,
)
from citar.engine.game import ActionError, Game

from civseat.bridge import SetupError
from civseat_citar.scenarios import format
from civseat_citar.scenarios.loading import Scenario
from civseat_citar.scenarios.places import Places
from civseat_citar.workarounds import NO_PEACE
from civseat_generated.records import Json

PURSES = {"gold", "faith", "culture", "golden_age_turns", "free_policies", "free_techs"}
# A spy's work once it has settled in, by the kind of player whose city it is in.
SPY_TASKS = {"city_state": espionage.RIGGING, "major": espionage.STEALING}


def stage(game: Game, staged: Scenario) -> None:
    """Raises SetupError, with FILE:LINE, for a step that this game does not allow."""
    places = Places(game)
    for step in staged.steps:
        with _blaming(step):
            for pid in places.players(step.player):
                _Stage(game, places, pid).apply(step)
    game.clear_static()
    game.invalidate()
    visibility.refresh(game, force=True)


@contextmanager
def _blaming(part: format.Part) -> Iterator[None]:
    try:
        yield
    except ActionError as error:
        raise SetupError(f"{part.source}: {error}") from None


class _Stage:
    """Gives one player what a step lists."""

    def __init__(self, game: Game, places: Places, pid: int) -> None:
        self._game, self._places, self._pid = game, places, pid
        self._player = game.player(pid)

    def apply(self, step: format.Step) -> None:
        if self._player.kind == "barbarian" and step.model_fields_set - {
            "player",
            "units",
            "plots",
        }:
            raise ActionError("barbarians take only units and plots")
        self._knowledge(step)
        for city in step.cities:
            with _blaming(city):
                self._city(city)
        for plot in step.plots:
            with _blaming(plot):
                self._plot(plot)
        self._beliefs(step)
        self._relations(step)
        if step.turn:
            self._game.s.turn = step.turn
        for unit in step.units:
            with _blaming(unit):
                for _ in range(unit.count):
                    self._unit(unit)
        for word in step.captures:
            self._capture(word)
        self._spies(step.spies)
        self._edit("set_player", **step.model_dump(include=PURSES))
        if step.free_great_people is not None:
            self._player.free_great_people = step.free_great_people
        for deal in step.deals:
            with _blaming(deal):
                self._deal(deal)
        if step.election:
            victory.schedule_vote(self._game, self._pid)
            self._game.s.un["next_vote"] = self._game.turn + step.election

    def _edit(self, operation: str, **values: object) -> None:
        """One of the engine's own editing operations, on this player."""
        if self._player.kind != "barbarian" or operation == "set_tile":
            scenario.OPS[operation][0](self._game, {"player": self._pid, "a": self._pid, **values})
            self._game.invalidate()
            visibility.refresh(self._game)

    def _knowledge(self, step: format.Step) -> None:
        if step.era:
            self._edit("grant_era", era=step.era)
        if step.techs:
            self._edit("grant_tech", techs=step.techs)
        if step.research:
            self._edit("set_research", tech=step.research)

    def _city(self, wanted: format.City) -> None:
        game, pid = self._game, self._pid
        if self._player.capital is None:
            for settler in [u for u in game.player_units(pid) if u.type == "Settler"][:1]:
                game.remove_unit(settler)

        def fits(index: int) -> bool:
            free = not game.units_at(index) or self._player.capital is None
            shore = not wanted.coastal or tiles.adjacent_to_coast(game, index)
            return bool(free and shore and not cities.found_check(game, pid, index))

        index = self._places.find(wanted, pid, "a city", fits)
        given = wanted.model_dump(include={"name", "pop", "buildings"})
        self._edit("found_city", **game.xy(index), **given, claim_radius=wanted.borders)
        city = game.city_at(index)
        assert city
        for item in wanted.queue:
            cities.set_production(game, city, item, append=True)
        city.health = max(1, city.health - wanted.damage)

    def _plot(self, wanted: format.Plot) -> None:
        game = self._game

        def fits(index: int) -> bool:
            tile = game.tile(index)
            bare = not (tile.resource or tile.improvement or game.units_at(index))
            land = not (tiles.is_water(game, index) or tiles.is_impassable(game, index))
            exact = wanted.at and not wanted.distance
            return not game.city_at(index) and bool(exact or (bare and land))

        index = self._places.find(wanted, self._pid, "this plot", fits)
        given = wanted.model_dump(exclude_none=True, exclude=set(format.Placed.model_fields))
        self._edit("set_tile", **game.xy(index), **given)
        game.tile(index).pillaged = wanted.pillaged
        if wanted.improvement == barbarians.CAMP:
            barbarians.create_camp(game, index)

    def _beliefs(self, step: format.Step) -> None:
        game, player = self._game, self._player
        if step.policies:
            self._edit("adopt_policy", policies=step.policies)
        if step.pantheon:
            player.faith += religion.faith_for_pantheon(game, self._pid)
            religion.found_pantheon(game, self._pid, step.pantheon)
        if step.religion:
            if player.capital is None:
                raise ActionError("a religion needs a capital")
            prophet = game.create_unit(
                self._pid, "Great Prophet", game.s.cities[player.capital].idx
            )
            religion.found_religion(
                game, self._pid, prophet, step.religion.name, step.religion.beliefs
            )

    def _relations(self, step: format.Step) -> None:
        for other in self._others(step.meets):
            self._game.meet(self._pid, other)
        if step.reveal:
            self._edit("reveal")
        ties = {"embassies": step.embassies, "friends": step.friends, "defensive_pact": step.pacts}
        for tie, words in ties.items():
            for other in self._others(words):
                self._edit("set_relation", b=other, **{tie: True})
        for other in self._others(step.denounces):
            self._game.meet(self._pid, other)
            diplomacy.denounce(self._game, self._pid, other)
        for word, amount in step.influence.items():
            for minor in self._others([word]):
                self._edit("set_influence", city_state=minor, amount=amount)
        for minor in self._others(step.protects):
            self._game.meet(self._pid, minor)
            self._game.player(minor).protectors.append(self._pid)
        for other in self._others(step.wars):
            self._edit("set_relation", b=other, state="war")
        for other in self._others(step.no_peace):
            diplomacy.relation(self._game, self._pid, other)[NO_PEACE] = True

    def _others(self, words: list[str]) -> list[int]:
        return [pid for pid in self._places.players(words) if pid != self._pid]

    def _unit(self, wanted: format.Unit) -> None:
        game, pid, rule = self._game, self._pid, self._game.rules.units[wanted.type]
        index = self._places.find(
            wanted, pid, f"a {wanted.type}", lambda at: movement.can_stand(game, pid, rule, at)
        )
        unit = game.create_unit(pid, wanted.type, index, xp=wanted.xp or 0)
        unit.promotions += [name for name in wanted.promotions if name not in unit.promotions]
        unit.hp, unit.moves = wanted.hp, 0 if wanted.spent else movement.max_moves(game, unit)
        if rule.get("religiousStrength") and religion.is_major(game, self._player.religion):
            unit.religion = self._player.religion
        if wanted.freed_from:
            unit.return_offer = unit.original_owner = self._places.player(wanted.freed_from)

    def _capture(self, word: str) -> None:
        game, city = self._game, self._places.city(word)
        if not game.at_war(self._pid, city.owner):
            raise ActionError(f"capturing {word} needs a war with its owner")
        # The engine's conquest needs a unit to make it, which is not left behind.
        soldier = game.create_unit(self._pid, "Warrior", city.idx)
        conquest.conquer(game, city, soldier)
        game.remove_unit(soldier)

    def _spies(self, wanted: list[format.Spy]) -> None:
        game, spies = self._game, self._player.spies
        for number, post in enumerate(wanted):
            if number == len(spies):
                espionage.add_spy(game, self._pid)
            if post.city:
                city = self._places.city(post.city)
                task = SPY_TASKS[game.player(city.owner).kind]
                espionage.move_to(game, spies[number], city)
                spies[number]["action"] = espionage.COUNTER if city.owner == self._pid else task

    def _deal(self, deal: format.Deal) -> None:
        game, pid, other = self._game, self._pid, self._places.player(deal.to)
        game.meet(pid, other)
        terms = {str(pid): self._terms(deal.gives), str(other): self._terms(deal.gets)}
        if deal.accepted:
            diplomacy.execute_deal(game, pid, other, terms)
            return
        # The engine takes an offer only from the player whose turn it is.
        current, game.s.current = game.s.current, pid
        diplomacy.open_negotiation(game, pid, other, "An offer.", *terms.values())
        game.s.current = current

    def _terms(self, goods: format.Goods) -> list[Json]:
        lasting = {"turns": self._game.speed["dealDuration"]}
        given = {
            "gold": goods.gold and {"amount": goods.gold},
            "gold_per_turn": goods.gold_per_turn and {"amount": goods.gold_per_turn, **lasting},
            "embassy": goods.embassy and {"type": "embassy"},
            "open_borders": goods.open_borders and lasting,
        }
        terms: list[Json] = [{"type": kind, **more} for kind, more in given.items() if more]
        one = {"type": "resource", "amount": 1, **lasting}
        return terms + [one | {"resource": name} for name in goods.resources]
