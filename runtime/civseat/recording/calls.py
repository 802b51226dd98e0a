"""One run's tool log and its spatial rows."""

import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

import msgspec

from civseat.core.caller import Exchange
from civseat.core.fillers import unquoted
from civseat.core.spelling import quoted
from civseat.core.surface import Call, Surface
from civseat.recording import files
from civseat.recording.attention import Gaze, Shown, as_pairs, collect
from civseat.store.folder import Run
from civseat_generated import records as r

SUMMARY_LENGTH = 200
ENDLESS_NUMBER = re.compile(r"-?\d{100,}")


@dataclass
class Trail:
    """What a call has done on its way, step by step."""

    turn: int | None = None  # when it came
    orders: list[r.LoggedOrder] = field(default_factory=list)
    standing: list[r.StandingAct] = field(default_factory=list)
    shown: dict[int, Shown] = field(default_factory=dict)  # by turn


def _loggable(value: object) -> object:
    """Endless numbers are clipped. DuckDB will not load keys that differ only by case."""
    if isinstance(value, int | str) and ENDLESS_NUMBER.fullmatch(str(value)):
        return quoted(value)
    if isinstance(value, dict):
        return {key.lower(): _loggable(item) for key, item in value.items()}
    return [_loggable(item) for item in value] if isinstance(value, list) else value


class CallLog:
    def __init__(self, surface: Surface, run: Run, model: str | None) -> None:
        self.run = run
        self._surface = surface
        self._model = model
        self._log = files.Appender(run.file(surface.files["log"]))
        self._spatial = files.Appender(run.file(surface.files["spatial"]))
        self.gaze = Gaze(self._spatial.path)
        # A resumed game goes on from where its log stops.
        earlier = files.content(self._log.path)
        self._seq = earlier.count(b"\n")
        self.over = b'"type":"game_over"' in earlier
        self.final: r.Frame | None = None
        self._suggested: list[r.Json] = []
        briefed = earlier.rfind(b'\\"my_turn\\":')
        last = earlier[earlier.rfind(b"\n", 0, briefed) + 1 :] if briefed >= 0 else b""
        for row in files.rows(last.partition(b"\n")[0], r.LogRow):
            self._note_briefing(msgspec.json.decode(row.result))

    def close(self) -> None:
        self._log.close()
        self._spatial.close()

    def order(self, trail: Trail, turn: int, call: Call, reply: r.Json) -> None:
        """An order or answer has run, alone or in a batch."""
        sent = Call(call.operation, call.values | {"action_id": None}).wire()
        trail.orders.append(
            r.LoggedOrder(
                operation=call.operation.key,
                success=reply["ok"] is True,
                code=reply.get("code"),
                suggested=sent in self._suggested,
            )
        )
        if reply["ok"]:
            shown = self.shown(trail, turn)
            collect(call.operation.places, reply, shown)
            collect({"at": "pair", "type": call.operation.attention}, call.values, shown)

    def shown(self, trail: Trail, turn: int) -> Shown:
        if turn not in trail.shown:
            trail.shown[turn] = defaultdict(set)
        self.gaze.add(turn, trail.shown[turn])
        return trail.shown[turn]

    def call(self, exchange: Exchange, trail: Trail, turn: int) -> None:
        """A call is over, answered or not."""
        operation = exchange.call.operation if exchange.call else None
        reply = msgspec.json.decode(exchange.text) if exchange.text else {}
        fields = reply if isinstance(reply, dict) else {}
        briefed = exchange.done and "my_turn" in fields
        if operation and exchange.done and (briefed or operation.category != "action"):
            collect(operation.places, reply, self.shown(trail, turn))
        selectors = self._surface.tools[operation.tool].selectors if operation else {}
        guessed = not exchange.done and fields.get("code") in selectors.values()
        # A call that names no operation counts as its tool's first.
        known = (op for op in self._surface.operations.values() if op.tool == exchange.tool)
        category = operation.category if operation else next((op.category for op in known), "query")
        row = r.LogRow(
            game=self.run.game,
            civ=self.run.civ,
            seed=self.run.seed,
            session=self.run.id,
            run=self.run.id,
            settings=msgspec.convert(self.run.settings, r.GameSettings),
            ts=round(exchange.began, 3),
            turn=turn if trail.turn is None else trail.turn,
            seq=self._seq,
            type="tool_call" if exchange.done else "error",
            tool=operation.tool if operation else quoted(exchange.tool).strip("'"),
            operation=operation.key if operation and not guessed else None,
            category=cast(r.Category, category),
            params=self._params(exchange.arguments),
            result_summary=exchange.text[:SUMMARY_LENGTH],
            result=exchange.text,
            duration_ms=round((time.time() - exchange.began) * 1000, 2),
            success=exchange.done,
            code=None if exchange.done else fields.get("code"),
            orders=trail.orders,
            standing_orders=trail.standing,
            agent_client=exchange.caller.client,
            agent_model=self._model,
        )
        self._write(row)
        self._write_plots(row, trail)
        if briefed:
            self._note_briefing(fields)
            if "game_over" in fields and not self.over:
                self._write_outcome(row, turn, fields["game_over"])
        if exchange.changed:
            self._log.sync()

    def _write(self, row: r.LogRow) -> None:
        self._log.add(files.line(row))
        self._seq += 1

    def _params(self, arguments: object) -> Any:
        with suppress(TypeError, ValueError, RecursionError):
            return msgspec.Raw(msgspec.json.encode(_loggable(unquoted(arguments) or {})))
        return {"unreadable": quoted(arguments)}

    def _write_plots(self, call: r.LogRow, trail: Trail) -> None:
        rows = [
            r.SpatialRow(
                game=call.game,
                run=call.run,
                turn=turn,
                seq=call.seq,
                tool=call.tool,
                type=kind,
                tiles=as_pairs(plots),
                n_tiles=len(plots),
                ts=call.ts,
                ms=call.duration_ms,
            )
            for turn, shown in trail.shown.items()
            for kind, plots in shown.items()
            if plots
        ]
        if rows:
            self._spatial.add(b"".join(map(files.line, rows)))

    def _write_outcome(self, last: r.LogRow, turn: int, over: r.Json) -> None:
        self.over = True
        outcome = r.Outcome(
            is_defeat=not over["won"],
            winner_civ=over.get("winner"),
            victory_type=over["how"],
            final=self.final,
        )
        blank = {"params": {}, "result": "", "result_summary": "", "duration_ms": 0, "orders": []}
        ending = {"type": "game_over", "turn": turn, "seq": self._seq, "outcome": outcome}
        self._write(msgspec.structs.replace(last, standing_orders=[], **blank, **ending))

    def _note_briefing(self, briefing: r.Json) -> None:
        todo = briefing.get("todo", ()) if isinstance(briefing, dict) else ()
        self._suggested = [entry.get("call") or entry["answer"] for entry in todo]
