"""The scripted player's loop: one finish each time that it is woken, with its orders."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import anyio

from civseat.errors import SetupError
from civseat.surface import Json
from civseat_commands.player.strategy import KINDS, Strategy

MOST_CALLS_A_TURN = 50
MOST_QUIET_TURNS = 20
# A retail game that crashes is away until its owner has loaded the save: some five minutes' pauses.
UPSETS = ("game_unavailable", "unknown_outcome", "wrong_turn")
PAUSES = (0, 0.01, 0.03, 0.1, 0.3, 1, *[3] * 100)


class Server(Protocol):
    async def call(self, tool: str, arguments: Json) -> Any: ...


async def play(server: Server, turns: int, on_turn: Callable[[int], None]) -> Json:
    """Play this many turns, or to the game's end. Returns the last briefing."""
    briefing = await call_turn(server, {"action": "status", "detail": "full"})
    lists = {kind: await server.call("reference", {"kind": kind}) for kind in KINDS}
    strategy = Strategy({kind: reply.get("names", ()) for kind, reply in lists.items()}, briefing)
    first, calls_this_turn = briefing["turn"], 0
    while briefing["turn"] < first + turns and "game_over" not in briefing:
        turn = briefing["turn"]
        briefing = await call_turn(
            server, _next_call(briefing, strategy, first + turns - turn), PAUSES
        )
        calls_this_turn = calls_this_turn + 1 if briefing["turn"] == turn else 0
        if calls_this_turn > MOST_CALLS_A_TURN:
            raise SetupError(f"turn {turn} will not end: {briefing}")
        on_turn(briefing["turn"] - first)
    return briefing


def _next_call(briefing: Json, strategy: Strategy, turns_left: int) -> Json:
    answers = [entry["answer"] for entry in briefing.get("todo", ()) if "answer" in entry]
    if not briefing["my_turn"]:
        return {"action": "play", "answers": answers} if answers else {"action": "wait"}
    return {
        "action": "finish",
        "turn": briefing["turn"],
        "answers": answers,
        "orders": strategy.orders(briefing),
        "diary": _diary(briefing),
        "skip_idle": True,
        "stop_on_refusal": False,
        "quiet_turns": min(MOST_QUIET_TURNS, turns_left - 1),
    }


async def call_turn(server: Server, arguments: Json, pauses: Sequence[float] = ()) -> Json:
    reply: Json = await server.call("turn", arguments)
    for pause in pauses:
        if reply.get("code") not in UPSETS:
            break
        await anyio.sleep(pause)
        reply = await server.call("turn", {"action": "status"})
    if not reply["ok"]:
        raise SetupError(reply["err"])
    return reply


def _diary(briefing: Json) -> Json:
    needs = sorted({entry["need"] for entry in briefing.get("todo", ())})
    return {
        "tactical": "; ".join(briefing.get("news", ())[:3]) or "A quiet turn.",
        "strategic": f"{briefing['gold']} gold and {briefing['happiness']} happiness.",
        "tooling": "Scripted play.",
        "planning": f"Settle {', '.join(needs)}." if needs else "Carry on.",
        "hypothesis": f"Science stays at {briefing['yields'].get('science', 0)} or more.",
    }
