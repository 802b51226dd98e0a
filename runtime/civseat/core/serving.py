"""Serves any generated spec from a bridge, with no turns, saves or records."""

import signal
from collections.abc import Iterator
from typing import Any

import anyio

from civseat.core.dispatch import Dispatcher
from civseat.core.host import Host
from civseat.core.stdio import serve_stdio
from civseat.core.surface import Surface
from civseat.core.transport import mcp_server
from civseat.errors import SetupError


def serve_spec(package: str, bridge: Any, *, game: str | None = None, version: str = "0") -> None:
    """Answer an MCP client on standard input and output until it disconnects.

    `package` is the one that `civseat generate` wrote. The bridge has a method for each view and
    verb. `game` says which of the spec's games it plays, if there are several.
    """
    surface = Surface.load(package)
    games = list(surface.instructions)
    if game not in games and (game or len(games) > 1):
        raise SetupError(f"pass game= as one of the spec's games: {', '.join(games)}")
    game = game or games[0]
    wanted = dict.fromkeys(_methods(surface, game))
    if missing := [name for name in wanted if not callable(getattr(bridge, name, None))]:
        raise SetupError(f"the bridge lacks these methods: {', '.join(missing)}")
    dispatcher = Dispatcher(Host(surface, game, bridge, bridge))
    # Nothing can wake the thread that reads standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(serve_stdio, mcp_server({"": dispatcher}, version), dispatcher)


def _methods(surface: Surface, game: str) -> Iterator[str]:
    for operation in surface.operations.values():
        if game not in operation.gaps:
            yield operation.method
            yield from [f"{operation.method}_offers"] * operation.offers
            yield from ["names"] * _takes_names(operation.arguments)


def _takes_names(schema: object) -> bool:
    return isinstance(schema, dict) and (
        "x-names" in schema or any(map(_takes_names, schema.values()))
    )
