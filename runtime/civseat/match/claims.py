"""Which client of each seat may change things this turn, in this process or in another."""

import time
from contextlib import suppress

import msgspec

from civseat.core.refusal import Refusal
from civseat.store.ownership import Ownership
from civseat_generated import refusals as why


class Claim(msgspec.Struct):
    process: str  # its ownership's token
    client: str
    turn: int
    last_heard: float  # on the monotonic clock, which all processes of a machine share


class Claims:
    """They are in memory while this process owns the game, and in a file between owners."""

    def __init__(self, ownership: Ownership, idle_seconds: float) -> None:
        self._ownership = ownership
        self._idle_seconds = idle_seconds
        self._file = ownership.files.beside("claims")
        self._by_seat: dict[int, Claim] = {}

    def check(self, seat: int, client: str, turn: int) -> None:
        claim = self._by_seat.get(seat)
        if claim and claim.turn == turn and not self._holds(claim, client):
            left = claim.last_heard + self._idle_seconds - time.monotonic()
            if left > 0 and self._ownership.is_alive(claim.process):
                raise Refusal(why.claim_held(seconds=round(left)), final=True)

    def take(self, seat: int, client: str, turn: int) -> None:
        self._by_seat[seat] = Claim(self._ownership.token, client, turn, time.monotonic())

    def heard(self, seat: int, client: str) -> None:
        """Any call shows that the holder is not idle."""
        if (claim := self._by_seat.get(seat)) and self._holds(claim, client):
            claim.last_heard = time.monotonic()

    def release(self, seat: int) -> None:
        self._by_seat.pop(seat, None)

    def _holds(self, claim: Claim, client: str) -> bool:
        return (claim.process, claim.client) == (self._ownership.token, client)

    def leave_for_next_owner(self) -> None:
        with suppress(OSError):  # on a full disk, the next owner can change nothing anyway
            if self._by_seat:
                self._ownership.show_alive()
            self._file.write_bytes(msgspec.json.encode(self._by_seat))

    def take_from_last_owner(self) -> None:
        self._by_seat = {}
        with suppress(OSError, ValueError):  # there was none, or it died while writing
            self._by_seat = msgspec.json.decode(self._file.read_bytes(), type=dict[int, Claim])
