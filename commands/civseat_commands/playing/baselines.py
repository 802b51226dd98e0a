"""The players that are no model."""

from civseat.errors import SetupError
from civseat_commands.player import game as script
from civseat_commands.playing.chair import Chair, answers
from civseat_commands.playing.usage import Usage
from civseat_generated.records import Diary

MOST_TRIES = 20


async def play_script(chair: Chair) -> None:
    await script.play(chair, chair.end - chair.turn, lambda played: None)


async def play_bot(chair: Chair) -> None:
    tries = 0
    while not chair.done:
        turn = chair.turn
        await chair.client.autoplay(chair.player.dice)
        await chair.referee({"action": "wait"})
        chair.count(Usage())
        tries = tries + 1 if chair.turn == turn else 0
        if tries == MOST_TRIES:
            await pass_turn(chair, "The bot could not end this turn.")
            chair.count(Usage(forced_turns=1))


async def play_idle(chair: Chair) -> None:
    while not chair.done:
        await pass_turn(chair, "Idle.")
        chair.count(Usage())


async def pass_turn(chair: Chair, diary: str) -> None:
    """Take the suggestion for each decision that holds the turn open, and move no unit.

    Off the seat's turn, this only answers what it is asked.
    """
    briefing = await chair.referee({"action": "status"})
    turn = chair.turn
    if chair.done:
        return
    if not briefing["my_turn"]:
        await chair.referee({"action": "play", "answers": answers(briefing)})
        return
    for _ in range(MOST_TRIES):
        todo = briefing.get("todo", ())
        orders = [e["call"] for e in todo if "call" in e and e["need"] not in ("orders", "strike")]
        briefing = await chair.referee(
            {"action": "finish", "turn": turn, "answers": answers(briefing), "orders": orders}
            | {"skip_idle": True, "stop_on_refusal": False}
            | {"diary": dict.fromkeys(Diary.__struct_fields__, diary)}
        )
        if chair.done or chair.turn != turn or not briefing["my_turn"]:
            return
    raise SetupError(f"turn {turn} will not end: {briefing}")
