"""All that a game's bridge may use of the runtime, and what the runtime asks of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from civseat.core.documents import find_document, read_document
from civseat.core.refusal import Refusal, Unavailable, Unconfirmed, legal
from civseat.core.spelling import fold, nearest_first, quoted
from civseat.core.surface import Call, Surface
from civseat.errors import SetupError, flag
from civseat_generated import refusals as why
from civseat_generated.bridge import Bridge
from civseat_generated.records import Json, News

__all__ = [
    "Call",
    "Findings",
    "Game",
    "LiveGame",
    "Refusal",
    "SavedGame",
    "Sending",
    "SetupError",
    "Surface",
    "Unavailable",
    "Unconfirmed",
    "Witness",
    "find_document",
    "flag",
    "fold",
    "legal",
    "nearest_first",
    "off_map",
    "quoted",
    "read_document",
]


def off_map(x: int, y: int, width: int, height: int) -> Refusal:
    last_x, last_y = width - 1, height - 1
    reason = why.off_map(x=x, y=y, last_x=last_x, last_y=last_y)
    return Refusal(reason, fix={"x": min(x, last_x), "y": min(y, last_y)})


class Game(Protocol):
    """What all seats of a game share. The entry point civseat.games names such a class."""

    def __init__(self, surface: Surface, options: Json) -> None:
        """Take the options that the user gave, or raise SetupError. Nothing is opened yet."""

    def bridge(self, seat: int) -> Bridge:
        """The game as one seat sees and orders it. It outlasts a start or a restore."""

    def seats(self) -> int:
        """How many there are. They count from 0."""

    def turn(self) -> int: ...

    def end_turn(self, seat: int) -> None: ...

    def rivals_to_move(self) -> bool:
        """Whether the game waits for a rival and not for a seat."""

    def advance(self) -> None:
        """Let the rivals go on a little."""

    def settle(self) -> list[tuple[int, News]]:
        """Close a step: leave nothing for a read to change, and return each seat's fresh news."""


@runtime_checkable
class SavedGame(Game, Protocol):
    """A game that civseat keeps. Its snapshot is all that decides how it goes on."""

    @staticmethod
    def checked_scenarios() -> Sequence[str]:
        """The shipped starts in which, taken together, every view and verb can succeed."""

    def start(self) -> Json:
        """Begin a new game, and return its settings, chosen or not."""

    def check_saved(self, settings: Json) -> None:
        """Raise SetupError unless a game with these settings is the one that was asked for."""

    def begin(self, step: str) -> None:
        """Open a step, which settle closes. Nothing that was read before it may sway it."""

    def forfeit(self) -> None:
        """End the turn of the rival that is to move, without its moving."""

    def autoplay(self, seat: int, dice: int) -> None:
        """Let the game's own AI decide all that is open for this seat. The turn stays open."""

    def snapshot(self) -> bytes: ...

    def restore(self, snapshot: bytes, for_replay: bool = False) -> None:
        """For a replay of format 1, the game is to behave as it did when that was written."""


class Witness(Protocol):
    """Stores what a live game shows, which the game itself does not keep."""

    def found(self, settings: Json, turn: int, loaded: bool) -> None:
        """This game is running, at this turn. `loaded` says that it has just come from a save."""

    def remember(self, sightings: Json) -> None: ...

    def recall(self) -> Json: ...


class Findings(Protocol):
    """Where `civseat doctor` prints what it finds."""

    def ok(self, text: str) -> None: ...

    def note(self, text: str) -> None: ...

    def fail(self, text: str) -> None: ...


class LiveGame(Game, Protocol):
    """A game that runs on its own and keeps its own saves."""

    def connection(self) -> str:
        """A name for the connection to the game, which only one process can hold."""

    def diagnose(self, findings: Findings, config: Path | None) -> bool:
        """Check the game's set-up, without opening it. False if it cannot be reached."""

    def open(self, witness: Witness) -> None: ...

    def close(self) -> None: ...

    def forget(self) -> None:
        """Drop the facts at hand: the game may have moved on."""

    def prefetch(self, call: Call) -> None:
        """Fetch, in one request, every fact that this read needs."""

    def resume(self, operation: str, arguments: Json, memo: Json) -> "Sending":
        """The plan that only confirms an order that was sent before."""


class Sending(ABC):
    """A live game's plan, which cannot be rolled back."""

    @abstractmethod
    def run(self, note: Callable[[Json], None]) -> object:
        """Note how the order can be confirmed, send it, and return what changed.

        Raises a Refusal or Unavailable if it was surely not sent, or else Unconfirmed.
        """

    def __call__(self) -> object:
        return self.run(lambda memo: None)
