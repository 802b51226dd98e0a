"""Finds the run to report on, without taking its game."""

import re
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from civseat.archive import RECORDS, GameFiles, Run, Store, size
from civseat.errors import SetupError
from civseat.surface import Surface
from civseat_commands.report.save import Save, written


class Seat(NamedTuple):
    run: Run
    save: Save


def seats_of(path: Path) -> list[Seat]:
    """The current run of each seat in a game's file. There is none until the game has started."""
    if not size(path):
        return []
    with closing(Store(path, write=False)) as store:
        settings = store.settings()
    if "run" not in settings:
        return []
    civs = [settings["civ"], *settings.get("seated", [])[1:]]
    return [
        Seat(
            Run(path.parents[1], civ, settings["seed"], settings["run"]),
            Save(path, settings["game"], number),
        )
        for number, civ in enumerate(civs)
    ]


def save_of(run: Run) -> Save | None:
    """The game whose current run it is, if that is still in the data folder."""
    for path in sorted((run.data / "games").glob("*.sqlite"), key=written, reverse=True):
        with suppress(SetupError):  # another game's damage is not this report's concern
            for seat in seats_of(path):
                if (seat.run.game, seat.run.id) == (run.game, run.id):
                    return seat.save
    return None


def _current(files: GameFiles, kind: str | None = None) -> Run | None:
    seats = seats_of(files.database)
    return seats[0].run if seats and kind in (None, seats[0].save.kind) else None


def run_of_game(files: GameFiles) -> Run:
    if run := _current(files):
        return run
    saves = sorted(files.database.parent.glob("*.sqlite"), key=lambda path: -path.stat().st_mtime)
    others = ", ".join(path.stem for path in saves[:5] if path != files.database)
    hint = f"; the latest games there: {others}" if others else ""
    raise SetupError(f"no game '{files.name}' has been played in {files.data}{hint}")


def latest_run(surface: Surface, data: Path, kind: str) -> Run:
    """The most recently written, among the games of one kind."""

    def recorded(run: Run) -> float:
        paths = (run.file(pattern) for pattern in surface.files.values())
        return max((path.stat().st_mtime for path in paths if path.exists()), default=0)

    saves = (data / "games").glob(f"{kind}-*.sqlite")
    if runs := [run for path in saves if (run := _current(GameFiles(data, path.stem), kind))]:
        return max(runs, key=recorded)
    raise SetupError(f"no {kind} run is recorded in {data}")


def run_by_id(surface: Surface, data: Path, id: str) -> Run:
    for pattern in surface.files.values():
        before, after = map(re.escape, pattern.split("{run}"))
        name = re.compile(rf"{before}(.*)_(-?\d+)_{re.escape(id)}{after}")
        for path in (data / RECORDS).glob(pattern.format(run="*")):
            if found := name.fullmatch(path.name):
                return Run(data, found[1], int(found[2]), id)
    raise SetupError(f"no run {id[:80]!r} is recorded in {data}; its id ends its files' names")
