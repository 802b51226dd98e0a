"""What differs between a game that civseat saves and one that saves itself."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol, TypeVar

from civseat.bridge import Game
from civseat.core.surface import Call
from civseat.store.database import Store
from civseat_generated.records import Json, News

T = TypeVar("T")
Change = Callable[[], AbstractContextManager[None]]  # as Match.change
# The steps that are no order. An order's step is named by its operation's key.
END_TURN, ADVANCE, FORFEIT, AUTOPLAY = "end_turn", "advance", "forfeit", "autoplay"


class Keeper(Protocol):
    """Keeps a game and its store in agreement."""

    settings: Json  # the store's, while the game is open
    slow: bool  # whether even a read may block, and so needs a thread
    reopens_turns: bool  # whether a turn that I ended can come back before the next begins

    @property
    def game(self) -> Game: ...

    @property
    def store(self) -> Store: ...

    @property
    def turn(self) -> int:
        """As last known. It may be asked outside a step."""

    def open(self, held: ExitStack) -> None:
        """Start or resume the game, which this process now owns. `held` closes it."""

    def recover(self) -> None:
        """Bring the game back into agreement with the store, after a change has failed."""

    def stepping(self) -> AbstractContextManager[None]:
        """The context of every step, reads included."""

    def prefetch(self, call: Call) -> None:
        """Fetch, in one request, every fact that this read needs."""

    def perform(self, seat: int | None, step: str, work: Callable[[], T]) -> tuple[T, list[News]]:
        """Inside a change: take a step, and return its result and its news for its seat."""

    def advance(self, change: Change) -> None:
        """Let the rivals go on a little."""

    def resume(self, call: Call, memo: Json) -> Callable[[], object]:
        """The plan that finds out what became of an order that was sent and not confirmed."""

    def unsynced(self) -> bool:
        """Whether the store holds what a power cut could lose. It may be asked outside a step."""

    def sync(self) -> None: ...
