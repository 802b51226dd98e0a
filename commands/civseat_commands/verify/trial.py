"""Plays the checks, and keeps what went over the tuner for each call."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec

from civseat import Game
from civseat.surface import Json
from civseat_commands.contract import attempts, reporting, runner
from civseat_commands.contract.checks import Breach, Sent
from civseat_commands.contract.servers import Server

TUNER_LOG = "civseat_civ5.tuner"
STATUS: Sent = ("turn", {"action": "status"})


@dataclass
class Exchange:
    """A call, its reply, and the tuner's commands and answers between the two."""

    sent: Sent
    reply: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def code(self) -> str | None:
        reply = msgspec.json.decode(self.reply or "{}")
        return reply.get("code") if isinstance(reply, dict) else None


class Trial(logging.Handler):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.exchanges: list[Exchange] = []
        self.warnings: dict[str, None] = {}
        self.lost = False  # whether the game has stopped answering

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == TUNER_LOG:
            self.exchanges[-1].lines.append(record.getMessage())
        elif record.levelno >= logging.WARNING:
            cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
            self.warnings[record.getMessage() + cause] = None

    def play(
        self, seed: int, only: Sequence[str], halt: Callable[[], bool], progress: runner.Progress
    ) -> runner.Results:
        """One call of each kind. It goes on after a failure, until `halt` or the game is lost."""
        plan = runner.Plan(
            seed=seed,
            writes=True,
            only=only,
            form=False,
            effort=attempts.Effort(1, 1, 0),
            walks=0,
            most_failures=10**6,
            halt=lambda: self.lost or halt(),
        )
        server = Server(self._game.tools, self._game.instructions, self._send)
        run = partial(runner.run, lambda scenario: nullcontext(server))
        with self._listening():
            results = run(plan, progress)
            # A turn has ended since, so units can move again, and new choices may be open.
            verdicts = reporting.verdicts(results)
            left = [key for key in verdicts if verdicts[key] == reporting.NOT_REACHED]
            if left and not only:
                again = run(replace(plan, only=left), progress)
                results.tally.confirmed |= again.tally.confirmed
                results.tally.tested |= again.tally.tested
                results.tally.calls += again.tally.calls
                results.cases |= {case.name: case for case in again.failed}
        return results

    def _send(self, tool: str, arguments: Json) -> tuple[str, bool]:
        exchange = Exchange((tool, arguments))
        self.exchanges.append(exchange)
        exchange.reply, is_error = self._game.send(tool, arguments)
        if exchange.code in ("game_unavailable", "unknown_outcome"):
            status = self._game.call(*STATUS)
            self.lost = status.get("code") == "game_unavailable"
            if self.lost:
                raise Breach("game-lost", status["err"])
        # The contract lets an unknown outcome pass. Here it is what there is to find out.
        if exchange.code == "unknown_outcome":
            raise Breach("never-confirmed", "the order was sent, and did not show in the game")
        return exchange.reply, is_error

    @contextmanager
    def _listening(self) -> Iterator[None]:
        everything, tuner = logging.getLogger(), logging.getLogger(TUNER_LOG)
        level = tuner.level
        everything.addHandler(self)
        tuner.setLevel(logging.DEBUG)
        try:
            yield
        finally:
            tuner.setLevel(level)
            everything.removeHandler(self)
