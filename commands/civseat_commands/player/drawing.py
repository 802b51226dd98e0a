"""The map and the score, for a terminal."""

from rich.table import Table
from rich.text import Text

from civseat.surface import Json

TERRAIN = {
    "Ocean": ("~", "blue"),
    "Coast": ("~", "cyan"),
    "Lakes": ("~", "cyan"),
    "Grassland": (".", "green"),
    "Plains": (".", "yellow"),
    "Desert": (":", "bright_yellow"),
    "Mountain": ("^", "white"),
}
FEATURES = {"Forest": "f", "Jungle": "j", "Hill": "n"}
LEGEND = "@ my city  # city  * my unit  ! enemy  ^ peak  n hill  f forest  j jungle"


def hex_map(plots: list[Json], me: str, y_grows_north: bool) -> Text:
    cells = {(plot["x"], plot["y"]): _cell(plot, me) for plot in plots}
    columns, rows = zip(*cells, strict=True)
    text = Text()
    for y in sorted(range(min(rows), max(rows) + 1), reverse=y_grows_north):
        text.append(" " * (y % 2))
        for x in range(min(columns), max(columns) + 1):
            sign, style = cells.get((x, y), (" ", ""))
            text.append(sign + " ", style)
        text.append("\n")
    return text.append(LEGEND, "dim")


def _cell(plot: Json, me: str) -> tuple[str, str]:
    if "city" in plot:
        return ("@", "bold bright_white") if plot.get("owner") == me else ("#", "bold magenta")
    for unit in plot.get("units", ()):
        if "id" in unit or unit.get("hostile"):
            return ("*", "bold bright_white") if "id" in unit else ("!", "bold red")
    sign, style = TERRAIN.get(plot["terrain"], (".", "white"))
    features = plot.get("features", ())
    return next((mark for name, mark in FEATURES.items() if name in features), sign), style


def scores(empire: Json, civs: list[Json]) -> Table:
    table = Table("Civilization", "Score", box=None)
    players = [empire | {"name": f"{empire['name']} (you)"}, *(c for c in civs if "score" in c)]
    for player in sorted(players, key=lambda player: -player["score"]):
        table.add_row(Text(player["name"]), str(player["score"]))
    return table
