"""Work-arounds for the engine's faults that would change a seat's game or lift its fog.

Each takes the place of one function of the engine, and is handed that function to call. They act
only in a game that install was called for: any other game in the process gets the plain engine.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

from citar.engine import (
    automation,
    cities,
    combat,
    conquest,
    diplomacy,
    great_people,
    movement,
    units,
)
from citar.engine.game import ActionError, Game
from citar.engine.state import Unit
from citar.engine.visibility import unit_visible_to

from civseat_citar import numbering
from civseat_citar.engine import Engine
from civseat_citar.units import automating, exploring
from civseat_citar.viewpoint import Viewpoint
from civseat_generated.records import Json

Original = Callable[..., Any]
INSTALLED = "civseat_workarounds"  # the attribute of a game that has them
NO_PEACE = "civseat_no_peace"  # in the relation of two players, if a scenario says so


@dataclass
class _Installed:
    """A game's mark. Only the engine in it outlives a call, so none of it is saved."""

    engine: Engine
    reserved_id: int | None = None
    last_room: tuple[int, int] | None = None  # a walker's last plot to itself, and its moves there


def install(engine: Engine) -> None:
    """Turn the work-arounds on for the engine's game, new or loaded. This changes no state."""
    _replace_functions()
    vars(engine.game)[INSTALLED] = _Installed(engine)


@cache
def _replace_functions() -> None:
    _replace(movement, "step", _note_room_before_step)
    _replace(movement, "move_toward", _never_halt_on_a_friend)
    _replace(movement, "_visible_enemies", _detected_enemies_only)
    _replace(combat, "resolve", _kill_shot_civilians)
    _replace(units, "start_turn", _bury_the_dead)
    _replace(great_people, "triggers_expend", _reward_expending_once)
    _replace(automation, "explore", _explore_by_known_map)
    _replace(automation, "automate_worker", _automate_by_known_map)
    _replace(Game, "new_id", _reserved_id_first)
    _replace(Game, "create_unit", _number_for_owner)
    _replace(cities, "found_city", _number_for_owner)
    _replace(conquest, "_conquer_common", _renumber_acquired_cities)
    _replace(diplomacy, "validate_items", _refuse_forbidden_peace)
    _replace(diplomacy, "execute_deal", _renumber_acquired_cities)


def _replace(holder: object, name: str, workaround: Callable[..., Any]) -> None:
    original = getattr(holder, name)

    @wraps(original)
    def replacement(game: Game, *args: Any, **more: Any) -> Any:
        if INSTALLED in vars(game):
            return workaround(original, game, *args, **more)
        return original(game, *args, **more)

    setattr(holder, name, replacement)


def _installed(game: Game) -> _Installed:
    installed: _Installed = vars(game)[INSTALLED]
    return installed


def _shares_plot(game: Game, unit: Unit, index: int) -> bool:
    return bool(movement.stack_reason(game, unit.owner, game.udef(unit), index, unit.id))


def _note_room_before_step(step: Original, game: Game, unit: Unit, index: int) -> Any:
    if not _shares_plot(game, unit, unit.idx):
        _installed(game).last_room = unit.idx, unit.moves
    return step(game, unit, index)


def _never_halt_on_a_friend(
    move: Original, game: Game, unit: Unit, goal: int, set_goto: bool = True, **more: bool
) -> Json:
    """The engine lets a unit pass through a friend's plot, and leaves it there if it must halt."""
    installed, route = _installed(game), unit.path if more.get("continuing") else None
    installed.last_room = None
    done: Json = move(game, unit, goal, set_goto, **more)
    if game.unit(unit.id) is None or not _shares_plot(game, unit, unit.idx):
        return done
    if route and done["stopped"] == "enemy spotted":
        # Were it sent back, the same sighting would halt it at every try.
        ahead = route[route.index(unit.idx) + 1]
        if not _shares_plot(game, unit, ahead):
            movement.step(game, unit, ahead)
    if game.unit(unit.id) and _shares_plot(game, unit, unit.idx) and installed.last_room:
        index, unit.moves = installed.last_room
        game.place_unit(unit, index)
    return done | {"to": game.xy(unit.idx), "arrived": unit.idx == goal}


