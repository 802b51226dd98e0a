"""The one way through for every call: read, run, page. Whatever goes wrong becomes a refusal."""

import logging
from functools import partial
from typing import NamedTuple

from civseat.core.caller import Caller, Exchange
from civseat.core.host import Handler, Service
from civseat.core.paging import encode, page
from civseat.core.reading import Misread, Reader
from civseat.core.refusal import Refusal, Unavailable, Unconfirmed
from civseat.core.suggestions import bare, explain, live_values
from civseat.core.surface import Call, Json

log = logging.getLogger(__name__)

LONGEST_ERR = 4000


class Reply(NamedTuple):
    text: str
    refused: bool


def failure(error: Exception) -> Refusal:
    """The refusal for an exception. An unforeseen one's text may see through fog, so is logged."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable):
        return error.refusal
    log.error("a call failed", exc_info=error)
    return Refusal(("internal_error", {"cause": type(error).__name__}))


def _fitted(host: Handler, refusal: Json) -> Json:
    """An example repeats the call, and a game's wording may quote it."""
    refusal["err"] = refusal["err"][:LONGEST_ERR]
    if len(encode(refusal)) >= host.surface.limits["full_reply_bytes"]:
        refusal.pop("example", None)
    return refusal


async def refuse(host: Handler, error: Exception, call: Call | None) -> Json:
    refusal = failure(error)
    if isinstance(refusal, Unconfirmed):
        receipt = {"action_id": refusal.action_id} if refusal.action_id else {}
        return bare(host, refusal) | {"ok": None} | receipt
    if not isinstance(error, Unavailable):
        try:
            return _fitted(host, await host.step(lambda: explain(host, refusal, call)))
        except Exception as second:
            failure(second)
    choices = list(refusal.choices[: host.surface.limits["choices"]])
    shape = {"accepts": call.operation.accepts if call else {}}
    return bare(host, refusal) | ({"choices": choices} if choices else shape)


class Dispatcher:
    def __init__(self, host: Service) -> None:
        self.host = host
        self._reader = Reader(host.surface, host.game, host.names)

    async def call(self, tool: str, arguments: object, caller: Caller | None = None) -> Reply:
        current = Exchange(tool, arguments, caller or Caller())
        with self.host.serving(current) as handler:
            return await self._serve(handler, current)

    async def _serve(self, host: Handler, current: Exchange) -> Reply:
        try:
            read = partial(self._reader.read, current.tool, current.arguments)
            call = await host.step(lambda: read(partial(live_values, host)))
            current.call = call
            current.text = page(host.surface, call, await host.run(call)).decode()
            current.done = True
            return Reply(current.text, refused=False)
        except Misread as misread:
            current.call = misread.nearest
            if misread.refusal.code == "too_large":
                current.arguments = None  # so that it is neither held nor logged
            refusal = await refuse(host, misread.refusal, current.call)
        except Exception as error:
            refusal = await refuse(host, error, current.call)
        current.text = encode(refusal).decode()
        return Reply(current.text, refused=refusal["ok"] is False)
