"""The figures, cities, units and land of one moment, in the short forms that the page reads."""

from collections.abc import Iterable, Mapping

from civseat.surface import Json
from civseat_generated import records as r

FIGURES = {
    "score": "Score",
    "science": "Science a turn",
    "production": "Production a turn",
    "culture": "Culture a turn",
    "gold_per_turn": "Gold a turn",
    "cities": "Cities",
    "pop": "Population",
    "military": "Military might",
    "food": "Food surplus a turn",
    "faith_per_turn": "Faith a turn",
    "happiness": "Happiness",
    "techs_completed": "Technologies",
}


def civs(rows: Iterable[r.DiaryRow]) -> list[object]:
    return [(row.pid, row.civ, *(getattr(row, name) for name in FIGURES)) for row in rows]


def seat(row: r.DiaryRow, relations: Mapping[str, r.Relation]) -> Json:
    wars = [name for name, relation in relations.items() if relation.state == "WAR"]
    return {"era": row.era, "research": row.current_research, "gold": row.gold, "wars": wars}


def cities(rows: Iterable[r.CityFigures]) -> list[object]:
    return [(city.x, city.y, city.pid, city.city, city.pop) for city in rows]


def plots(row: r.MapRow) -> list[object]:
    return [
        (plot.x, plot.y, ", ".join([plot.terrain, *plot.features]), plot.owner, plot.city, plot.pop)
        for plot in row.plots
    ]


def sight(row: r.SightRow) -> Json:
    units = [(unit.x, unit.y, unit.type, unit.owner, unit.id, unit.hp) for unit in row.units]
    return {"visible": row.visible, "units": units}


def gap(row: r.SightRow) -> Json:
    """How much of the seat's sight the model went without."""
    return {
        **{
            name: getattr(row, name) for name in ("n_visible", "unshown", "never_shown", "unlooked")
        },
        "threats": len(row.threats),
        "missed": [(t.x, t.y, t.type, t.owner, t.shown) for t in row.threats if not t.looked],
    }


def whole(frame: r.Frame) -> Json:
    """A moment that no turn's rows hold: the present, or the end."""
    mine = next((row for row in frame.players if row.is_agent), None)
    return {
        "turn": frame.sight.turn,
        "civs": civs(frame.players),
        "seat": mine and seat(mine, frame.diplo_states),
        "cities": cities(frame.cities),
        "sight": sight(frame.sight),
        "plots": plots(frame.map),
    }
