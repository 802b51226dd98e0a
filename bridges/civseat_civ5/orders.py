"""An order's way into the retail game: checked, sent once, and confirmed by reading back."""

import logging
import time
from collections.abc import Callable, Iterator

from civseat.bridge import Refusal, Sending, Unavailable, Unconfirmed
from civseat_civ5.client import Busy, Client, Request
from civseat_civ5.decoding import typed
from civseat_generated import refusals as why
from civseat_generated.records import Json

CONFIRM_SECONDS = 8.0  # a fight's animation or a leader's reply takes a few
log = logging.getLogger(__name__)


def polls(seconds: float) -> Iterator[None]:
    """Once at once, then ever less often until the time is up."""
    deadline, pause = time.monotonic() + seconds, 0.002
    yield
    while time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(pause * 2, 0.1)
        yield


def when_idle(client: Client, ask: Callable[[Request], list[Json]], request: Request) -> object:
    for _ in polls(CONFIRM_SECONDS):
        try:
            return client.value(ask(request)[0])
        except Busy:
            continue
    reason = "the game is still busy with an earlier order or an open screen; send this again"
    raise Unavailable(why.game_unavailable(reason=reason))


class Order(Sending):
    def __init__(
        self,
        client: Client,
        verb: str,
        arguments: Json,
        reply: type[object],
        memo: object,
        sent: bool,
    ) -> None:
        self._client = client
        self._verb = verb
        self._reply = reply
        self._state = {"order": arguments, "memo": memo}
        self._sent = sent

    def run(self, note: Callable[[Json], None]) -> object:
        if not self._sent:
            note({"memo": self._state["memo"]})
        what = "the game has not confirmed this order"
        try:
            if not self._sent:
                memo = when_idle(self._client, self._client.ask, ("send", self._verb, self._state))
                self._sent = True
                self._keep(memo, note)
            for _ in polls(CONFIRM_SECONDS):
                (result,) = self._client.ask(("confirm", self._verb, self._state))
                progress = self._client.value(result)
                if "done" in progress:
                    return typed(progress["done"], self._reply)
                self._keep(progress["memo"], note)
        except Exception as error:
            if isinstance(error, Refusal | Unavailable) and not self._sent:
                raise
            log.warning("an order was not confirmed", exc_info=error)
            reason = error.blanks.get("reason") if isinstance(error, Refusal) else None
            what = (
                f"the order was sent, but confirming it failed ({reason or type(error).__name__})"
            )
        advice = (
            "the same order with this action_id finds out without sending it again; if reads show "
            "that it was dropped, send it with a fresh one"
        )
        raise Unconfirmed(why.unknown_outcome(what=what, advice=advice))

    def _keep(self, memo: object, note: Callable[[Json], None]) -> None:
        if memo != self._state["memo"]:
            self._state["memo"] = memo
            note({"memo": memo})
