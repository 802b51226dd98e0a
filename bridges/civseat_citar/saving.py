"""The engine, its bots and our own notes as JSON, and back."""

from operator import attrgetter
from random import Random
from typing import Any

import msgspec
from citar.bots.basic import BasicBot
from citar.engine import visibility
from citar.engine.game import Game
from citar.engine.state import GameState, Tile

from civseat_citar import caches
from civseat_generated.records import Json

_tile_row = attrgetter(*Tile._ORDER)


def dump(game: Game, bots: dict[int, BasicBot], notes: Json) -> bytes:
    game.save_rng()
    # msgspec encodes the engine's dataclasses many times faster than their own to_dict does.
    state = vars(game.s) | {"tiles": list(map(_tile_row, game.s.tiles))}
    minds = {pid: _tagged(vars(bot) | {"p": None}) for pid, bot in bots.items()}
    # The engine plays by these too, and leaves them out of its state.
    unsaved = {
        "happiness": sorted(game._last_hap.items()),
        "stacks": sorted(stack for stack in game._occ.values() if len(stack) > 1),
        "sight": [(pid, sorted(plots)) for pid, plots in game._vis.items()],
    }
    return msgspec.json.encode({"state": state, "bots": minds, "notes": notes} | unsaved)


def load(snapshot: bytes) -> tuple[Game, dict[int, BasicBot], Json]:
    saved = msgspec.json.decode(snapshot)
    bots = {}
    for pid, mind in saved["bots"].items():
        bot = bots[int(pid)] = BasicBot()
        vars(bot).update(_untagged(mind) | {"p": bot.p})  # p is its default parameters
    game = Game(GameState.from_dict(saved["state"]))
    if "sight" in saved:
        game._last_hap = dict(saved["happiness"])
        game._occ |= {game.s.units[stack[0]].idx: stack for stack in saved["stacks"]}
        game._vis, game._vis_dirty = {pid: set(plots) for pid, plots in saved["sight"]}, False
        caches.freeze(game)
    else:  # a snapshot of format 1
        visibility.refresh(game, force=True)
        caches.renew(game, (), None)
    return game, bots, saved["notes"]


def _tagged(value: Any) -> Any:
    """Tag tuples, sets and non-text keys in a bot's plans, so that they survive JSON."""
    if isinstance(value, Random):
        version, words, gauss = value.getstate()
        return {"random": [version, words, gauss]}
    if isinstance(value, dict):
        return {"dict": [[_tagged(key), _tagged(item)] for key, item in value.items()]}
    if isinstance(value, set | frozenset):
        return {"set": [_tagged(item) for item in sorted(value)]}
    if isinstance(value, tuple):
        return {"tuple": [_tagged(item) for item in value]}
    return [_tagged(item) for item in value] if isinstance(value, list) else value


def _untagged(value: Any) -> Any:
    if not isinstance(value, dict):
        return [_untagged(item) for item in value] if isinstance(value, list) else value
    ((tag, items),) = value.items()
    if tag == "random":
        random = Random()
        random.setstate((items[0], tuple(items[1]), items[2]))
        return random
    return {"dict": dict, "set": set, "tuple": tuple}[tag](_untagged(items))
