"""What the scripted player does about each open decision: expand, improve land and defend."""

from collections import Counter
from collections.abc import Iterator

from civseat.core.surface import Json

MOST_SETTLERS = 5
SOLDIERS = (  # best first
    *("Infantry", "Rifleman", "Musketman", "Crossbowman", "Pikeman", "Composite Bowman"),
    *("Spearman", "Archer", "Warrior"),
)


def choose(call: Json, **args: object) -> Json:
    return call | {"args": args}


class Strategy:
    def __init__(self) -> None:
        self.ordered: Counter[str] = Counter()

    def orders(self, briefing: Json) -> list[Json]:
        todo = [entry for entry in briefing.get("todo", ()) if "call" in entry]
        # One blow a plot, since the first may leave nothing for the second.
        struck = {_plot(entry["call"]["args"]) for entry in todo if entry["need"] == "strike"}
        attacks = list(_attacks(briefing, struck))
        fighters = {call["args"]["ids"][0] for call in attacks}
        calls = [self._decide(entry, briefing, fighters) for entry in todo]
        # A fight may open a promotion or end a unit, so fights go last.
        return [*filter(None, calls), *attacks]

    def _decide(self, entry: Json, briefing: Json, fighters: set[int]) -> Json | None:
        call: Json = entry["call"]
        if entry["need"] == "production":
            return self._produce(call, entry["choices"], briefing)
        if entry["need"] != "orders":
            return call
        if call["action"] != "mission":
            return None if call["action"] == "attack" and fighters else call
        for gift in ("discover", "golden_age"):
            if gift in entry.get("choices", ()):
                return choose(call, mission=gift)
        if call["args"]["mission"] == "sleep" and entry.get("builds"):
            return choose(call, mission="build", build=next(iter(entry["builds"])))
        return call

    def _produce(self, call: Json, choices: Json, briefing: Json) -> Json:
        turn, settlers = briefing["turn"], self.ordered["Settler"]
        room = min(MOST_SETTLERS, 1 + turn // 25) if briefing["happiness"] > 1 else 0
        soldier = next((name for name in SOLDIERS if name in choices), "")
        guards = settlers + turn // 60 + bool(briefing.get("threats"))
        for kind, item, quota in (
            ("Scout", "Scout", 1),
            ("Settler", "Settler", room),
            ("soldier", soldier, guards),
            ("Worker", "Worker", settlers),
        ):
            if item in choices and self.ordered[kind] < quota:
                self.ordered[kind] += 1
                return choose(call, item=item)
        return call


def _attacks(briefing: Json, struck: set[tuple[int, int]]) -> Iterator[Json]:
    used = set()
    for foe in briefing.get("threats", ()):
        for blow in foe.get("hit_by", ()):
            pays = blow.get("deals", 0) > blow.get("takes", 0) and "dies" not in blow
            if pays and "via" not in blow and blow["id"] not in used and _plot(foe) not in struck:
                used.add(blow["id"])
                aim = {"ids": [blow["id"]], "x": foe["x"], "y": foe["y"]}
                yield {"to": "units", "action": "attack", "args": aim}
                break


def _plot(place: Json) -> tuple[int, int]:
    return place["x"], place["y"]
