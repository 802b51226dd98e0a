"""Figures against their targets, as Markdown."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Target(NamedTuple):
    text: str
    holds: Callable[[float, float], bool]  # of our figure and the other


def share(parts: int) -> Target:
    return Target(f"ratio ≤ 1/{parts}", lambda ours, other: ours * parts <= other)


def under(limit: float) -> Target:
    return Target(f"ours < {limit}", lambda ours, _: ours < limit)


def exactly(figure: int) -> Target:
    return Target(f"ours = {figure}", lambda ours, _: ours == figure)


TWICE = Target("ratio ≤ 2", lambda ours, other: ours <= 2 * other)


class Row(NamedTuple):
    what: str
    ours: float
    other: float | None = None
    target: Target | None = None

    def cells(self) -> list[str]:
        ratio = f"{self.ours / self.other:.3f}" if self.other else ""
        verdict = ["", ""]
        if self.target:
            met = self.target.holds(self.ours, self.other or 0)
            verdict = [self.target.text, "met" if met else "**MISSED**"]
        return [self.what, _figure(self.ours), _figure(self.other), ratio, *verdict]


def _figure(number: float | None) -> str:
    if number is None:
        return ""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def section(title: str, rows: Iterable[Row], *notes: str) -> str:
    head = ["what a player pays", "civseat", "peer", "ratio", "target", "result"]
    rule = ["---", "--:", "--:", "--:", "---", "---"]
    lines = (f"| {' | '.join(cells)} |" for cells in (head, rule, *(row.cells() for row in rows)))
    return "\n\n".join([f"## {title}", "\n".join(lines), *notes]) + "\n"
