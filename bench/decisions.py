"""The decisions of every measured turn: the todo's own suggestions, and no standing orders."""

from collections.abc import Callable

from civseat.core.surface import Json
from civseat_commands.player.game import MOST_CALLS_A_TURN

DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "The todo.")
STATUS = {"action": "status"}


def follow_todo(send: Callable[[Json], Json], briefing: Json, turns: int, quiet: bool) -> None:
    """Play on from this briefing. `send` makes a call of the turn tool."""
    last, calls = briefing["turn"] + turns, 0
    while (turn := briefing["turn"]) < last and "game_over" not in briefing:
        briefing = send(_next_call(briefing, last - turn - 1 if quiet else 0))
        calls = calls + 1 if briefing["turn"] == turn else 0
        if calls > MOST_CALLS_A_TURN:
            raise RuntimeError(f"turn {turn} will not end: {briefing}")


def _next_call(briefing: Json, quiet_turns: int) -> Json:
    todo = briefing.get("todo", ())
    answers = [entry["answer"] for entry in todo if "answer" in entry]
    if not briefing["my_turn"]:
        return {"action": "play", "answers": answers} if answers else {"action": "wait"}
    return {
        "action": "finish",
        "turn": briefing["turn"],
        "answers": answers,
        "orders": [entry["call"] for entry in todo if "call" in entry],
        "diary": DIARY,
        "skip_idle": True,
        "stop_on_refusal": False,
        "quiet_turns": quiet_turns,
    }
