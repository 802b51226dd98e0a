"""The call that is being served: who made it, and what has come of it so far."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from civseat.core.surface import Call


async def _unheard(done: float) -> None:
    pass


@dataclass(frozen=True)
class Caller:
    client: str | None = None  # the name and version that it gives itself
    version: str | None = None
    progress: Callable[[float], Awaitable[None]] = _unheard
    identity: str = ""  # whose bearer token it holds; all local callers are one
    onlooker: bool = False  # it reads for a person, so its reads stay out of the player's records


@dataclass
class Exchange:
    tool: str
    arguments: object
    caller: Caller
    began: float = field(default_factory=time.time)
    call: Call | None = None  # as read, or the nearest that could be read
    changed: bool = False  # so it can no longer be refused
    text: str = ""  # the reply; none if the call was cancelled
    done: bool = False
