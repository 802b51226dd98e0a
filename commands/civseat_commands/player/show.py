"""A scripted game as its watcher sees it: a progress bar, then the map and the score."""

import sys
from collections.abc import Sequence
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from civseat import AsyncGame, Caller
from civseat.errors import SetupError
from civseat.surface import Json
from civseat_commands.connection import started
from civseat_commands.player import drawing
from civseat_commands.player.game import play


async def watch(command: Sequence[str], turns: int, game: AsyncGame) -> None:
    """The server that `command` starts plays. `game` is the same game, for the closing picture."""
    console = Console(markup=False, highlight=False)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Playing", total=turns)
        async with started(command, "civseat-play") as server:
            briefing = await play(server, turns, lambda done: bar.update(task, completed=done))
        played = int(bar.tasks[task].completed)
    async with game:
        await _show_end(game, briefing, console)
    console.print(f"{played} turns in {server.calls} calls and {server.reply_bytes:,} reply bytes.")


async def _show_end(game: AsyncGame, briefing: Json, console: Console) -> None:
    empire = await _inspect(game, {"what": "empire"})
    cities = await _rows(game, {"what": "cities"})
    plots = await _rows(game, {"what": "map", "radius": 12}, "plots")
    layout = (await _inspect(game, {"what": "map", "radius": 0}))["layout"]
    console.print(drawing.hex_map(plots, empire["name"], "grows north" in layout), no_wrap=True)
    console.print(drawing.scores(empire, await _rows(game, {"what": "civs"})))
    names = ", ".join(f"{city['name']} ({city['pop']})" for city in cities) or "no city"
    console.print(f"Turn {briefing['turn']}: {names}; {empire['era']} era.", soft_wrap=True)
    if over := briefing.get("game_over"):
        console.print(f"Game over: {over.get('winner', 'a rival')} wins ({over['how']}).")


async def _inspect(game: AsyncGame, read: Json) -> Any:
    reply = await game.send("inspect", read, Caller(onlooker=True))
    if reply.refused:
        raise SetupError(msgspec.json.decode(reply.text)["err"])
    return msgspec.json.decode(reply.text)


async def _rows(game: AsyncGame, read: Json | None, field: str = "") -> list[Json]:
    """Every row of a read, through all its pages."""
    rows: list[Json] = []
    while read:
        reply = await _inspect(game, read)
        rows += reply[field] if field else (row for row in reply if "next" not in row)
        read = (reply if field else reply[-1] if reply else {}).get("next")
    return rows
