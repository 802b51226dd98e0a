"""What the scripted player does about each open decision: expand, improve land and defend."""

from collections import Counter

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
        calls = [self._decide(entry, briefing, struck) for entry in todo]
        # A fight may open a promotion or end a unit, so fights go last.
        return sorted(calls, key=lambda call: call.get("args", {}).get("mission") == "attack")

    def _decide(self, entry: Json, briefing: Json, struck: set[tuple[int, int]]) -> Json:
        call: Json = entry["call"]
        if entry["need"] == "production":
            return self._produce(call, entry["choices"], briefing)
        if entry["need"] != "orders" or call["action"] != "mission":
            return call
        for aim in entry.get("attacks", ()):
            if aim.get("deals", 0) > aim.get("takes", 0) and _plot(aim) not in struck:
                struck.add(_plot(aim))
                return choose(call, mission="attack", x=aim["x"], y=aim["y"])
        for gift in ("discover", "golden_age"):
            if gift in entry["choices"]:
                return choose(call, mission=gift)
        if call["args"]["mission"] == "sleep" and entry.get("builds"):
            return choose(call, mission="build", build=next(iter(entry["builds"])))
        if call["args"]["mission"] == "fortify" and briefing.get("threats"):
            return choose(call, mission="skip")  # so that it is asked again, and can strike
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


def _plot(place: Json) -> tuple[int, int]:
    return place["x"], place["y"]
