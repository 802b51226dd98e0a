"""What the page draws, by turn. A plot is the number y * width + x."""

from collections import defaultdict

from civseat.core.surface import Json
from civseat_commands.report.reading import Records
from civseat_commands.report.refusals import recurring
from civseat_generated.records import AgentRow, LogRow

FIGURES = {
    "score": "Score",
    "science": "Science a turn",
    "production": "Production a turn",
    "culture": "Culture a turn",
    "gold_per_turn": "Gold a turn",
    "food": "Food surplus a turn",
    "faith_per_turn": "Faith a turn",
    "pop": "Population",
    "military": "Military might",
}


def digest(records: Records) -> Json:
    own = [row for row in records.diary if isinstance(row, AgentRow)]
    calls = _calls(records.log)
    turns = {*calls, *(row.turn for row in records.diary), *(row.turn for row in records.map)}
    models = (row.agent_model for row in reversed(records.log) if row.agent_model)
    return {
        "civ": own[0].civ if own else records.run.civ,
        "seed": str(records.run.seed),  # JavaScript would round a long one
        "run": records.run.id,
        "model": next(models, None),
        "outcome": next((row.outcome for row in records.log if row.outcome), None),
        "notes": records.notes,
        "first": min(turns, default=0),
        "last": max(turns, default=0),
        "figures": FIGURES,
        "civs": _civs(records),
        "diary": {
            row.turn: {"era": row.era, "research": row.current_research, "text": row.reflections}
            for row in own
        },
        "calls": calls,
        "refusals": recurring(records.log),
        "map": _map(records),
    }


def _civs(records: Records) -> list[Json]:
    """The seat's own comes first."""
    civs: dict[int, Json] = {}
    for row in sorted(records.diary, key=lambda row: not row.is_agent):
        civ = civs.setdefault(row.pid, {"pid": row.pid, "name": row.civ, "turns": {}})
        civ["turns"][row.turn] = {name: getattr(row, name) for name in (*FIGURES, "cities")}
    return list(civs.values())


def _calls(log: list[LogRow]) -> dict[int, dict[str, float]]:
    turns: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(int))
    for row in log:
        if row.type != "game_over":
            turn = turns[row.turn]
            turn["calls"] += 1
            turn[row.category] += 1
            turn["bytes"] += len(row.result.encode())
            turn["ms"] += row.duration_ms
    return turns


def _map(records: Records) -> Json | None:
    if not records.map:
        return None
    shape = records.map[-1]
    width = shape.width
    looks: dict[tuple[str, tuple[str, ...], str | None], int] = {}
    changes: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for row in records.map:
        for plot in row.plots:
            look = looks.setdefault(
                (plot.terrain, tuple(plot.features or ()), plot.owner), len(looks)
            )
            changes[row.turn].append((plot.y * width + plot.x, look))
    attention: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for shown in records.spatial:
        attention[shown.type][shown.turn] += [y * width + x for x, y in shown.tiles]
    cities: dict[int, list[tuple[object, ...]]] = defaultdict(list)
    for city in records.cities:
        cities[city.turn].append((city.y * width + city.x, city.pid, city.city, city.pop))
    return {
        "width": width,
        "height": shape.height,
        "yGrowsNorth": shape.y_grows_north,
        "looks": list(looks),
        "changes": changes,
        "attention": attention,
        "cities": cities,
        "sight": {row.turn: row for row in records.sight},
    }
