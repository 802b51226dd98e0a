"""MCP over standard input and output, behind a line reader whose memory is bounded."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, cast

import mcp_types as types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from civseat.core.bounds import compact, decode, encodable, longest_message
from civseat.core.dispatch import Dispatcher
from civseat.core.pipes import make_blocking

CHUNK_BYTES = 2**16
ENVELOPE_LEVELS = 2  # the message and its params, around the arguments


def read_line(stream: BinaryIO, limits: dict[str, int]) -> str | types.ErrorData | None:
    """The next line in a form that the SDK can parse, or why it has none. None at the end."""
    most = longest_message(limits)
    line = stream.readline(most + len(b"\r\n"))
    if len(line.removesuffix(b"\n").removesuffix(b"\r")) <= most:
        return _parsable(line.decode("utf-8-sig", "replace"), limits["nesting"]) if line else None
    while line and not line.endswith(b"\n"):
        line = stream.readline(CHUNK_BYTES)
    text = f"the line has too many bytes; the limit of a call is {limits['message_bytes']}"
    return types.ErrorData(code=types.INVALID_REQUEST, message=text)


def _parsable(line: str, nesting: int) -> str | types.ErrorData:
    """Rewrite JSON that the SDK rejects, so that the call is refused in the spec's words."""
    with suppress(ValueError):
        types.jsonrpc_message_adapter.validate_json(line, by_name=False)
        return line
    try:
        return line.strip() and encodable(compact(_pruned(decode(line), nesting + ENVELOPE_LEVELS)))
    except ValueError:
        return types.ErrorData(code=types.PARSE_ERROR, message="the line is not valid JSON")
    except RecursionError:
        text = f"the line has too many levels of nesting; the limit is {nesting}"
        return types.ErrorData(code=types.INVALID_REQUEST, message=text)


def _pruned(value: object, levels: int) -> object:
    """Empty the lists and objects past these levels. What was too deep stays too deep."""
    if isinstance(value, dict):
        return {key: _pruned(item, levels - 1) for key, item in value.items() if levels}
    if isinstance(value, list):
        return [_pruned(item, levels - 1) for item in value if levels]
    return value


class Outlet:
    """Posts each message to a thread, in order. The SDK's own file would wait for it twice."""

    def __init__(self, wire: BinaryIO, writer: ThreadPoolExecutor) -> None:
        self._wire, self._writer = wire, writer
        self._error: OSError | None = None

    async def write(self, text: str) -> None:
        if self._error is None:
            self._writer.submit(self._send, text.encode())

    async def flush(self) -> None:
        """Each message is flushed as it is sent."""

    def _send(self, message: bytes) -> None:
        try:
            self._wire.write(message)
            self._wire.flush()
        except OSError as error:
            self._error = error

    def raise_if_lost(self) -> None:
        if self._error:
            raise self._error


@contextmanager
def _outlet() -> Iterator[Outlet]:
    """Take over standard output for good, so that a stray print cannot break into a message."""
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as wire:
        os.dup2(2, 1)
        with ThreadPoolExecutor(1) as writer:
            yield (outlet := Outlet(wire, writer))
        outlet.raise_if_lost()


async def serve_stdio(server: Server[Any], dispatcher: Dispatcher) -> None:
    make_blocking()
    loop = asyncio.get_running_loop()  # its executor costs less for each line than anyio's
    source = sys.stdin.buffer, dispatcher.host.surface.limits

    async def lines() -> AsyncIterator[str]:
        while (line := await loop.run_in_executor(None, read_line, *source)) is not None:
            if isinstance(line, types.ErrorData):
                error = types.JSONRPCError(jsonrpc="2.0", id=None, error=line)
                await outgoing.send(SessionMessage(error))
            elif line:
                yield line

    with _outlet() as outlet:
        # The SDK only iterates over its input file, and only writes and flushes the other.
        async with stdio_server(cast(Any, lines()), cast(Any, outlet)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
