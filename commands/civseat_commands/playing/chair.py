"""One seat as a player gets it: calls are counted, and none of them is spent on waiting."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from civseat import AsyncClient, AsyncGame, Caller, __version__
from civseat.surface import Json
from civseat_commands.player.game import PAUSES, call_turn
from civseat_commands.playing.players import Player
from civseat_commands.playing.usage import Usage
from civseat_generated.records import Briefing

# The log tells the player's own calls from those that are made for it.
PLAYER, REFEREE = Caller("civseat-player", __version__), Caller("civseat-referee", __version__)
GAME_IS_AWAY = ("game_unavailable", "unknown_outcome")


def answers(briefing: Json) -> list[Json]:
    return [entry["answer"] for entry in briefing.get("todo", ()) if "answer" in entry]


@dataclass
class _Line:
    client: AsyncClient
    caller: Caller

    async def call(self, tool: str, arguments: object) -> Any:
        return msgspec.json.decode((await self.client.send(tool, arguments, self.caller)).text)


class Chair:
    def __init__(
        self,
        game: AsyncGame,
        seat: int,
        player: Player,
        end: int,
        count: Callable[[int, Usage], None],
    ) -> None:
        self.game = game
        self.client = game.seats[seat]
        self.player = player
        self.end = end  # play stops as this turn begins
        self.briefing: Json = {}  # the latest
        self._count = count

    @property
    def turn(self) -> int:
        turn: int = self.briefing["turn"]
        return turn

    @property
    def done(self) -> bool:
        return self.turn >= self.end or "game_over" in self.briefing

    def count(self, usage: Usage) -> None:
        self._count(self.turn, usage)

    async def call(self, tool: str, arguments: object) -> Any:
        """A call by the player. If it ends the turn, the reply comes when the player is needed."""
        reply = await _Line(self.client, PLAYER).call(tool, arguments)
        fields = reply if isinstance(reply, dict) else {}
        refused = sum(each.get("ok") is False for each in (fields, *fields.get("results", ())))
        if fields.get("code") in GAME_IS_AWAY:
            await self.referee({"action": "status"})
        elif "my_turn" in fields:
            reply = await self._until_needed(fields)
        self.count(Usage(calls=1, refusals=refused))
        return reply

    async def referee(self, arguments: Json) -> Json:
        """A call of turn that is made for the player. Raises SetupError if it is refused."""
        return await self._until_needed(await self._turn(arguments))

    async def _until_needed(self, reply: Json) -> Json:
        first = self.briefing = reply
        while not (self.briefing["my_turn"] or self.done or answers(self.briefing)):
            self.briefing = await self._turn({"action": "wait"})
        if self.briefing is first:
            return first
        did = {key: first[key] for key in first if key not in Briefing.__struct_fields__}
        if "ended" in did and self.turn > first["turn"]:
            did["ended"] = True
        return did | self.briefing

    async def _turn(self, arguments: Json) -> Json:
        pauses = PAUSES if self.game.live else ()
        return await call_turn(_Line(self.client, REFEREE), arguments, pauses)
