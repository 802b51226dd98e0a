"""Who is making the current call."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass


async def _unheard(done: float) -> None:
    pass


@dataclass(frozen=True)
class Caller:
    progress: Callable[[float], Awaitable[None]] = _unheard


LOCAL = Caller()
caller: ContextVar[Caller] = ContextVar("caller", default=LOCAL)
