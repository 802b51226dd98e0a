"""The server under test: what may be sent to it, what has come back, and what that has shown."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from civseat.surface import Json, Operation
from civseat_commands.contract.checks import Contract, Sent, refused
from civseat_commands.contract.scope import Read, follow

Send = Callable[[str, Json], tuple[str, bool]]


class Withheld(Exception):
    """The call could act, and writes are not allowed."""


@dataclass
class Tally:
    """What a run has seen so far, over all its games."""

    outcomes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    confirmed: set[str] = field(default_factory=set)  # the operations whose claims were proven
    tested: set[tuple[str, str]] = field(default_factory=set)  # operations, and claims in words
    kinds: Counter[object] = field(default_factory=Counter)  # how often each kind of call was made
    last_sent: dict[str, Sent] = field(default_factory=dict)  # by operation
    calls: int = 0

    def untested(self, contract: Contract, key: str, game: str) -> list[str]:
        """An operation's claims for which no call has met the conditions."""
        clauses = (c for c in contract.claims.operations[key].clauses if game in c.games)
        said = (claim.says for clause in clauses for claim in clause.claims)
        return [says for says in said if (key, says) not in self.tested]


class Subject:
    def __init__(
        self,
        contract: Contract,
        send: Send,
        game: str,
        writes: bool = True,
        tally: Tally | None = None,
        rewind: Callable[[], None] | None = None,
    ) -> None:
        self.contract = contract
        self.game = game
        self.writes = writes
        self.tally = tally or Tally()
        self.sent: list[Sent] = []
        self.acted: list[Sent] = []  # those that led to where the game stands
        self._send, self._rewind = send, rewind
        # Replies to reads, kept until a call is sent that could change them.
        self._replies: dict[bytes, Any] = {}

    def call(self, tool: str, arguments: Json) -> Any:
        """Send a call, and check what holds for every reply."""
        operation = self.contract.operation(tool, arguments)
        harmless = self._harmless(tool, arguments)
        if not self.writes and not harmless:
            raise Withheld
        if not harmless:
            self.forget()
        self.sent.append((tool, arguments))
        self.tally.calls += 1
        text, is_error = self._send(tool, arguments)
        if not is_error and operation and operation.category != "query":
            self.acted.append((tool, arguments))
        reply = self.contract.check(tool, arguments, text, is_error)
        if operation:
            self.tally.outcomes[operation.key][reply["code"] if refused(reply) else "done"] += 1
        return reply

    def look(self, tool: str, arguments: Json) -> Any:
        """A read's whole reply, with its pages joined. It is sent once while the game stands."""
        key = _key(tool, arguments)
        if key not in self._replies:
            self._replies[key] = self._whole(tool, arguments)
        return self._replies[key]

    def read(self, operation: str, values: Json) -> Any:
        """As `look`, for a claim: None if it is refused or this game lacks it."""
        if self.game in self.contract.surface.operations[operation].gaps:
            return None
        reply = self.look(*self.contract.read(operation, values))
        return None if refused(reply) else reply

    def remembered(self) -> Read:
        """The reads that have been made of the game as it stands now, for use after it changes."""
        replies = self._replies

        def read(operation: str, values: Json) -> Any:
            reply = replies.get(_key(*self.contract.read(operation, values)))
            return None if refused(reply) else reply

        return read

    def state(self) -> Json:
        """The reads that a call must leave as they were, but for what it touches."""
        return {key: self.read(key, {}) for key in self.contract.claims.state}

    def untested(self, operation: Operation) -> list[str]:
        return self.tally.untested(self.contract, operation.key, self.game)

    def forget(self) -> None:
        self._replies = {}

    def rewind(self) -> bool:
        """Put the game back to its start, if the server has a quick way and no turn has ended."""
        turns = self.contract.claims.turns
        finish = turns and self.contract.surface.operations[turns.finish.operation]
        ended = any(self.contract.operation(*sent) is finish for sent in self.acted)
        if ended or not (self._rewind and self.acted):
            return False
        self._rewind()
        self.acted, self._replies = [], {}
        return True

    def _whole(self, tool: str, arguments: Json) -> Any:
        whole = page = self.call(tool, arguments)
        while rest := follow(page, ["#last", "next"]):
            page = self.call(tool, rest)
            if refused(page):
                return page
            if isinstance(whole, list):
                whole = [*whole[:-1], *page]
            else:
                rows = {k: whole.get(k, []) + v for k, v in page.items() if isinstance(v, list)}
                whole = {k: v for k, v in (whole | rows).items() if k != "next"}
        return whole

    def _harmless(self, tool: str, arguments: Json) -> bool:
        """A faulty server might act on a bad call, so a tool that can act gets only clean reads."""
        if self.contract.surface.tools[tool].listing["annotations"].get("readOnlyHint"):
            return True
        read = self.contract.operation(tool, arguments)
        if read is None or read.category != "query":
            return False
        return read.selected.items() <= arguments.items() and all(
            name in (*read.selected, *read.shapes) for name in self.contract.spread(arguments)
        )


def _key(tool: str, arguments: Json) -> bytes:
    return msgspec.json.encode([tool, arguments], order="sorted")
