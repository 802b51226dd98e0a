"""The server under test: what may be sent to it, and what has come back."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from civseat.core.surface import Json
from civseat_commands.contract.checks import Contract, refused

Send = Callable[[str, Json], tuple[str, bool]]
Sent = tuple[str, Json]  # a tool, and its arguments


class Withheld(Exception):
    """The call could act, and writes are not allowed."""


class Subject:
    def __init__(self, contract: Contract, send: Send, game: str, writes: bool = True) -> None:
        self.contract = contract
        self.game = game
        self.writes = writes
        self._send = send
        self.sent: list[Sent] = []
        self.acted: list[Sent] = []  # those that led to where the game stands
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)  # by operation
        self.on_reply: Callable[[object], None] = lambda reply: None

    def call(self, tool: str, arguments: Json) -> Any:
        """Send a call, and check what holds for every reply."""
        operation = self.contract.operation(tool, arguments)
        if not self.writes and not self._harmless(tool, arguments):
            raise Withheld
        self.sent.append((tool, arguments))
        text, is_error = self._send(tool, arguments)
        if not is_error and operation and operation.category != "query":
            self.acted.append((tool, arguments))
        reply = self.contract.check(tool, arguments, text, is_error)
        if operation:
            self.outcomes[operation.key][reply["code"] if refused(reply) else "done"] += 1
        self.on_reply(reply)
        return reply

    def _harmless(self, tool: str, arguments: Json) -> bool:
        """A faulty server might act on a bad call, so a tool that can act gets only clean reads."""
        if self.contract.surface.tools[tool].listing["annotations"].get("readOnlyHint"):
            return True
        read = self.contract.operation(tool, arguments)
        if read is None or read.category != "query":
            return False
        return read.selected.items() <= arguments.items() and all(
            name in (*read.selected, *read.shapes) for name in arguments
        )
