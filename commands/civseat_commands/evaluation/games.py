"""The games of an evaluation: which they are, how one is played, and the row that tells of it."""

import hashlib
import logging
import re
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path
from typing import Literal

import anyio
from msgspec import Struct

from civseat import AsyncGame, open_game_async
from civseat.archive import GameFiles
from civseat.errors import SetupError, in_words
from civseat.surface import Json
from civseat_commands.evaluation.suites import Suite
from civseat_commands.playing.players import Player, UnusableModel
from civseat_commands.playing.table import Table, Terms
from civseat_commands.playing.usage import Ledger, Usage

log = logging.getLogger(__name__)


class Pairing(Struct, frozen=True):
    """One game that is to be played."""

    seed: int
    scenario: str | None
    players: tuple[str, ...]  # by seat

    @property
    def name(self) -> str:
        words = [self.scenario or "", *(player.rpartition("/")[2] for player in self.players)]
        legible = re.sub(r"[^a-z0-9]+", "-", " ".join(words).lower())[:40].strip("-")
        digest = hashlib.sha256(repr((self.scenario, self.players)).encode()).hexdigest()
        return f"s{self.seed}-{legible}-{digest[:6]}"

    def ledger(self, data: Path) -> Ledger:
        return Ledger(GameFiles(data, self.name).database)


class SeatRow(Struct):
    player: str
    usage: Usage
    civ: str | None = None
    score: int | None = None
    alive: bool | None = None
    won: bool | None = None  # by a victory of the game's own
    leads: bool | None = None  # it won, or nobody did and its score is the highest
    cost: float | None = None


class GameRow(Struct):
    """A line of games.jsonl. Only a finished game has scores."""

    game: str
    seed: int
    scenario: str | None
    status: Literal["finished", "unfinished", "failed"]
    turns: int
    seats: list[SeatRow]
    settings: Json = {}
    error: str | None = None


def pairings(suite: Suite, players: Sequence[str], seeds: int) -> list[Pairing]:
    """Seed by seed, so that a run that is cut short still has pairs to compare."""
    starts: list[str | None] = [scenario.name for scenario in suite.scenarios]
    return [
        Pairing(seed, scenario, seated)
        for seed in range(suite.first_seed, suite.first_seed + seeds)
        for scenario in starts or [None]
        for seated in permutations(players, suite.seats)
    ]


def open_pairing(suite: Suite, pairing: Pairing, data: Path) -> AsyncGame:
    options: Json = suite.game | {"seed": pairing.seed, "seats": suite.seats}
    for scenario in suite.scenarios:
        # A worker on another machine gets the started game, and lacks the file.
        if scenario.name == pairing.scenario and (
            not scenario.file or Path(scenario.file).exists()
        ):
            options["scenario"] = scenario.file or scenario.name
    model = ",".join(pairing.players)
    return open_game_async(name=pairing.name, data_dir=data, model=model, **options)


def unfinished(pairing: Pairing, data: Path, error: str | None = None) -> GameRow:
    ledger = pairing.ledger(data)
    seats = [SeatRow(name, ledger.totals[seat, name]) for seat, name in enumerate(pairing.players)]
    status: Literal["failed", "unfinished"] = "failed" if error else "unfinished"
    turns = ledger.turns_played
    return GameRow(pairing.name, pairing.seed, pairing.scenario, status, turns, seats, error=error)


async def scored(game: AsyncGame, pairing: Pairing) -> GameRow:
    row, standings = unfinished(pairing, game.data_dir), await game.standings()
    row.status, row.settings = "finished", (await game.info()).settings
    ranks = [(each["won"], each["score"]) for each in standings]
    for each, rank in zip(standings, ranks, strict=True):
        if each["seat"] is not None:
            seat = row.seats[each["seat"]]
            seat.civ, seat.score, seat.alive = each["civ"], each["score"], each["alive"]
            seat.won, seat.leads = each["won"], rank == max(ranks) and ranks.count(rank) == 1
    return row


def play(suite: Suite, pairing: Pairing, data: Path, terms: Terms) -> GameRow:
    """Play on from where the game stands. Only a model that no game can use raises an error."""

    async def play_on() -> GameRow:
        async with open_pairing(suite, pairing, data) as game:
            table = Table(game, [Player.named(name) for name in pairing.players], terms)
            if await table.play(suite.turns, from_start=True):
                return await scored(game, pairing)
        return unfinished(pairing, data)

    try:
        return anyio.run(play_on)
    except UnusableModel:
        raise
    except (SetupError, OSError) as error:
        return unfinished(pairing, data, in_words(error))
    except Exception as error:
        log.exception("game %s failed", pairing.name)
        return unfinished(pairing, data, f"{type(error).__name__}: {error}"[:400])
