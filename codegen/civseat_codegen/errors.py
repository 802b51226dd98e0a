"""What is wrong with a spec, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class SpecError(Exception):
    """Every problem that one pass found, a line each."""

    def __init__(self, problems: Iterable[tuple[Place, str]]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(f"{place}: {text}" for place, text in self.problems))


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    spelled = {option.lower(): option for option in valid}
    nearest = [spelled[match] for match in get_close_matches(str(name).lower(), spelled, 1, 0)]
    return f"unknown {kind} '{name}'" + (f"; the nearest is '{nearest[0]}'" if nearest else "")
