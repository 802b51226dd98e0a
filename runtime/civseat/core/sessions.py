"""Session ids that hold the client's name, so that the server remembers nothing about them.

The TypeScript and 1.x Python SDKs do not recover from an id that a restart has made unknown.
"""

from collections.abc import Mapping
from urllib.parse import parse_qs, urlencode

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADER = "mcp-session-id"
GREETING_BYTES = 2**16  # of a request's body, in which an initialize is looked for
LONGEST_NAME = 100


class _Client(msgspec.Struct):
    name: str
    version: str


class _Params(msgspec.Struct, rename="camel"):
    client_info: _Client


class _Greeting(msgspec.Struct):
    method: str
    params: _Params


def client_of(headers: Mapping[str, str]) -> tuple[str | None, str | None]:
    """The name and version that the sender of this request gave when it connected."""
    said = {key: values[0] for key, values in parse_qs(headers.get(HEADER, "")).items()}
    return said.get("client"), said.get("version")


def with_session_ids(app: ASGIApp) -> ASGIApp:
    """Wrap a stateless server, so that its reply to initialize carries an id."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or HEADER in Headers(scope=scope):
            return await app(scope, receive, send)
        body = bytearray()

        async def tapped() -> Message:
            message = await receive()
            body.extend(message.get("body", b"")[: GREETING_BYTES - len(body)])
            return message

        async def stamped(message: Message) -> None:
            if message.get("status") == 200 and (session := _session_id(body)):
                MutableHeaders(scope=message)[HEADER] = session
            await send(message)

        return await app(scope, tapped, stamped)

    return wrapped


def _session_id(body: bytearray) -> str | None:
    try:
        greeting = msgspec.json.decode(body, type=_Greeting)
    except (ValueError, RecursionError):
        return None
    client = greeting.params.client_info
    said = {"client": client.name[:LONGEST_NAME], "version": client.version[:LONGEST_NAME]}
    return urlencode(said) if greeting.method == "initialize" else None
