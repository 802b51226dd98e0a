"""action_id: a repeated call gets its stored reply, and never acts again."""

import hashlib
import secrets
from typing import NamedTuple

import msgspec

from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Json
from civseat.store.database import Store, Stored
from civseat_generated import refusals as why

WHOLE = -1  # the part that holds a call's own reply; a batch's orders count from 0
UNCONFIRMED = "unconfirmed"  # in place of a reply: how to tell whether a sent order was done


def fresh_action_id() -> str:
    return secrets.token_hex(4)


def digest(call: Call) -> str:
    sent = msgspec.json.encode(call.as_sent().wire(), order="sorted")
    return hashlib.sha256(sent).hexdigest()[:32]


class Receipt:
    """The replies stored under one call's action_id. Without an id, it stores nothing."""

    def __init__(self, store: Store, seat: int, call: Call, turn: int) -> None:
        self._store, self._seat, self._turn = store, seat, turn
        self.id: str | None = call.values.get("action_id")
        self._digest = digest(call) if self.id else ""
        self._parts = store.replies(seat, self.id) if self.id else {}
        for stored in self._parts.values():
            if stored.digest != self._digest or stored.turn < turn - 1:
                how = "and has lapsed" if stored.digest == self._digest else "with other arguments"
                reason = why.action_id_used(turn=stored.turn, how=how)
                raise Refusal(reason, fix={"action_id": fresh_action_id()})

    def stored(self, part: int = WHOLE) -> Json | None:
        return self._parts[part].reply | {"replayed": True} if part in self._parts else None

    def keep(self, reply: Json, part: int = WHOLE) -> None:
        if self.id:
            self._store.add_reply(
                self._seat, self.id, part, Stored(self._turn, self._digest, reply)
            )

    def drop(self, part: int) -> None:
        if self.id:
            self._store.drop_reply(self._seat, self.id, part)


class Slot(NamedTuple):
    """Where one order's reply is kept."""

    receipt: Receipt
    part: int = WHOLE

    def stored(self) -> Json | None:
        return self.receipt.stored(self.part)

    def keep(self, reply: Json) -> None:
        self.receipt.keep(reply, self.part)

    def drop(self) -> None:
        self.receipt.drop(self.part)