def _detected_enemies_only(enemies: Original, game: Game, pid: int) -> list[Unit]:
    """The engine also halts a march for a submarine that nobody has detected."""
    return [unit for unit in enemies(game, pid) if unit_visible_to(game, pid, unit)]


def _kill_shot_civilians(
    resolve: Original, game: Game, attacker: combat.Combatant, defender: combat.Combatant
) -> Json:
    """The engine takes any attack on a civilian for a capture: untold, and never deadly."""
    done: Json = resolve(game, attacker, defender)
    victim, damage = defender.unit, done.get("damage_to_defender")
    if victim and damage and defender.is_civilian(game) and game.unit(victim.id):
        shooter = f"{game.player(attacker.owner).name}'s {done['attacker']}"
        target = f"{game.player(victim.owner).name}'s {victim.type} at {game.fmt_xy(victim.idx)}"
        if victim.hp <= 0:
            combat._kill_unit(game, victim, attacker.owner, f"{shooter} destroyed {target}.")
        else:
            text, told = (
                f"{shooter} attacked {target} (-{damage} HP)",
                [attacker.owner, victim.owner],
            )
            game.emit("combat", text, told, idx=victim.idx)
    return done


def _bury_the_dead(start_turn: Original, game: Game, unit: Unit) -> None:
    """A game that an earlier release saved may hold a civilian that was shot to no health."""
    if unit.hp > 0:
        start_turn(game, unit)
    else:
        units.take_damage(game, unit, 0, f"{unit.type} #{unit.id} died of its wounds.")


def _reward_expending_once(reward: Original, game: Game, unit: Unit) -> None:
    """The engine calls this only after using the unit up, which has paid the same rewards."""


def _explore_by_known_map(explore: Original, game: Game, unit: Unit) -> Any:
    if not numbering.is_seat(game, unit.owner):
        return explore(game, unit)
    return {"exploring": exploring.explore(Viewpoint(_installed(game).engine, unit.owner), unit)}


def _automate_by_known_map(
    automate: Original, game: Game, unit: Unit, claimed: set[int] | None = None
) -> Any:
    if not numbering.is_seat(game, unit.owner):
        return automate(game, unit, claimed)
    pov = Viewpoint(_installed(game).engine, unit.owner)
    automating.work(pov, unit, set() if claimed is None else claimed)
    return {}


def _number_for_owner(make: Original, game: Game, pid: int, *args: Any, **more: Any) -> Any:
    """The engine numbers all that anybody makes from one counter, which a seat could read."""
    installed = _installed(game)
    installed.reserved_id = numbering.take_id(game, pid) if numbering.is_seat(game, pid) else None
    try:
        return make(game, pid, *args, **more)
    finally:
        installed.reserved_id = None


def _reserved_id_first(new_id: Original, game: Game) -> Any:
    installed = _installed(game)
    numbering.separate_counters(game)
    reserved, installed.reserved_id = installed.reserved_id, None
    return reserved or new_id(game)


def _renumber_acquired_cities(hand_over: Original, game: Game, *args: Any, **more: Any) -> Any:
    owners = [(city, city.owner) for city in game.s.cities.values()]
    result = hand_over(game, *args, **more)
    for city, owner in owners:
        if city.owner != owner and numbering.is_seat(game, city.owner):
            numbering.renumber(game, city)
    return result


def _refuse_forbidden_peace(
    validate: Original, game: Game, giver: int, taker: int, items: list[Json], proposal: Json
) -> None:
    if any(item["type"] == "peace_treaty" for item in items) and diplomacy.relation(
        game, giver, taker
    ).get(NO_PEACE):
        raise ActionError("This scenario allows no peace.")
    validate(game, giver, taker, items, proposal)
