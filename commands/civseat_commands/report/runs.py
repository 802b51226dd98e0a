"""Finds the run to report on, without taking its game."""

import re
from contextlib import closing
from pathlib import Path

from civseat.core.surface import Surface
from civseat.errors import SetupError
from civseat.store.database import Store
from civseat.store.folder import RECORDS, GameFiles, Run


def _current(files: GameFiles, kind: str | None = None) -> Run | None:
    if not (files.database.is_file() and files.database.stat().st_size):
        return None
    with closing(Store(files.database, write=False)) as store:
        settings = store.settings()
    if not {"civ", "seed", "run"} <= settings.keys() or kind not in (None, settings["game"]):
        return None
    return Run(files.data, settings["civ"], settings["seed"], settings["run"])


def run_of_game(files: GameFiles) -> Run:
    if run := _current(files):
        return run
    saves = sorted(files.database.parent.glob("*.sqlite"), key=lambda path: -path.stat().st_mtime)
    others = ", ".join(path.stem for path in saves[:5] if path != files.database)
    hint = f"; the latest games there: {others}" if others else ""
    raise SetupError(f"no game '{files.name}' has been played in {files.data}{hint}")


def latest_run(surface: Surface, data: Path, kind: str) -> Run:
    """The most recently written, among the games of one kind."""

    def written(run: Run) -> float:
        paths = (run.file(pattern) for pattern in surface.files.values())
        return max((path.stat().st_mtime for path in paths if path.exists()), default=0)

    saves = (data / "games").glob(f"{kind}-*.sqlite")
    if runs := [run for path in saves if (run := _current(GameFiles(data, path.stem), kind))]:
        return max(runs, key=written)
    raise SetupError(f"no {kind} run is recorded in {data}")


def run_by_id(surface: Surface, data: Path, id: str) -> Run:
    for pattern in surface.files.values():
        before, after = map(re.escape, pattern.split("{run}"))
        name = re.compile(rf"{before}(.*)_(-?\d+)_{re.escape(id)}{after}")
        for path in (data / RECORDS).glob(pattern.format(run="*")):
            if found := name.fullmatch(path.name):
                return Run(data, found[1], int(found[2]), id)
    raise SetupError(f"no run {id[:80]!r} is recorded in {data}; its id ends its files' names")
