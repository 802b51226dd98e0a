"""A real MCP connection to a server, with replies read as JSON."""

import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from mcp import Client, StdioServerParameters
from mcp_types import Implementation, TextContent

from civseat import __version__
from civseat.core.surface import Json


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
    return [sys.executable, "-m", "civseat", "serve", *arguments]


@asynccontextmanager
async def connect(command: Sequence[str], name: str) -> AsyncIterator[Connection]:
    server = StdioServerParameters(command=command[0], args=list(command[1:]), env=dict(os.environ))
    async with Client(server, client_info=Implementation(name=name, version=__version__)) as client:
        yield Connection(client)
