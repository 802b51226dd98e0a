"""One thin bridge per game: typed facts as a seat sees them, legal options, and verbs."""

from typing import Protocol

from civseat_generated.bridge import Bridge
from civseat_generated.records import Json, News


class Game(Protocol):
    """What all seats of a game share. Its steps are deterministic, so they can be replayed."""

    def bridge(self, seat: int) -> Bridge:
        """A seat's window on the game. It stays valid when the game starts or is restored."""

    def start(self) -> Json:
        """Begin a new game, and return its settings, chosen or not."""

    def check_saved(self, settings: Json) -> None:
        """Raise SetupError unless a game with these settings is the one that was asked for."""

    def snapshot(self) -> bytes: ...

    def restore(self, snapshot: bytes) -> None: ...

    def turn(self) -> int: ...

    def end_turn(self, seat: int) -> None: ...

    def rivals_to_move(self) -> bool:
        """Whether the game waits for a rival and not for a seat."""

    def advance(self) -> None:
        """Let the next rival move."""

    def settle(self) -> list[tuple[int, News]]:
        """Close a step: leave nothing for a read to change, and return each seat's fresh news."""
