"""One game as its watcher sees it: turns, tokens and cost as they grow, and then the scores."""

import sys

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TextColumn

from civseat import AsyncGame
from civseat_commands.playing.players import Player
from civseat_commands.playing.table import Table, Terms
from civseat_commands.playing.usage import Ledger, Usage, total


def progress_bar() -> Progress:
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn()
    figures = TextColumn("{task.fields[figures]}", markup=False)
    return Progress(
        *columns, figures, console=Console(stderr=True), disable=not sys.stderr.isatty()
    )


def spent(used: Usage, dollars: float | None) -> str:
    cost = "price unknown" if dollars is None else f"${dollars:,.2f}"
    return f"{used.input_tokens:,} tokens in, {used.output_tokens:,} out, {cost}"


async def watch(game: AsyncGame, player: Player, turns: int, terms: Terms) -> bool:
    """False if the money ran out first."""

    turn = 0  # the last that was shown

    def figures(ledger: Ledger) -> str:
        cost = ledger.cost(terms.prices) if str(player) in terms.prices else None
        return spent(total(ledger.totals.values()), cost)

    def show(ledger: Ledger) -> None:
        nonlocal turn
        bar.update(task, completed=ledger.turn - before.turn, figures=figures(ledger))
        if bar.disable and player.is_model and ledger.turn != turn:
            print(f"Turn {ledger.turn}: {figures(ledger)}", file=sys.stderr)
        turn = ledger.turn

    async with game:
        before = await game.info()
        turn = before.turn
        with progress_bar() as bar:
            task = bar.add_task("Playing", total=turns, figures="")
            finished = await Table(game, [player], terms, show).play(turns, from_start=False)
        for row in await game.standings():
            notes = [player] * (row["seat"] == 0) + ["won"] * row["won"]
            print(f"{row['score']:6}  {row['civ']}", *(f"({note})" for note in notes))
    ledger = Ledger(before.save)
    used = total(ledger.totals.values())
    print(
        f"Turn {ledger.turn}. So far: {used.calls} calls, {used.refusals} refusals,"
        f" {used.forced_turns} forced turns; {figures(ledger)}."
    )
    return finished
