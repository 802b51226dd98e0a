"""Connects calls to the methods of a bridge, and of the views derived from it."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypeVar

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


class Host:
    """Serves a game that needs no turns, locks or store. A subclass adds those."""

    def __init__(self, surface: Surface, game: str, bridge: Any, views: Any = None) -> None:
        self.surface = surface
        self.game = game
        self._bridge = bridge
        self._views = views
        self._records = import_module(f"{surface.package}.records")

    async def step(self, work: Callable[[], T]) -> T:
        """Run work that touches the game. Every method below is called inside a step."""
        return work()

    async def run(self, call: Call) -> object:
        if call.operation.category == "query":
            return await self.step(lambda: self.look(call))
        return await self.step(lambda: {"ok": True, **msgspec.to_builtins(self.plan(call)())})

    def observe(self, ended: Exchange) -> None:
        """A call is over, answered or not. This is the one method that is outside a step."""

    def names(self, kind: str) -> Mapping[str, str]:
        names: Mapping[str, str] = self._bridge.names(kind)
        return names

    def prepare(self, call: Call) -> None:
        """A chance to fetch all that a read needs at once."""

    def look(self, call: Call) -> object:
        operation = call.operation
        self.prepare(call)
        method = getattr(self._views if operation.derived else self._bridge, operation.method)
        return method(**call.passed)

    def plan(self, call: Call) -> Callable[[], object]:
        """Check a verb, and return what carries it out."""
        order = msgspec.convert(call.values, getattr(self._records, call.operation.record))
        plan: Callable[[], object] = getattr(self._bridge, call.operation.method)(order)
        return plan

    def check(self, call: Call) -> None:
        """Raise the refusal that this call would earn now, and change nothing."""
        if call.operation.category == "query":
            self.look(call)
        else:
            self.plan(call)

    def offers(self, operation: Operation, subject: Json) -> list[Json]:
        """The arguments with which a verb would succeed now. The subject holds its id, if any."""
        if operation.offers:
            listed = getattr(self._bridge, f"{operation.method}_offers")(**subject)
            return [offered(self.surface, offer)[0].values for offer in listed]
        tries = (subject | arguments for arguments in operation.tries)
        return legal(lambda values: self.plan(Call(operation, values)), tries)
