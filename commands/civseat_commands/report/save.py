"""What only a game's file has: dated news, the notebook and the present. No lock is taken."""

from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from civseat import games
from civseat.archive import Gaze, Run, Store, companion, frame, maps, migrate
from civseat.games import SavedGame
from civseat.surface import Surface
from civseat_generated import records as r

_installed = cache(games.load)


class Changes(NamedTuple):
    turn: int | None  # unknown for a game that saves itself
    news: list[r.News]
    notebook: list[tuple[str, int, Any]]


def written(path: Path) -> float:
    """When a game's file last changed. A reader may leave an empty log beside it."""
    times = [0.0]
    for part in (path, companion(path, "wal")):
        try:
            found = part.stat()
        except FileNotFoundError:
            continue
        times.append(found.st_mtime if found.st_size else 0)
    return max(times)


class Save:
    """The file is open only while it is being read, so that it may be rewound or deleted."""

    def __init__(self, path: Path, kind: str, seat: int) -> None:
        self.path, self.kind, self._seat = path, kind, seat
        self._last_news = self._notebook_turn = 0
        self._revision: int | None = None
        self._game: SavedGame | None = None

    def changes(self) -> Changes:
        with closing(Store(self.path, write=False)) as store:
            last = store.last_news()
            news = store.news(self._seat, self._last_news)
            if store.last_news() != last:  # more came meanwhile, so the next reading takes it all
                last, news = self._last_news, []
            old = store.is_format_1()
            notebook = [] if old else store.notebook_since(self._seat, self._notebook_turn)
            turn = store.snapshot_turn()
        self._last_news = last
        self._notebook_turn = notebook[-1][1] if notebook else self._notebook_turn
        return Changes(turn, news, notebook)

    def present(
        self, surface: Surface, run: Run, known: maps.Known
    ) -> tuple[r.Frame, r.Clock] | None:
        """The game as last saved, if civseat saves it and it has changed since the last call."""
        if not issubclass(kind := _installed(self.kind), SavedGame):
            return None
        game = self._game = self._game or kind(surface, {})
        with closing(Store(self.path, write=False)) as store:
            revision = -1 if store.is_format_1() else store.revision()
            if revision == self._revision:
                return None
            self._revision, run = revision, replace(run, settings=store.settings())
            state = self._migrated(surface, game, store) if revision < 0 else store.state()
        game.restore(state)
        bridge = game.bridge(self._seat)
        return frame(bridge, self._seat, run, Gaze(Path()), known), bridge.clock()

    def _migrated(self, surface: Surface, game: SavedGame, store: Store) -> bytes:
        """Format 1 has no current state, so its last turn is replayed in a copy."""
        with TemporaryDirectory() as folder:
            store.copy_to(path := Path(folder, self.path.name))
            with closing(Store(path)) as copy:
                migrate(surface, self.kind, game, copy)
                return copy.state()
