"""Connects calls to the methods of a bridge, and of the views derived from it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any, Protocol, TypeVar

import msgspec

from civseat.core.caller import Exchange
from civseat.core.refusal import legal
from civseat.core.surface import Call, Json, Operation, Surface

T = TypeVar("T")


def offered(surface: Surface, offer: Any) -> tuple[Call, Json]:
    """A typed verb as a call, and the figures that stand beside it."""
    operation = surface.operations[offer.operation]
    figures: Json = msgspec.to_builtins(offer)
    values = {name: figures.pop(name) for name in operation.passed if name in figures}
    return Call(operation, values), figures


def _batches(call: Call) -> Json:
    return {
        name: [member.wire() for member in value]
        for name, value in call.values.items()
        if isinstance(value, list) and value and isinstance(value[0], Call)
    }


class Handler(Protocol):
    """Serves one call. Its plain methods touch the game, so they are called inside a step."""

    @property
    def surface(self) -> Surface: ...

    @property
    def game(self) -> str: ...

    async def step(self, work: Callable[[], T]) -> T:
        """Run work with the game to itself."""

    async def run(self, call: Call) -> object: ...

    def look(self, call: Call) -> object:
        """Answer a read."""

    def check(self, call: Call) -> None:
        """Raise the refusal that this call would earn now, and change nothing."""

    def offers(self, operation: Operation, subject: Json) -> list[Json]:
        """The arguments with which a verb would succeed now. The subject holds its id, if any."""


class Service(Protocol):
    """What a dispatcher serves."""

    @property
    def surface(self) -> Surface: ...

    @property
    def game(self) -> str: ...

    def names(self, kind: str) -> Mapping[str, str]:
        """Each spelling of this kind of name, and the name that replies use for it."""

    def serving(self, exchange: Exchange) -> AbstractContextManager[Handler]:
        """The handler of one call. The context ends with the call, answered or not."""


class Host:
    """Calls a bridge's methods. Alone, it serves a game that needs no turns, locks or store."""

    def __init__(self, surface: Surface, game: str, bridge: Any, views: Any = None) -> None:
        self.surface = surface
        self.game = game
        self._bridge = bridge
        self._views = views
        self._records = import_module(f"{surface.package}.records")

    def serving(self, exchange: Exchange) -> AbstractContextManager[Handler]:
        return nullcontext(self)

    async def step(self, work: Callable[[], T]) -> T:
        return work()

    async def run(self, call: Call) -> object:
        if call.operation.category == "query":
            return self.look(call)
        return {"ok": True, **msgspec.to_builtins(self.plan(call)())}

    def names(self, kind: str) -> Mapping[str, str]:
        names: Mapping[str, str] = self._bridge.names(kind)
        return names

    def look(self, call: Call) -> object:
        operation = call.operation
        method = getattr(self._views if operation.derived else self._bridge, operation.method)
        return method(**call.passed)

    def record(self, call: Call) -> Any:
        """A verb's arguments as its generated record. The calls of a batch stand as sent."""
        values = call.values | _batches(call)
        return msgspec.convert(values, getattr(self._records, call.operation.record))

    def plan(self, call: Call) -> Callable[[], object]:
        """Check a verb, and return what carries it out."""
        order = self.record(call)
        owner = self._views if call.operation.leaves_game_alone else self._bridge
        plan: Callable[[], object] = getattr(owner, call.operation.method)(order)
        return plan

    def check(self, call: Call) -> None:
        if call.operation.category == "query":
            self.look(call)
        else:
            self.plan(call)

    def offers(self, operation: Operation, subject: Json) -> list[Json]:
        if operation.offers:
            listed = getattr(self._bridge, f"{operation.method}_offers")(**subject)
            return [offered(self.surface, offer)[0].values for offer in listed]
        tries = (subject | arguments for arguments in operation.tries)
        return legal(lambda values: self.plan(Call(operation, values)), tries)
