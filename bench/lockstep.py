"""Plays civseat by its todo, and repeats each of the decisions on the peer."""

from bench import translation
from bench.decisions import STATUS, follow_todo
from bench.pairing import Pairing
from bench.peer import Peer
from bench.tally import Tally
from bench.wire import Call, Reply, Wire
from civseat.core.surface import Json
from civseat.store.folder import GameFiles

BRIEFING, WAIT = Call("get_briefing", {}), Call("wait_for_turn", {})
# The peer's briefing lists no choices for these. Read once, they are taken as remembered.
LOOKUPS = {"adopt_policy": Call("get_policies", {}), "found_pantheon": Call("get_religion", {})}


class Lockstep:
    """It takes no quiet turns, since the peer has none."""

    def __init__(self, ours: Wire, theirs: Wire, peer: Peer, files: GameFiles) -> None:
        self._ours, self._theirs, self._peer, self._files = ours, theirs, peer, files
        self._lookups = dict(LOOKUPS)
        self.pairing = Pairing(ours, theirs)
        self._turn = 0
        self.ours, self.theirs = Tally(), Tally()
        self.turns = self.drifts = self.orders = self.untranslated = 0
        self.refusals: list[str] = []

    def run(self, turns: int) -> None:
        # The first briefing is free: each turn pays for the next one's, on both sides.
        briefing = self._ours.must("turn", STATUS).json
        self._turn = briefing["turn"]
        if not self.pairing.update():
            raise RuntimeError("the two games do not start from the same state")
        follow_todo(self._send, briefing, turns, quiet=False)

    def _send(self, call: Json) -> Json:
        reply = self._ours.must("turn", call)
        briefing: Json = reply.json
        self.ours.round_trip(self._turn, [reply.text])
        if call["action"] == "finish":
            self._repeat(call, briefing)
        in_step = self.pairing.update()
        if briefing["my_turn"] and briefing["turn"] > self._turn:
            self._turn, self.turns = briefing["turn"], self.turns + 1
            if not in_step:
                self.drifts += 1
                self._peer.load(self._files)
                self.pairing.update()
        return briefing

    def _repeat(self, finish: Json, briefing: Json) -> None:
        ids = self.pairing.ids
        given = [
            *(translation.answer(call, ids) for call in finish["answers"]),
            *(translation.order(call, ids) for call in finish["orders"]),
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
