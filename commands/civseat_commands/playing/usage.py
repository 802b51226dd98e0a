"""What the players of a game have used. It is kept beside the save, and so outlasts a resume."""

import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import astuple

from civseat.archive import files


class Usage(Struct):
    calls: int = 0  # of tools, by the player itself
    refusals: int = 0  # of calls, and of the orders inside them
    forced_turns: int = 0
    model_calls: int = 0
    input_tokens: int = 0  # cached ones included
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


class Price(Struct, frozen=True):
    """In dollars for a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float

    def of(self, usage: Usage) -> float:
        read, written = usage.cache_read_tokens, usage.cache_write_tokens
        fresh = (usage.input_tokens - read - written) * self.input
        cached = read * self.cache_read + written * self.cache_write
        return (fresh + cached + usage.output_tokens * self.output) / 1e6


FREE = Price(0, 0, 0, 0)


class Entry(Struct):
    turn: int
    seat: int
    player: str
    usage: Usage


class Ledger:
    def __init__(self, save: Path) -> None:
        self.path = save.with_suffix(".usage.jsonl")
        self.first_turn: int | None = None
        self.turn = 0
        self.totals: dict[tuple[int, str], Usage] = defaultdict(Usage)  # by seat and player
        self._file = files.Appender(self.path)
        self._last = time.monotonic()
        for entry in files.rows(files.content(self.path), Entry):
            self._count(entry)

    @property
    def turns_played(self) -> int:
        return 0 if self.first_turn is None else self.turn - self.first_turn

    def add(self, turn: int, seat: int, player: str, usage: Usage) -> None:
        """The time since the last entry goes to this one."""
        before, self._last = self._last, time.monotonic()
        entry = Entry(turn, seat, player, usage + Usage(seconds=round(self._last - before, 3)))
        self._file.add(json.encode(entry) + b"\n")
        self._count(entry)

    def cost(self, prices: dict[str, Price]) -> float:
        """Of the players that have a price."""
        return sum(prices.get(name, FREE).of(used) for (_, name), used in self.totals.items())

    def close(self) -> None:
        self._file.close()

    def _count(self, entry: Entry) -> None:
        if self.first_turn is None:
            self.first_turn = entry.turn
        self.turn = entry.turn
        self.totals[entry.seat, entry.player] += entry.usage


def total(usages: Iterable[Usage]) -> Usage:
    return sum(usages, Usage())
