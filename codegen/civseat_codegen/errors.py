"""What is wrong with a spec, and where."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

NEAR, MOST_LISTED = 0.6, 16
# The spec's words, and what JSON Schema and programming languages call the same things.
OTHER_WORDS = {
    "text": ("string", "str"),
    "int": ("integer", "long"),
    "number": ("float", "double"),
    "bool": ("boolean",),
    "doc": ("description", "summary", "help"),
    "fields": ("properties",),
    "min": ("minimum",),
    "max": ("maximum", "maxlength"),
    "params": ("parameters", "args", "arguments"),
    "args": ("parameters", "params", "arguments"),
    "reply": ("returns", "result", "response"),
}
OTHER_NOTATIONS = {
    r"^optional\b|\?$|\| *none$": "optional TYPE",
    r"^(array|list)\b|\[\]$": "list of TYPE",
    r"^(object|dict|map)\b": "map of TYPE",
}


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
    """The complaint about a name, with the one that was probably meant or else the choices."""
    spelled, said = {option.lower(): option for option in valid}, str(name).lower()
    complaint = f"unknown {kind} '{name}'"
    if ours := [word for word in spelled if said in OTHER_WORDS.get(word, ())]:
        return f"{complaint}; write '{ours[0]}'"
    if kind == "type":
        for pattern, advice in OTHER_NOTATIONS.items():
            if re.search(pattern, said):
                return f"{complaint}; write '{advice}'"
    if near := get_close_matches(said, spelled, 1, NEAR):
        return f"{complaint}; the nearest is '{spelled[near[0]]}'"
    if 0 < len(spelled) <= MOST_LISTED:
        return f"{complaint}; the choices are {', '.join(spelled.values())}"
    return complaint
