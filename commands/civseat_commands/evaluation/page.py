"""The page of results, and the report of each game, which opens from it."""

from html import escape
from importlib.resources import files
from pathlib import Path

import jinja2
import plotly.io
import plotly.offline

from civseat.archive import GameFiles, Run
from civseat.errors import SetupError
from civseat.surface import Json, Surface
from civseat_commands.evaluation.games import GameRow
from civseat_commands.evaluation.results import Results
from civseat_commands.report import runs, write_report

REPORTS = "reports"


def write(results: Results, data: Path) -> Path:
    surface = Surface.load("civseat_generated")
    games = [
        (row, seat, _report(surface, data, row, place))
        for row in results.rows
        for place, seat in enumerate(row.seats)
    ]
    source = (files(__package__) / "results.html").read_text(encoding="utf-8")
    page = jinja2.Template(source, autoescape=True).render(
        suite=results.suite,
        sheets=results.sheets(),
        charts=[_html(chart) for chart in (_headline(results), _scores(results))],
        games=games,
        library=plotly.offline.get_plotlyjs(),
    )
    out = data / "results.html"
    out.write_text(page, encoding="utf-8", newline="\n")
    return out


def _report(surface: Surface, data: Path, row: GameRow, place: int) -> str | None:
    """Its address, if the seat has played. It is written anew only if its records have grown."""
    address = f"{REPORTS}/{row.game}-{place}.html"
    try:
        if row.settings:
            run = Run(data, row.settings["seated"][place], row.seed, row.settings["run"])
        elif place == 0:
            run = runs.run_of_game(GameFiles(data, row.game))
        else:
            return None
        log, out = run.file(surface.files["log"]), data / address
        if not out.exists() or out.stat().st_mtime < log.stat().st_mtime:
            write_report(surface, run, out)
    except (SetupError, FileNotFoundError):
        return None
    return address


def _headline(results: Results) -> Json:
    ranked = sorted(results.headline.items(), key=lambda item: item[1].value)
    spans = [(e.value, *(e.interval or (e.value, e.value))) for _, e in ranked]
    bars = {
        "array": [hi - at for at, _, hi in spans],
        "arrayminus": [at - lo for at, lo, _ in spans],
    }
    trace = {"x": [at for at, _, _ in spans], "y": [escape(name) for name, _ in ranked]}
    level, title = (0, "rating") if results.versus else (1, "score over the bot's")
    line = {"type": "line", "x0": level, "x1": level, "y0": 0, "y1": 1, "yref": "paper"}
    return {
        "data": [trace | {"mode": "markers", "marker": {"size": 10}, "error_x": bars}],
        "layout": {
            "height": 140 + 40 * len(ranked),
            "xaxis": {"title": {"text": f"{title}, with its 95% interval"}, "rangemode": "tozero"},
            "yaxis": {"automargin": True, "type": "category"},
            "shapes": [line | {"line": {"dash": "dot", "color": "grey"}}],
        },
    }


def _scores(results: Results) -> Json:
    traces = [
        {
            "name": escape(player),
            "mode": "markers",
            "marker": {"size": 9},
            "x": [row.seed for row, _ in results.finished(player)],
            "y": [seat.score for _, seat in results.finished(player)],
            "text": [row.game for row, _ in results.finished(player)],
        }
        for player in results.players
    ]
    seeds = {"title": {"text": "seed"}, "type": "category"}
    scores = {"title": {"text": "score"}, "rangemode": "tozero"}
    return {"data": traces, "layout": {"height": 360, "xaxis": seeds, "yaxis": scores}}


def _html(figure: Json) -> str:
    figure["layout"]["margin"] = {"t": 20}
    config = {"displayModeBar": False, "responsive": True}
    return str(
        plotly.io.to_html(figure, config, include_plotlyjs=False, full_html=False, validate=False)
    )
