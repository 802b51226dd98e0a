"""A real MCP connection to a server, with replies read as JSON."""

import os
import socket
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from ipaddress import ip_address
from typing import Any

import httpx2
import msgspec
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp_types import Implementation, TextContent

from civseat import __version__
from civseat.errors import SetupError
from civseat.surface import Json

HTTP_TIMEOUT = httpx2.Timeout(30, read=300)  # a reply may wait for a whole round


class Connection:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.calls = 0
        self.reply_bytes = 0

    async def send(self, tool: str, arguments: Json) -> tuple[str, bool]:
        """The reply's text, and whether it is marked as an error."""
        result = await self.client.call_tool(tool, arguments)
        text = "".join(block.text for block in result.content if isinstance(block, TextContent))
        self.calls += 1
        self.reply_bytes += len(text.encode())
        return text, result.is_error

    async def call(self, tool: str, arguments: Json) -> Any:
        return msgspec.json.decode((await self.send(tool, arguments))[0])


def own_server(arguments: Sequence[str]) -> list[str]:
    """The command that starts this installation's server."""
    # -P, or a random.py or an mcp folder in the working directory would be imported.
    return [sys.executable, "-P", "-m", "civseat", "serve", *arguments]


@asynccontextmanager
async def connect(
    server: Sequence[str] | str, name: str, token: str | None = None
) -> AsyncIterator[Connection]:
    """Connect to a URL, or to a command that is started here."""
    identity = Implementation(name=name, version=__version__)
    if isinstance(server, str):
        client = Client(_over_http(server, token), client_info=identity)
    else:
        process = StdioServerParameters(command=server[0], args=[*server[1:]], env=dict(os.environ))
        client = Client(process, client_info=identity)
    try:
        async with client:
            yield Connection(client)
    except BaseExceptionGroup as errors:
        error = first_cause(errors)
        raise error from error.__cause__


@asynccontextmanager
async def started(command: Sequence[str], name: str) -> AsyncIterator[Connection]:
    """As `connect`, for a command that reports to a person: a lost server is a SetupError."""
    try:
        async with connect(command, name) as server:
            yield server
    except MCPError as error:
        raise SetupError(f"the server stopped answering ({error})") from error


def first_cause(error: BaseException) -> BaseException:
    """The first error inside the groups in which the SDK wraps whatever is raised."""
    return first_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


@asynccontextmanager
async def _over_http(url: str, token: str | None) -> AsyncIterator[Any]:
    # A proxy from the environment would see the token, and cannot reach this machine's loopback.
    direct = httpx2.AsyncHTTPTransport() if _is_local(httpx2.URL(url).host) else None
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=HTTP_TIMEOUT, transport=direct) as http,
        streamable_http_client(url, http_client=http) as streams,
    ):
        yield streams


def _is_local(host: str) -> bool:
    """Whether the host is this machine by its spelling alone, as 127.1 and [::1] are."""
    try:
        found = socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)
    except socket.gaierror:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = ip_address(found[0][4][0])
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
