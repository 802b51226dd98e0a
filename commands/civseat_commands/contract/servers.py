"""A server as the contract's blocking code sees it."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from anyio.from_thread import start_blocking_portal
from mcp import MCPError

from civseat.errors import SetupError, in_words
from civseat.surface import Json
from civseat_commands.connection import Connection, connect
from civseat_commands.contract.checks import Breach
from civseat_commands.contract.subject import Send

FRESH_FOLDER, SCENARIO = "{dir}", "{scenario}"


class Server(NamedTuple):
    tools: list[Json]
    instructions: str | None
    send: Send
    rewind: Callable[[], None] | None = None  # a quick way back to the start of its game


@contextmanager
def opened(target: Sequence[str] | str, token: str | None, scenario: str) -> Iterator[Server]:
    """A URL, or a command in which {dir} stands for a new, empty folder and {scenario} for this."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        start_blocking_portal() as portal,
    ):
        if not isinstance(target, str):
            target = [
                word.replace(FRESH_FOLDER, folder).replace(SCENARIO, scenario) for word in target
            ]
        with ExitStack() as held:
            try:
                connecting = connect(target, "civseat-contract", token)
                link = held.enter_context(portal.wrap_async_context_manager(connecting))
                listed = portal.call(link.client.list_tools).tools
            except Exception as error:
                reason = in_words(error) or type(error).__name__
                raise SetupError(f"cannot connect to the server: {reason}") from error
            tools = [tool.model_dump(by_alias=True, exclude_none=True) for tool in listed]
            yield Server(tools, link.client.instructions, partial(portal.call, _send, link))


async def _send(link: Connection, tool: str, arguments: Json) -> tuple[str, bool]:
    try:
        return await link.send(tool, arguments)
    except MCPError as error:
        raise Breach("no-server-error", f"a protocol error in place of a reply: {error}") from None
