"""Which of a seat's clients may change things this turn."""

import time

from civseat.core.refusal import Refusal
from civseat_generated import refusals as why


class Claim:
    """Kept in memory only, so a restart frees it."""

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._holder: str | None = None
        self._turn = 0
        self._last_heard = 0.0

    def check(self, client: str, turn: int) -> None:
        left = self._last_heard + self._idle_seconds - time.monotonic()
        if self._holder not in (None, client) and self._turn == turn and left > 0:
            raise Refusal(why.claim_held(seconds=round(left)), final=True)

    def take(self, client: str, turn: int) -> None:
        self._holder, self._turn, self._last_heard = client, turn, time.monotonic()

    def heard(self, client: str) -> None:
        """Any call shows that the holder is not idle."""
        if client == self._holder:
            self._last_heard = time.monotonic()

    def release(self) -> None:
        self._holder = None
