"""Records one seat's play. Whatever fails here is logged, and costs the game nothing."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from civseat.core.caller import Caller, Exchange
from civseat.core.surface import Call, Surface
from civseat.recording import diary, files, maps
from civseat.recording.attention import DISCOVERY, Gaze, newly_revealed
from civseat.recording.calls import CallLog, Trail
from civseat.store.database import Store
from civseat.store.folder import Run
from civseat_generated import records as r
from civseat_generated.bridge import Bridge

log = logging.getLogger(__name__)


@contextmanager
def _harmless(what: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("%s could not be recorded", what)


def frame(bridge: Bridge, seat: int, run: Run, gaze: Gaze, known: maps.Known) -> r.Frame:
    """The game as it stands."""
    turn, statistics, geometry = bridge.clock().turn, bridge.statistics(), bridge.geometry()
    return r.Frame(
        players=diary.player_rows(statistics, run, turn, seat),
        cities=statistics.cities,
        diplo_states=statistics.seat.diplo_states,
        sight=gaze.sight_row(run, turn, bridge.horizon(), bridge.units(), bridge.sight()),
        map=maps.row(run, turn, geometry, maps.changes(known, bridge.atlas(), geometry.width)),
    )


class Recorder:
    def __init__(
        self,
        surface: Surface,
        bridge: Bridge,
        seat: int,
        run: Callable[[], Run | None],
        model: str | None,
    ) -> None:
        self._surface = surface
        self._bridge = bridge
        self._seat = seat
        self._run = run
        self._model = model
        self._calls: CallLog | None = None
        self._early: deque[tuple[Exchange, Trail]] = deque(maxlen=100)  # before any game is known
        self._horizon: r.Horizon | None = None
        self._map: maps.Known | None = None
        self._statistics: r.Statistics | None = None
        # What the turn that is ending has added, in case its change fails.
        self._map_changes: maps.Known = {}
        self._next_statistics: r.Statistics | None = None

    def close(self) -> None:
        if self._calls:
            self._calls.close()
        self._calls = self._horizon = self._map = self._statistics = None

    def _log(self) -> CallLog | None:
        run = self._run()
        if run and (self._calls is None or self._calls.run != run):
            self.close()
            self._calls = CallLog(self._surface, run, self._model)
        return self._calls

    def call_ended(self, ended: Exchange, trail: Trail, turn: int) -> None:
        self._early.append((ended, trail))
        with _harmless("a call"):
            while self._early and (calls := self._log()):
                calls.call(*self._early.popleft(), turn)

    def order_ran(self, trail: Trail, turn: int, call: Call, reply: r.Json) -> None:
        with _harmless("an order"):
            if calls := self._log():
                calls.order(trail, turn, call, reply)

    def look_around(self, trail: Trail, turn: int, only_first: bool = False) -> None:
        """Inside a step: note the plots revealed since the last look."""
        with _harmless("a discovery"):
            calls = self._log()
            if calls and not (only_first and self._horizon):
                before, self._horizon = self._horizon, self._bridge.horizon()
                if before and (found := newly_revealed(before, self._horizon)):
                    calls.shown(trail, turn)[DISCOVERY].update(found)

    def game_ended(self) -> None:
        """Inside a step: keep the last frame for the log's closing row."""
        with _harmless("the end of the game"):
            if (calls := self._log()) and not calls.over:
                known = maps.recorded(calls.run.file(self._surface.files["map"]))
                calls.final = frame(self._bridge, self._seat, calls.run, calls.gaze, known)

    def turn_ends(self, store: Store, turn: int, caller: Caller) -> None:
        """Inside the change that ends a turn, so that its rows are made once and never lost."""
        self._map_changes, self._next_statistics = {}, None
        with _harmless("a turn"):
            if calls := self._log():
                self._post_turn(store, turn, caller, calls)

    def _post_turn(self, store: Store, turn: int, caller: Caller, calls: CallLog) -> None:
        bridge, run = self._bridge, calls.run
        paths = {kind: run.file(pattern) for kind, pattern in self._surface.files.items()}
        statistics = bridge.statistics()
        players = diary.player_rows(statistics, run, turn, self._seat)
        mine = next(row for row in players if row.is_agent)
        figures = msgspec.convert(mine, r.KeyFigures, from_attributes=True)
        if not store.add_figures(self._seat, turn, figures):
            return  # the retail game handed this turn back
        words = store.reflections(self._seat, turn)
        players[players.index(mine)] = diary.agent_row(mine, statistics, words, caller, self._model)
        store.post(paths["diary"].name, b"".join(map(files.line, players)))
        cities = diary.city_rows(statistics, self._statistics, run, turn)
        self._next_statistics = statistics
        store.post(paths["cities"].name, b"".join(map(files.line, cities)))
        sight = calls.gaze.sight_row(run, turn, bridge.horizon(), bridge.units(), bridge.sight())
        store.post(paths["sight"].name, files.line(sight))
        if self._map is None:
            self._map = maps.recorded(paths["map"])
        geometry = bridge.geometry()
        if changed := maps.changes(self._map, bridge.atlas(), geometry.width):
            row = maps.row(run, turn, geometry, changed)
            store.post(paths["map"].name, files.line(row))
            self._map_changes = changed

    def turn_ended(self, store: Store) -> None:
        """After that change has been committed."""
        self._statistics = self._next_statistics
        if self._map is not None:
            self._map |= self._map_changes
        with _harmless("a turn"):
            if run := self._run():
                files.deliver(store, run.folder)
