"""Plays the scripted strategy on civseat, and repeats each of its decisions on the peer."""

from typing import Any

import anyio

from bench import translation
from bench.peer import Peer
from bench.tally import Tally
from bench.wire import Call, Reply, Wire
from civseat.core.surface import Json
from civseat.store.folder import GameFiles
from civseat_commands.connection import Connection
from civseat_commands.player.game import play

BRIEFING, WAIT = Call("get_briefing", {}), Call("wait_for_turn", {})
# The peer's briefing lists no choices for these. Read once, they are taken as remembered.
LOOKUPS = {"adopt_policy": Call("get_policies", {}), "found_pantheon": Call("get_religion", {})}


class Lockstep(Connection):
    """The player's connection. It takes no quiet turns, since the peer has none."""

    def __init__(self, ours: Wire, theirs: Wire, peer: Peer, files: GameFiles) -> None:
        self._ours, self._theirs, self._peer, self._files = ours, theirs, peer, files
        self._lookups = dict(LOOKUPS)
        self._turn = 0
        self.ours, self.theirs = Tally(), Tally()
        self.turns = self.drifts = self.orders = self.untranslated = 0
        self.refusals: list[str] = []

    def run(self, turns: int) -> None:
        anyio.run(play, self, turns, lambda done: None)

    async def call(self, tool: str, arguments: Json) -> Any:
        action = arguments["action"]
        reply = self._ours.must(
            tool, arguments | ({"quiet_turns": 0} if action == "finish" else {})
        )
        briefing = reply.json
        if action == "status":  # each turn pays for the next one's briefing, on both sides
            self._turn = briefing["turn"]
            if not self._in_step():
                raise RuntimeError("the two games do not start from the same state")
            return briefing
        self.ours.round_trip(self._turn, [reply.text])
        if action == "finish":
            self._repeat(arguments, briefing)
        if briefing["my_turn"] and briefing["turn"] > self._turn:
            self._turn, self.turns = briefing["turn"], self.turns + 1
            if not self._in_step():
                self.drifts += 1
                self._peer.load(self._files, self._turn)
        return briefing

    def _repeat(self, finish: Json, briefing: Json) -> None:
        given = [
            *map(translation.answer, finish["answers"]),
            *map(translation.order, finish["orders"]),
        ]
        done = [
            c for c, result in zip(given, briefing.get("results", ()), strict=False) if result["ok"]
        ]
        orders = [call for calls in done for call in calls or ()]
        self.orders += len(done)
        self.untranslated += done.count(None)
        if lookups := [self._lookups.pop(c.tool) for c in orders if c.tool in self._lookups]:
            self._together(lookups)
        ending = [Call("end_turn", {}), WAIT] if briefing["ended"] else []
        replies = self._together([*orders, *ending, BRIEFING])
        self.refusals += [reply.text for reply in replies[: len(orders)] if reply.refused]
        while ending and (woken := replies[-2].json)["status"] in ("negotiation", "waiting"):
            rejections = [
                Call("respond_negotiation", {"negotiation_id": id, "action": "reject"})
                for id in woken.get("negotiation_ids", ())
            ]
            replies = self._together([*rejections, WAIT, BRIEFING])

    def _together(self, calls: list[Call]) -> list[Reply]:
        replies = [self._theirs.call(*call) for call in calls]
        self.theirs.round_trip(self._turn, [reply.text for reply in replies])
        return replies

    def _in_step(self) -> bool:
        """By the seat's units and cities. These reads are not counted."""
        return all(
            _placed(self._ours.must("inspect", {"what": what}))
            == _placed(self._theirs.must(f"get_{what}", {}))
            for what in ("units", "cities")
        )


def _placed(reply: Reply) -> set[tuple[object, ...]]:
    return {(row["id"], row.get("type"), row.get("pop"), row["x"], row["y"]) for row in reply.json}
