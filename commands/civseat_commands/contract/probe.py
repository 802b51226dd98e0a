"""Runs the generated property tests against a live server."""

from collections import defaultdict
from contextlib import suppress
from operator import methodcaller
from random import Random
from typing import Any, TypeVar

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from civseat.surface import Call, Json
from civseat_commands.contract import attempts, machine
from civseat_commands.contract.checks import objects
from civseat_commands.contract.form import Expect
from civseat_commands.contract.steps import Reading, take
from civseat_commands.contract.subject import Subject, Withheld
from civseat_commands.contract.turns import Finish

T = TypeVar("T")


class LiveProbe:
    """The generated tests' probe of one game."""

    def __init__(
        self,
        subject: Subject,
        seed: int,
        examples: int = 5,
        walks: int = 2,
        effort: attempts.Effort | None = None,
    ) -> None:
        self.contract, self.subject = subject.contract, subject
        self._examples, self._seed, self._walks = examples, seed, walks
        self._effort = effort or attempts.Effort()
        self._numbers: dict[str, dict[int, None]] = defaultdict(dict)
        self._names: dict[str, dict[str, None]] = defaultdict(dict)
        self._calls: dict[str, list[Json]] = defaultdict(list)

    def proves(self, operation: str) -> None:
        turns, served = self.contract.claims.turns, self.contract.surface.operations[operation]
        if not turns or operation != turns.finish.operation:
            attempts.prove(self.subject, served, Random(f"{self._seed} {operation}"), self._effort)
        elif self.subject.writes:
            take(self.subject, Finish(turns))

    def plays(self) -> None:
        operations = list(self.contract.surface.operations.values())
        machine.walk(self.subject, operations, self._seed, self._walks)

    def look_around(self) -> None:
        """Learn numbers and names from the examples, and from each read that needs no argument."""
        for operation in self.contract.surface.operations.values():
            if self.subject.game not in operation.gaps:
                self._learn_names(operation.arguments, operation.example)
                if operation.category == "query" and not operation.arguments.get("required"):
                    self._learn(
                        take(self.subject, Reading(methodcaller("read", operation.key, {})))
                    )

    def _learn(self, reply: object) -> None:
        for holder in objects(reply):
            for name, value in holder.items():
                if type(value) is int:
                    self._numbers[name][value] = None
        for tool, offer in self.contract.offered(reply):
            self._calls[tool].append(offer)
            self._learn_offer(tool, offer)

    def _learn_offer(self, tool: str, offer: Json) -> None:
        if operation := self.contract.operation(tool, offer):
            self._learn_names(operation.arguments, offer | offer.get(operation.bag, {}))

    def _learn_names(self, shape: Json, value: Any) -> None:
        """Sort names by vocabulary: arguments that are called alike may take different ones."""
        if isinstance(value, str) and "x-names" in shape:
            self._names[shape["x-names"]][value] = None
        elif isinstance(value, list):
            for item in value:
                self._learn_names(shape.get("items", {}), item)
        elif isinstance(value, dict):
            for name, inner in shape.get("properties", {}).items():
                self._learn_names(inner, value.get(name))

    def numbers(self, name: str, least: int, most: int) -> st.SearchStrategy[int]:
        known = [number for number in self._numbers[name] if least <= number <= most]
        anywhere = st.integers(least, most)
        likely = st.sampled_from(known) if known else st.integers(max(least, 0), min(most, 20))
        return st.integers(0, 3).flatmap(lambda roll: likely if roll < 3 else anywhere)

    def names(self, vocabulary: str) -> st.SearchStrategy[str]:
        known = list(self._names[vocabulary])
        return st.sampled_from(known) if known else st.nothing()

    def texts(self) -> st.SearchStrategy[str]:
        return st.text(max_size=20).map("A{}".format)  # never blank, which would mean unset

    def calls(self, tool: str) -> st.SearchStrategy[Json]:
        latest = self._calls[tool][-50:]
        return st.sampled_from(latest) if latest else st.nothing()

    def well_formed(self, operation: str, arguments: st.SearchStrategy[Json]) -> None:
        served = self.contract.surface.operations[operation]
        pairs = served.arguments.get("dependentRequired", {})
        for values in self._draw(arguments):
            whole = {k: v for k, v in values.items() if all(p in values for p in pairs.get(k, ()))}
            with suppress(Withheld):
                take(self.subject, Expect(operation, Call(served, whole).wire()))

    def refused(self, operation: str, code: str, call: Json) -> None:
        with suppress(Withheld):
            take(self.subject, Expect(operation, call, code))

    def _draw(self, strategy: st.SearchStrategy[T]) -> list[T]:
        drawn: list[T] = []

        @seed(self._seed)
        @settings(machine.DRAW_ONLY, max_examples=self._examples)
        @given(strategy)
        def collect(value: T) -> None:
            drawn.append(value)

        collect()
        return drawn
