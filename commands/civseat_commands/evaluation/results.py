"""A run's results as tables of text, which the terminal and the page both show, and as CSV."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from msgspec.structs import asdict

from civseat_commands.evaluation import statistics
from civseat_commands.evaluation.folder import Folder
from civseat_commands.evaluation.games import GameRow, SeatRow
from civseat_commands.evaluation.statistics import Estimate
from civseat_commands.playing.players import BOT
from civseat_commands.playing.usage import total


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[str]
    rows: list[list[str]]


class Results:
    def __init__(self, folder: Folder) -> None:
        self.suite, self.players = folder.manifest.suite, folder.manifest.players
        self.rows = folder.rows()
        self.versus = self.suite.seats == 2
        self.headline: dict[str, Estimate] = {}
        if self.versus:
            self.headline = statistics.ratings(self.rows, self.players)
        for player in () if self.versus else self.players:
            if player != BOT and (found := statistics.compare(self.rows, player, BOT)):
                self.headline[player] = found

    def finished(self, player: str) -> list[tuple[GameRow, SeatRow]]:
        rows = (row for row in self.rows if row.status == "finished")
        return [(row, seat) for row in rows for seat in row.seats if seat.player == player]

    def sheets(self) -> list[Sheet]:
        sheets = [self._headline(), self._pairs(), self._scenarios(), self._play(), self._effort()]
        return [sheet for sheet in (*sheets, self._trouble()) if sheet.rows]

    def _headline(self) -> Sheet:
        ranked = sorted(self.headline.items(), key=lambda item: -item[1].value)
        if self.versus:
            rows = [
                [name, f"{e.value:+.0f}", _interval(e, "+.0f"), str(e.seeds)] for name, e in ranked
            ]
            return Sheet("Bradley-Terry ratings", ("player", "Elo", "95%", "seeds"), rows)
        rows = [[name, *_judged(estimate)] for name, estimate in ranked]
        return Sheet("Score against the bot's on the same seed", ("player", *JUDGED), rows)

    def _pairs(self) -> Sheet:
        players = [player for player in self.players if self.versus or player != BOT]
        rows = [
            [player, other, *_judged(found)]
            for player, other in combinations(players, 2)
            if (found := statistics.compare(self.rows, player, other))
        ]
        return Sheet("Score against each other", ("player", "against", *JUDGED), rows)

    def _scenarios(self) -> Sheet:
        rows = []
        for scenario in () if self.versus else self.suite.scenarios:
            games = [row for row in self.rows if row.scenario == scenario.name]
            for player in self.headline:
                if found := statistics.compare(games, player, BOT):
                    rows.append([scenario.name, player, *_judged(found)])
        return Sheet("The same by scenario", ("scenario", "player", *JUDGED), rows)

    def _play(self) -> Sheet:
        rows = []
        for player in self.players:
            seats = [seat for _, seat in self.finished(player)]
            planned = sum(seat.player == player for row in self.rows for seat in row.seats)
            score = f"{fmean(seat.score or 0 for seat in seats):.0f}" if seats else "-"
            counts = [
                sum(bool(getattr(s, key)) for s in seats) for key in ("won", "leads", "alive")
            ]
            rows.append([player, f"{len(seats)}/{planned}", score, *map(str, counts)])
        columns = "player", "finished", "mean score", "won", "won or led", "survived"
        return Sheet("Games", columns, rows)

    def _effort(self) -> Sheet:
        rows = []
        for player in self.players:
            seats = [seat for row in self.rows for seat in row.seats if seat.player == player]
            used = total(seat.usage for seat in seats)
            counts = (
                used.calls,
                used.refusals,
                used.forced_turns,
                used.input_tokens,
                used.output_tokens,
            )
            known = all(seat.cost is not None for seat in seats)
            cost = f"${sum(seat.cost or 0 for seat in seats):,.2f}" if known else "unknown"
            rows.append([player, *(f"{count:,}" for count in counts), cost, f"{used.seconds:,.0f}"])
        columns = "player", "calls", "refused", "forced", "tokens in", "out", "cost", "seconds"
        return Sheet("In all, unfinished games too", columns, rows)

    def _trouble(self) -> Sheet:
        rows = [[row.game, str(row.turns), row.error] for row in self.rows if row.error]
        return Sheet(
            "Failed games, which the same command tries again", ("game", "turns", "why"), rows
        )

    def write_csv(self, path: Path) -> None:
        """A row for each seat of each game."""
        table = []
        for row in self.rows:
            for place, seat in enumerate(row.seats):
                game = {"suite": self.suite.name, "run": row.settings.get("run"), "seat": place}
                cells = asdict(row) | game | asdict(seat) | asdict(seat.usage)
                cells["seconds"] = round(seat.usage.seconds, 1)
                nested = ("seats", "settings", "usage")
                table.append({key: _inert(cells[key]) for key in cells if key not in nested})
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(table[0]))
            writer.writeheader()
            writer.writerows(table)


JUDGED = "ratio", "95%", "seeds", "verdict"


def _judged(estimate: Estimate) -> list[str]:
    figures = f"{estimate.value:.2f}", _interval(estimate, ".2f"), str(estimate.seeds)
    return [*figures, statistics.verdict(estimate)]


def _interval(estimate: Estimate, form: str) -> str:
    if not estimate.interval:
        return "too few seeds"
    return " to ".join(format(end, form) for end in estimate.interval)


def _inert(cell: object) -> object:
    """A spreadsheet would run such a text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
