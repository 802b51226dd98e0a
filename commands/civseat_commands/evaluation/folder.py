"""An evaluation's folder: an ordinary data folder, with a manifest and a row for each game."""

import hashlib
import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Self

import filelock
import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from civseat import __version__
from civseat.archive import files
from civseat.errors import SetupError
from civseat.surface import Json, Surface
from civseat_commands.evaluation import games
from civseat_commands.evaluation.games import GameRow, Pairing
from civseat_commands.evaluation.suites import Suite
from civseat_commands.playing.usage import Price

MANIFEST, ROWS = "manifest.json", "games.jsonl"


class Manifest(Struct):
    """All that it takes to repeat a run."""

    suite: Suite
    players: list[str]
    seeds: int
    model_options: Json
    prices: dict[str, Price]
    civseat: str
    tools_sha256: str  # of the tool list and the instructions
    platform: dict[str, str]
    games: list[Pairing]
    format: int = 1

    @classmethod
    def new(cls, suite: Suite, players: Sequence[str], seeds: int, options: Json) -> Self:
        surface = Surface.load("civseat_generated")
        shown = [[tool.listing for tool in surface.tools.values()], surface.instructions]
        digest = hashlib.sha256(msgspec.json.encode(shown)).hexdigest()
        machine = {"system": platform.system(), "python": platform.python_version()}
        machine["inspect_ai"] = version("inspect-ai")
        pairings = games.pairings(suite, players, seeds)
        return cls(suite, [*players], seeds, options, {}, __version__, digest, machine, pairings)

    def settings(self) -> Json:
        """What must be the same for two games to be compared."""
        suite = asdict(self.suite) | {
            "scenarios": [(s.name, s.sha256) for s in self.suite.scenarios]
        }
        told = {f"the suite's {key}": suite[key] for key in suite if key not in ("doc", "seeds")}
        ours = {"civseat": self.civseat, "the tools' digest": self.tools_sha256}
        return told | {"--model-option": self.model_options} | ours


def replace_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(content)
    partial.replace(path)


def _saved_manifest(path: Path) -> Manifest | None:
    file = path / MANIFEST
    try:
        return msgspec.json.decode(file.read_bytes(), type=Manifest) if file.exists() else None
    except ValueError as error:
        raise SetupError(f"{file} is not an evaluation's manifest: {error}") from None


class Folder:
    def __init__(self, path: Path, wanted: Manifest | None = None) -> None:
        """Nothing is written yet. More players and more seeds may join those that are there."""
        self.path = path.absolute()
        saved = _saved_manifest(path)
        if saved and wanted:
            _extend(saved, wanted, path)
        if not (manifest := saved or wanted):
            raise SetupError(f"{path} holds no evaluation: it has no {MANIFEST}")
        self.manifest = manifest
        # A game whose row is lost is opened again, and found to be finished.
        self._rows = {row.game: row for row in files.rows(files.content(path / ROWS), GameRow)}

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            held = filelock.FileLock(self.path / "eval.lock").acquire(blocking=False)
        except filelock.Timeout:
            raise SetupError(f"another civseat eval is running in {self.path}") from None
        with held:
            replace_file(
                self.path / MANIFEST, msgspec.json.format(msgspec.json.encode(self.manifest))
            )
            self._write_rows()
            try:
                yield
            finally:
                self._write_rows()

    def is_finished(self, pairing: Pairing) -> bool:
        row = self._rows.get(pairing.name)
        return row is not None and row.status == "finished"

    def keep(self, row: GameRow) -> None:
        """A game's last line counts. The file is put in order when the run stops."""
        self._rows[row.game] = row
        with (self.path / ROWS).open("ab") as file:
            file.write(files.line(self._priced(row)))

    def rows(self) -> list[GameRow]:
        """One for every game, be it finished, failed or not yet begun."""
        rows = []
        for pairing in self.manifest.games:
            row = self._rows.get(pairing.name)
            if not (row and row.status == "finished"):
                row = games.unfinished(pairing, self.path, row.error if row else None)
            rows.append(self._priced(row))
        return rows

    def spent(self) -> float:
        return sum(seat.cost or 0 for row in self.rows() for seat in row.seats)

    def _priced(self, row: GameRow) -> GameRow:
        for seat in row.seats:
            price = self.manifest.prices.get(seat.player)
            seat.cost = round(price.of(seat.usage), 6) if price else None
        return row

    def _write_rows(self) -> None:
        replace_file(self.path / ROWS, b"".join(map(files.line, self.rows())))


def _extend(saved: Manifest, wanted: Manifest, path: Path) -> None:
    had = saved.settings()
    for name, value in wanted.settings().items():
        if had[name] != value:
            raise SetupError(
                f"{path} holds a run with other settings: {name} is {had[name]} there, and {value}"
                " here. Give another --out"
            )
    saved.suite = wanted.suite  # its scenario files may have moved
    saved.players = list(dict.fromkeys([*saved.players, *wanted.players]))
    saved.games = list(dict.fromkeys([*saved.games, *wanted.games]))
    saved.seeds = max(saved.seeds, wanted.seeds)
