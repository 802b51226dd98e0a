"""The refusals of a run, grouped by the operation at fault, the most frequent first."""

from collections import Counter, defaultdict

from civseat.surface import Json
from civseat_commands.report.sent import Sent
from civseat_generated.records import LogRow


class Refusals:
    def __init__(self) -> None:
        self._said: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._first_turn: dict[tuple[str, str, str], int] = {}

    def add(self, row: LogRow, reply: Json, orders: list[Sent]) -> None:
        refused = [(each.operation, each.result) for each in orders if each.result.get("code")]
        if row.code and all(result["code"] != row.code for _, result in refused):
            refused.append((row.operation or row.tool, reply | {"code": row.code}))
        for operation, result in refused:
            code, err = result["code"], result.get("err", "")
            self._said[operation, code][err] += 1
            self._first_turn.setdefault((operation, code, err), row.turn)

    def recurring(self) -> list[Json]:
        """Each with its commonest example, how often that came, and the turn when it first did."""
        groups = [
            {"operation": operation, "code": code, "count": said.total()}
            | {"err": err, "same": same, "turn": self._first_turn[operation, code, err]}
            for (operation, code), said in self._said.items()
            for err, same in said.most_common(1)
        ]
        return sorted(groups, key=lambda group: group["count"], reverse=True)
