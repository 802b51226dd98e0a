"""The retail game as a whole, and the bridge of its one seat."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from civseat.bridge import Call, Findings, Sending, Surface, Witness
from civseat_civ5 import doctor, ini_files
from civseat_civ5.client import Client, arguments
from civseat_civ5.decoding import typed
from civseat_civ5.options import tuner_address
from civseat_civ5.orders import Order, polls, when_idle
from civseat_generated import records as r
from civseat_generated.bridge import Bridge, Plan
from civseat_generated.remote import REPLIES, Remote

T = TypeVar("T")
FIXED = ("geometry", "rules", "vocabulary")  # until another game is loaded
POLL_SECONDS = 0.05
END_TURN_SECONDS = 20.0  # for the queued moves, which the game makes first


def _key(fact: str, values: Mapping[str, object]) -> tuple[str, str]:
    return fact, repr(sorted(values.items()))


class Civ5(Remote):
    def __init__(self, surface: Surface, options: r.Json) -> None:
        self.surface = surface
        self.address = tuner_address(options)
        self.client = Client(surface, self.address)
        self._at_hand: dict[tuple[str, str], r.Json] = {}

    def bridge(self, seat: int) -> Bridge:
        return self

    def seats(self) -> int:
        return 1

    def connection(self) -> str:
        return f"tuner-{self.address[1]}"

    def diagnose(self, findings: Findings, config: Path | None) -> bool:
        ini_files.check(findings, config)
        return doctor.check(findings, self.address)

    def open(self, witness: Witness) -> None:
        self.client.witness = witness

    def close(self) -> None:
        self.client.tuner.close()

    def forget(self) -> None:
        self._at_hand.clear()
        self.client.clock = None

    def prefetch(self, call: Call) -> None:
        operation = call.operation
        shapes = operation.shapes.items()
        values = {
            name: shape["default"] for name, shape in shapes if "default" in shape
        } | call.values
        taken = values.keys() & operation.passed
        wanted: list[tuple[str, r.Json]] = []
        for need in operation.needs + (
            operation.full_needs if values.get("detail") == "full" else []
        ):
            if "offers" in need:
                verb = self.surface.operations[need["offers"]]
                need = {"fact": f"{verb.method}_offers", "args": {"id"} & set(verb.passed)}
            wanted.append((need["fact"], {n: values[n] for n in need["args"] if n in taken}))
        self._fetch(wanted)

    def _fetch(self, wanted: list[tuple[str, r.Json]]) -> None:
        missing = [
            (fact, values)
            for fact, values in wanted
            if _key(fact, values) not in self._at_hand and fact not in self.client.constants
        ]
        if missing or (wanted and self.client.clock is None):
            results = self.client.read(*(("read", fact, values) for fact, values in missing))
            self._at_hand |= {
                _key(*asked): got for asked, got in zip(missing, results, strict=True)
            }

    def fetch(self, fact: str, reply: type[T], /, **given: object) -> T:
        if fact in self.client.constants:
            return cast(T, self.client.constants[fact])
        values = {name: value for name, value in given.items() if value is not None}
        self._fetch([(fact, values)])
        value = typed(self.client.value(self._at_hand[_key(fact, values)]), reply)
        if fact in FIXED:
            self.client.constants[fact] = value
        return value

    def clock(self) -> r.Clock:
        if self.client.clock is None:  # every answer carries it
            self.client.read()
        assert self.client.clock
        return self.client.clock

    def names(self, kind: str) -> Mapping[str, str]:
        return self.fetch("vocabulary", dict[str, dict[str, str]])[kind]

    def check(self, verb: r.Verb, reply: type[T]) -> Plan[T]:
        name, values = self.surface.operations[verb.operation].method, arguments(verb)
        memo = when_idle(self.client, self.client.read, ("check", name, values))
        self._at_hand.clear()
        return cast(Plan[T], Order(self.client, name, values, reply, memo, sent=False))

    def resume(self, operation: str, values: r.Json, memo: r.Json) -> Sending:
        verb = self.surface.operations[operation]
        record: Any = getattr(r, verb.record)
        whole = arguments(typed(values, record))
        return Order(self.client, verb.method, whole, REPLIES[operation], memo["memo"], sent=True)

    def turn(self) -> int:
        return self.clock().turn

    def end_turn(self, seat: int) -> None:
        """The Lua ends only the turn named, and only while it is open, so asking again is safe."""
        turn = self.turn()

        def finish(**flags: bool) -> object:
            (result,) = self.client.read(("turn", "finish", {"turn": turn} | flags))
            return self.client.value(result)

        if not (finish(first=True) or any(finish() for _ in polls(END_TURN_SECONDS))):
            finish(last=True)
        self._at_hand.clear()

    def rivals_to_move(self) -> bool:
        self._fetch([("questions", {})])
        return not (self.clock().my_turn or self.clock().game_over or self.questions())

    def advance(self) -> None:
        self.client.value(self.client.read(("turn", "tend", 0))[0])
        if not self.clock().my_turn:
            time.sleep(POLL_SECONDS)

    def settle(self) -> list[tuple[int, r.News]]:
        news, self.client.news = self.client.news, []
        return [(0, item) for item in news]
