"""What the scripted player does about each open decision."""

from collections import Counter

from civseat.core.surface import Json

EXPLORERS = 2


def choose(call: Json, choice: str) -> Json:
    """A todo's call, with one of its choices in place of the first argument."""
    return call | {"args": {next(iter(call["args"])): choice}}


class Strategy:
    def __init__(self) -> None:
        self.ordered: Counter[str] = Counter()

    def decide(self, entry: Json, turn: int) -> Json:
        call: Json = entry["call"]
        choices = entry.get("choices", ())
        if entry["need"] == "production":
            item = next((name for name in self._wanted(turn) if name in choices), None)
            self.ordered[item or call["args"]["item"]] += 1
            return choose(call, item) if item else call
        idle_soldier = call.get("args", {}).get("mission") == "fortify"
        if idle_soldier and "explore" in choices and self.ordered["explore"] < EXPLORERS:
            self.ordered["explore"] += 1
            return choose(call, "explore")
        return call

    def _wanted(self, turn: int) -> list[str]:
        settlers = self.ordered["Settler"]
        quotas = {
            "Scout": 1,
            "Settler": min(5, 1 + turn // 30),
            "Worker": settlers,
            "Warrior": settlers,
        }
        return [name for name, quota in quotas.items() if self.ordered[name] < quota]
