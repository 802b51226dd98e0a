"""Runs the generated property tests against a live server."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from civseat.clients.contract.checks import Contract, objects, require
from civseat.core.surface import Call, Json

T = TypeVar("T")
Send = Callable[[str, Json], tuple[str, bool]]

# The refusals that a call earns for its form alone.
FORM = {"unknown_argument", "misplaced_argument", "wrong_type", "out_of_range", "too_large"}
FORM |= {"unknown_object", "unknown_view", "unknown_target", "unknown_action", "unknown_choice"}


class LiveProbe:
    def __init__(self, contract: Contract, send: Send, game: str, examples: int, seed: int) -> None:
        self.contract = contract
        self.game = game
        self._send = send
        self._examples, self._seed = examples, seed
        self._numbers: dict[str, dict[int, None]] = defaultdict(dict)
        self._names: dict[str, dict[str, None]] = defaultdict(dict)
        self._calls: dict[str, list[Json]] = defaultdict(list)
        for operation in contract.surface.operations.values():
            if game not in operation.gaps:
                self._learn_names(operation.arguments, operation.example)

    def call(self, tool: str, arguments: Json) -> Any:
        """Send a call, check its reply, and learn live values from it."""
        reply = self.contract.check(tool, arguments, *self._send(tool, arguments))
        for holder in objects(reply):
            for name, value in holder.items():
                if type(value) is int:
                    self._numbers[name][value] = None
        for offering, offer in self.contract.offered(reply):
            self._calls[offering].append(offer)
            self._learn_offer(offering, offer)
        return reply

    def look_around(self) -> None:
        """Make each read that needs no argument."""
        for operation in self.contract.surface.operations.values():
            if operation.category == "query" and not operation.arguments.get("required"):
                self.call(operation.tool, Call(operation, {}).wire())

    def _learn_offer(self, tool: str, offer: Json) -> None:
        for operation in self.contract.surface.operations.values():
            if operation.tool == tool and operation.selected.items() <= offer.items():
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
        return st.sampled_from(self._calls[tool]) if self._calls[tool] else st.nothing()

    def well_formed(self, operation: str, arguments: st.SearchStrategy[Json]) -> None:
        served = self.contract.surface.operations[operation]
        pairs = served.arguments.get("dependentRequired", {})
        for values in self._draw(arguments):
            whole = {k: v for k, v in values.items() if all(p in values for p in pairs.get(k, ()))}
            reply = self.call(served.tool, Call(served, whole).wire())
            code = (
                reply.get("code") if isinstance(reply, dict) and reply.get("ok") is False else None
            )
            require(code not in FORM, f"well-formed {whole} was refused: {reply}")
            lacking = self.game in served.gaps
            require(lacking == (code == "unsupported"), f"declared gap: {lacking}; reply: {reply}")
            if code:
                self._copy_example(served.tool, reply)

    def refused(self, operation: str, code: str, call: Json) -> None:
        served = self.contract.surface.operations[operation]
        reply = self.call(served.tool, call)
        earned = reply.get("code") if isinstance(reply, dict) else None
        allowed = {code, "unsupported"} if self.game in served.gaps else {code}
        require(earned in allowed, f"{call} should earn {code}, but got {reply}")
        self._copy_example(served.tool, reply)

    def _copy_example(self, tool: str, refusal: Json) -> None:
        if "example" in refusal:
            reply = self.call(tool, refusal["example"])
            worked = not isinstance(reply, dict) or reply.get("ok") is not False
            require(worked, f"the example of {refusal} was refused: {reply}")

    def _draw(self, strategy: st.SearchStrategy[T]) -> list[T]:
        """All draws first: sending them changes the game, which Hypothesis could not replay."""
        drawn: list[T] = []

        @seed(self._seed)
        @settings(
            max_examples=self._examples,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(strategy)
        def collect(value: T) -> None:
            drawn.append(value)

        collect()
        return drawn
