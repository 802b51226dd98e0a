"""The running engine, shared by the game and its bridges and replaced on a restore."""

from citar.bots.basic import BasicBot
from citar.engine.game import Game

from civseat_generated.records import Json


class Engine:
    game: Game
    bots: dict[int, BasicBot]
    notes: Json  # what the bridge must remember and the engine does not; saved with the game
