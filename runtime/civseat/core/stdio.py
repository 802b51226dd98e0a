"""MCP over standard input and output, behind a line reader whose memory is bounded."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, NamedTuple, cast

import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from civseat.core.bounds import Excess, compact, decode, encodable, too_deep
from civseat.core.dispatch import Dispatcher
from civseat.core.suggestions import bare
from civseat.core.surface import Json

END_LENGTH = 1024  # how much of each end of a line is searched for its id
CHUNK_BYTES = 2**16
ENVELOPE_LEVELS = 2  # the message and its params, around the arguments

# Plain members next to the outermost braces are the message's own, never its arguments'.
_MEMBER = r'\s*"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|[-+.\w]+)\s*'
_LEADING = re.compile(rf"\s*\{{(?:{_MEMBER},)*")
_TRAILING = re.compile(rf"(?:,{_MEMBER})*\}}\s*\Z")
_TOOL = re.compile(r'"params"\s*:\s*\{\s*"name"\s*:\s*"(\w+)"')


class Unread(NamedTuple):
    """The two ends of a line that is past a limit, or else is not JSON."""

    head: str
    tail: str
    excess: Excess | None

    def envelope(self) -> Json:
        found: Json = {}
        for end in filter(None, (_LEADING.match(self.head), _TRAILING.search(self.tail))):
            for name, value in re.findall(_MEMBER, end[0]):
                with suppress(ValueError):
                    found.setdefault(name, decode(value))
        return found


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace")


def read_line(stream: BinaryIO, limits: dict[str, int]) -> str | Unread | None:
    """The next line in a form that the SDK can parse, or None at the end of the stream."""
    most = limits["message_bytes"]
    line = stream.readline(most + len(b"\r\n"))
    if len(line.removesuffix(b"\n").removesuffix(b"\r")) <= most:
        return _parsable(_text(line), limits["nesting"]) if line else None
    tail = line[-END_LENGTH:]
    while not tail.endswith(b"\n") and (chunk := stream.readline(CHUNK_BYTES)):
        tail = (tail + chunk)[-END_LENGTH:]
    return Unread(_text(line[:END_LENGTH]), _text(tail), Excess.message_bytes)


def _parsable(line: str, nesting: int) -> str | Unread:
    with suppress(ValueError):
        types.jsonrpc_message_adapter.validate_json(line, by_name=False)
        return line
    try:
        message = decode(line)
        if not too_deep(message, nesting + ENVELOPE_LEVELS):
            return encodable(compact(message))
    except ValueError:
        return Unread(line[:END_LENGTH], "", None)  # if cut off, it ends among the arguments
    except RecursionError:
        pass
    return Unread(line[:END_LENGTH], line[-END_LENGTH:], Excess.nesting)


async def _answer(dispatcher: Dispatcher, line: Unread) -> types.JSONRPCMessage | None:
    envelope = line.envelope()
    method = str(envelope.get("method"))
    request = envelope["id"] if type(envelope.get("id")) in (int, str) else None
    if method.startswith("notifications/") or (request is None and not line.excess):
        return None
    if line.excess is None:
        error = types.ErrorData(code=types.PARSE_ERROR, message="the line is not valid JSON")
    elif method == "tools/call" and request is not None:
        tool = _TOOL.search(line.head)
        reply = await dispatcher.call(tool[1] if tool else "", line.excess)
        result = types.CallToolResult(content=[types.TextContent(text=reply.text)], is_error=True)
        dumped = result.model_dump(mode="json", by_alias=True, exclude_none=True)
        return types.JSONRPCResponse(jsonrpc="2.0", id=request, result=dumped)
    else:
        refusal = bare(dispatcher.host, line.excess.refusal(dispatcher.host.surface.limits))
        error = types.ErrorData(code=types.INVALID_REQUEST, message=refusal["err"])
    return types.JSONRPCError(jsonrpc="2.0", id=request, error=error)


class Outlet(NamedTuple):
    """Posts each message to a thread, in order. The SDK's own file would wait for it twice."""

    wire: BinaryIO
    writer: ThreadPoolExecutor

    async def write(self, text: str) -> None:
        self.writer.submit(self.wire.write, text.encode())

    async def flush(self) -> None:
        self.writer.submit(self.wire.flush)


@contextmanager
def _outlet() -> Iterator[Outlet]:
    """Takes standard output for good, so that a stray print cannot break into a message."""
    with (
        suppress(BrokenPipeError),
        os.fdopen(os.dup(1), "wb") as wire,
        ThreadPoolExecutor(1) as writer,
    ):
        os.dup2(2, 1)
        yield Outlet(wire, writer)


async def serve_stdio(server: Server[Any], dispatcher: Dispatcher) -> None:
    loop = asyncio.get_running_loop()  # its executor costs less for each line than anyio's
    source = sys.stdin.buffer, dispatcher.host.surface.limits

    async def lines() -> AsyncIterator[str]:
        while (line := await loop.run_in_executor(None, read_line, *source)) is not None:
            if isinstance(line, str):
                yield line
            elif answer := await _answer(dispatcher, line):
                await outgoing.send(SessionMessage(answer))

    with _outlet() as outlet:
        # The SDK only iterates over its input file, and only writes and flushes the other.
        async with stdio_server(cast(Any, lines()), cast(Any, outlet)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
