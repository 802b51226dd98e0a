"""An MCP server through which a language model plays one seat of Civilization V."""

from importlib import import_module
from typing import TYPE_CHECKING

from civseat.errors import SetupError

if TYPE_CHECKING:
    from civseat.api import AsyncClient, AsyncGame, Game, open_game, open_game_async
    from civseat.core.caller import Caller
    from civseat.core.refusal import Refusal
    from civseat.core.serving import serve_spec

__version__ = "0.2.0"
__all__ = [
    "AsyncClient",
    "AsyncGame",
    "Caller",
    "Game",
    "Refusal",
    "SetupError",
    "open_game",
    "open_game_async",
    "serve_spec",
]

# Each is imported when it is first used, which keeps `civseat --help` quick.
_HOMES = {
    "AsyncClient": "api",
    "AsyncGame": "api",
    "Caller": "core.caller",
    "Game": "api",
    "Refusal": "core.refusal",
    "serve_spec": "core.serving",
    "open_game": "api",
    "open_game_async": "api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'civseat' has no attribute {name!r}")
    return getattr(import_module(f"civseat.{_HOMES[name]}"), name)
