"""A scripted game as its watcher sees it: a progress bar, then the map and the score."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from civseat.core.surface import Json
from civseat_commands.connection import Connection, started
from civseat_commands.player import drawing
from civseat_commands.player.game import play


async def watch(command: Sequence[str], turns: int) -> None:
    console = Console(markup=False, highlight=False)
    async with started(command, "civseat-play") as server:
        await _watch(server, turns, console)


async def _watch(server: Connection, turns: int, console: Console) -> None:
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Playing", total=turns)
        briefing = await play(server, turns, lambda done: bar.update(task, completed=done))
        played = int(bar.tasks[task].completed)
    calls, size = server.calls, server.reply_bytes
    empire = await server.call("inspect", {"what": "empire"})
    cities = await _rows(server, {"what": "cities"})
    plots = await _rows(server, {"what": "map", "radius": 12}, "plots")
    layout = (await server.call("inspect", {"what": "map", "radius": 0}))["layout"]
    console.print(drawing.hex_map(plots, empire["name"], "grows north" in layout), no_wrap=True)
    console.print(drawing.scores(empire, await _rows(server, {"what": "civs"})))
    names = ", ".join(f"{city['name']} ({city['pop']})" for city in cities) or "no city"
    console.print(f"Turn {briefing['turn']}: {names}; {empire['era']} era.", soft_wrap=True)
    if over := briefing.get("game_over"):
        console.print(f"Game over: {over.get('winner', 'a rival')} wins ({over['how']}).")
    console.print(f"{played} turns in {calls} calls and {size:,} reply bytes.")


async def _rows(server: Connection, read: Json | None, field: str = "") -> list[Json]:
    """Every row of a read, through all its pages."""
    rows: list[Json] = []
    while read:
        reply = await server.call("inspect", read)
        rows += reply[field] if field else (row for row in reply if "next" not in row)
        read = (reply if field else reply[-1] if reply else {}).get("next")
    return rows
