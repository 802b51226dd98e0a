"""The plots that a reply showed, and what that leaves of the seat's sight unseen."""

import re
from collections import defaultdict
from functools import cache
from itertools import compress, count
from pathlib import Path
from typing import Any

import msgspec

from civseat.recording import files
from civseat.store.folder import Run
from civseat_generated import records as r

Plot = int  # x * SPAN + y, which sorts like the pair and is several times quicker
SPAN = 1000
Shown = defaultdict[str, set[Plot]]  # by type of attention
DISCOVERY, SCAN, ACTION = "discovery", "deliberate_scan", "deliberate_action"
_IN_TEXT = re.compile(r"\((\d{1,3}),(\d{1,3})\)")


def collect(finder: r.Json, value: Any, shown: Shown) -> None:
    """Follow an operation's generated finder through its reply."""
    if "each" in finder or "values" in finder:
        inner = finder.get("each") or finder["values"]
        items = value if "each" in finder else value.values()
        if inner.keys() == {"at", "type"} and inner["at"] == "pair":  # the usual long list
            shown[inner["type"]].update([i["x"] * SPAN + i["y"] for i in items if "x" in i])
        else:
            for item in items:
                collect(inner, item, shown)
        return
    match finder.get("at"):
        case "pair" if "x" in value:
            shown[finder["type"]].add(value["x"] * SPAN + value["y"])
        case "text" if "(" in value:
            shown[finder["type"]].update(int(x) * SPAN + int(y) for x, y in _IN_TEXT.findall(value))
        case "strip":
            cells = (
                value[finder["field"]][:: finder["cell"]]
                .replace(" ", "\0")
                .encode("ascii", "replace")
            )
            shown[finder["type"]].update(
                compress(count(value["x"] * SPAN + value["y"], SPAN), cells)
            )
    if "fields" in finder:
        for name, inner in finder["fields"].items():
            if name in value:
                collect(inner, value[name], shown)


@cache
def _pair(plot: Plot) -> bytes:
    return b"[%d,%d]" % divmod(plot, SPAN)


def as_pairs(plots: set[Plot]) -> Any:
    """Sorted [x, y] pairs, as finished JSON."""
    return msgspec.Raw(b"[%s]" % b",".join(map(_pair, sorted(plots))))


def plots_where(horizon: r.Horizon, pattern: str) -> list[Plot]:
    indexes = (match.start() for match in re.finditer(pattern, horizon.plots))
    return [index % horizon.width * SPAN + index // horizon.width for index in indexes]


def newly_revealed(before: r.Horizon, now: r.Horizon) -> list[Plot]:
    if before.plots.count("0") == now.plots.count("0"):
        return []
    # Discoveries are in sight or came with a map, so few plots need a look in the usual case.
    old = before.plots
    in_sight = [m.start() for m in re.finditer("2", now.plots) if old[m.start()] == "0"]
    if len(in_sight) < old.count("0") - now.plots.count("0"):
        in_sight = [i for i, sign in enumerate(now.plots) if sign != "0" and old[i] == "0"]
    return [index % now.width * SPAN + index // now.width for index in in_sight]


class Gaze:
    """When each plot was last shown, and last looked at."""

    def __init__(self, spatial_file: Path) -> None:
        self._unread: Path | None = spatial_file  # holds what earlier processes showed
        self._waiting: list[tuple[int, Shown]] = []
        self._shown: dict[Plot, int] = {}
        self._looked: dict[Plot, int] = {}

    def add(self, turn: int, shown: Shown) -> None:
        self._waiting.append((turn, shown))
        if len(self._waiting) > 1000:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._unread:
            for row in files.rows(files.content(self._unread), r.SpatialRow):
                self._note(row.turn, row.type, {x * SPAN + y for x, y in row.tiles})
            self._unread = None
        waiting, self._waiting = self._waiting, []
        for turn, shown in waiting:
            for kind, plots in shown.items():
                self._note(turn, kind, plots)

    def _note(self, turn: int, kind: str, plots: set[Plot]) -> None:
        if kind != DISCOVERY:
            self._shown.update(dict.fromkeys(plots, turn))
        if kind in (SCAN, ACTION):
            self._looked.update(dict.fromkeys(plots, turn))

    def sight_row(
        self,
        run: Run,
        turn: int,
        horizon: r.Horizon,
        mine: list[r.Unit],
        seen: list[r.ForeignUnit],
    ) -> r.SightRow:
        self._catch_up()
        visible, width = plots_where(horizon, "2"), horizon.width

        def share(missed: int) -> float:
            return round(missed / max(len(visible), 1), 3)

        return r.SightRow(
            game=run.game,
            run=run.id,
            turn=turn,
            visible=[
                [y, span.start(), span.end() - 1]
                for y in range(len(horizon.plots) // width)
                for span in re.finditer("2+", horizon.plots[y * width : (y + 1) * width])
            ],
            n_visible=len(visible),
            unshown=share(sum(self._shown.get(plot) != turn for plot in visible)),
            never_shown=share(sum(plot not in self._shown for plot in visible)),
            unlooked=share(sum(self._looked.get(plot) != turn for plot in visible)),
            units=[r.Marker(type=u.type, x=u.x, y=u.y, id=u.id, hp=u.hp) for u in mine]
            + [r.Marker(type=u.type, x=u.x, y=u.y, owner=u.owner, hp=u.hp) for u in seen],
            threats=[
                r.SeenThreat(
                    type=foe.type,
                    x=foe.x,
                    y=foe.y,
                    owner=foe.owner,
                    shown=self._shown.get(foe.x * SPAN + foe.y) == turn,
                    looked=self._looked.get(foe.x * SPAN + foe.y) == turn,
                )
                for foe in seen
                if foe.hostile and foe.strength
            ],
        )
