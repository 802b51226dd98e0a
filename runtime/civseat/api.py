"""The Python API: open a game, and call its tools as an MCP client would."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import msgspec
from anyio.from_thread import BlockingPortal, start_blocking_portal

from civseat import __version__, games
from civseat.bridge import Findings, SavedGame
from civseat.core.caller import Caller, Exchange
from civseat.core.dispatch import Dispatcher, Reply
from civseat.core.refusal import Unavailable
from civseat.core.suggestions import bare
from civseat.core.surface import Json, Surface
from civseat.errors import SetupError
from civseat.match.keeper import Keeper
from civseat.match.live import LiveKeeper
from civseat.match.match import Match
from civseat.match.saved import SavedKeeper
from civseat.seat import waiting
from civseat.seat.seat import Request, Seat
from civseat.seat.service import SeatService
from civseat.store.folder import GameFiles, data_folder

PYTHON = Caller("civseat-python", __version__)
T = TypeVar("T")


@dataclass(frozen=True)
class GameInfo:
    turn: int
    settings: Json  # what it was started with, and the id of its `run`
    save: Path


async def _step(seat: Seat, work: Callable[[], T]) -> T:
    """A step outside any tool call, where there is no reply to carry a refusal."""
    try:
        return await seat.match.step(work)
    except Unavailable as error:
        raise SetupError(bare(seat.host, error.refusal)["err"]) from error


class AsyncClient:
    """Calls the tools of one seat."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.dispatcher = Dispatcher(SeatService(seat))

    async def send(self, tool: str, arguments: object = None, caller: Caller = PYTHON) -> Reply:
        """The reply's text, and whether MCP would mark it as an error."""
        return await self.dispatcher.call(tool, arguments, caller)

    async def call(self, tool: str, arguments: object = None) -> Any:
        """The reply, parsed. A refusal is a reply too, not an exception."""
        return msgspec.json.decode((await self.send(tool, arguments)).text)

    async def autoplay(self, dice: int = 0) -> None:
        """Let the game's own AI answer this seat's questions, and play and end its turn."""
        match = self.seat.match
        if not isinstance(match.game, SavedGame):
            raise SetupError(f"--game {match.kind} has no bot that can take a seat")
        request = Request(self.seat, Exchange("turn", None, PYTHON))
        await _step(self.seat, partial(waiting.autoplay, request, match.game, dice))


class AsyncGame:
    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        self.match = match
        self.seats = [AsyncClient(seat) for seat in seats]
        self.call, self.send = self.seats[0].call, self.seats[0].send
        self.tools: list[Json] = [tool.listing for tool in match.surface.tools.values()]
        self.instructions = match.surface.instructions[match.kind]
        self.kind, self.data_dir = match.kind, match.files.data
        self.live = isinstance(match.keeper, LiveKeeper)

    def diagnose(self, findings: Findings, config: Path | None) -> bool:
        """Check a live game's set-up. False if it cannot be reached."""
        assert isinstance(self.match.keeper, LiveKeeper)
        return self.match.keeper.game.diagnose(findings, config)

    async def standings(self) -> list[Json]:
        """Each living civilization and each seat, best score first. It sees through the fog."""
        return await _step(self.seats[0].seat, self._standings)

    async def info(self) -> GameInfo:
        match = self.match
        return await _step(
            self.seats[0].seat,
            lambda: GameInfo(match.game.turn(), dict(match.settings), match.store.path),
        )

    def wake_at(self, turn: int) -> None:
        """Stop every seat's quiet turns as this turn begins."""
        self.match.wake_turn = turn

    def _standings(self) -> list[Json]:
        bridge = self.seats[0].seat.bridge
        over = [client.seat.bridge.clock().game_over for client in self.seats]
        winners = {outcome.winner for outcome in over if outcome}
        living = {player.pid: (player.civ, player.score) for player in bridge.statistics().players}
        seated = {client.seat.bridge.empire().id: client.seat for client in self.seats}
        dead = {pid: (seated[pid].bridge.empire().name, 0) for pid in seated.keys() - living}
        rows = [
            {"civ": civ, "seat": seated[pid].number if pid in seated else None, "score": score}
            | {"alive": pid in living, "won": civ in winners}
            for pid, (civ, score) in (living | dead).items()
        ]
        return sorted(rows, key=lambda row: -row["score"])

    def close(self) -> None:
        self.match.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        self.close()


class Client:
    """Calls the tools of one seat, and blocks until the reply. Any thread may use it."""

    def __init__(self, client: AsyncClient, portal: BlockingPortal) -> None:
        self._client, self._portal = client, portal

    def send(self, tool: str, arguments: object = None, caller: Caller = PYTHON) -> Reply:
        return self._portal.call(self._client.send, tool, arguments, caller)

    def call(self, tool: str, arguments: object = None) -> Any:
        return self._portal.call(self._client.call, tool, arguments)


class Game:
    """It runs its own event loop on a thread, so it works inside a notebook's loop too."""

    def __init__(self, game: AsyncGame) -> None:
        self._game, self._held = game, ExitStack()
        self._held.callback(game.close)
        self._portal = self._held.enter_context(start_blocking_portal())
        self._held.callback(self._portal.call, self._portal.stop, True)  # cancel what still waits
        self.match, self.tools, self.instructions = game.match, game.tools, game.instructions
        self.seats = [Client(client, self._portal) for client in game.seats]
        self.call, self.send = self.seats[0].call, self.seats[0].send

    def standings(self) -> list[Json]:
        return self._portal.call(self._game.standings)

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def open_game_async(
    *,
    name: str | None = None,
    data_dir: str | os.PathLike[str] | None = None,
    game: str | None = None,
    diary: Literal["required", "optional"] = "required",
    model: str | None = None,
    wait: float | None = None,
    **options: object,
) -> AsyncGame:
    """Takes the options of `civseat serve`, and raises SetupError for a bad one.

    The first call starts or resumes the game.
    """
    if diary not in ("required", "optional"):
        raise SetupError(f"--diary must be required or optional, not {diary!r}")
    if wait is not None and not (isinstance(wait, int | float) and 0 <= wait < float("inf")):
        raise SetupError(f"--wait must be a number of seconds, 0 or more, not {wait!r}")
    surface = Surface.load("civseat_generated")
    kind, data = games.chosen(surface, game), data_folder(Path(data_dir) if data_dir else None)
    given = {option: value for option, value in options.items() if value is not None}
    engine = games.load(kind)(surface, given)
    keeper: Keeper
    if isinstance(engine, SavedGame):
        files = GameFiles(data, (name or "default").lower())
        keeper = SavedKeeper(surface, kind, engine, files)
    elif name:
        raise SetupError(f"--name does not apply to --game {kind}")
    else:
        # A live game names its own saves. This name only keeps two servers off one connection.
        files = GameFiles(data, f"{kind}-{engine.connection()}")
        keeper = LiveKeeper(kind, engine, files)
    match = Match(surface, kind, keeper, files, wait)
    count, named = engine.seats(), (model or "").split(",")
    models: Sequence[str | None] = named if 1 < count == len(named) else [model] * count
    required = diary == "required"
    return AsyncGame(match, [Seat(match, n, required, each) for n, each in enumerate(models)])


def open_game(**options: Any) -> Game:
    """The blocking form of `open_game_async`, with the same options."""
    return Game(open_game_async(**options))
