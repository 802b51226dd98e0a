"""The changes found, each once however many calls it reaches, and their Markdown."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from civseat_codegen.diff.rules import Rule

T = TypeVar("T")
MOST_REACHED = 8  # named in one line; the rest are counted


@dataclass(frozen=True)
class Change:
    rule: Rule
    subject: str
    text: str


Found = Iterator[Change]
Reach = dict[Change, list[str]]  # each change, and the calls and files that it reaches


def quoted(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def shared(old: Mapping[str, T], new: Mapping[str, T]) -> list[tuple[str, T, T]]:
    return [(name, old[name], new[name]) for name in old if name in new]


def lacking(these: Iterable[str], those: Iterable[str]) -> list[str]:
    """The entries of the first collection that the second lacks."""
    known = set(those)
    return [name for name in these if name not in known]


def members(old: Iterable[str], new: Iterable[str], removed: Rule, added: Rule, noun: str) -> Found:
    yield from (Change(removed, name, f"the {noun} is gone") for name in lacking(old, new))
    yield from (Change(added, name, f"the {noun} is new") for name in lacking(new, old))


def wording(subject: str, old: object, new: object, what: str = "description") -> Found:
    if old != new:
        yield Change(Rule.WORDING_CHANGED, subject, f"the {what} changed")


def became(what: str, old: object, new: object) -> str:
    before, after = ("none" if value in (None, "") else f"`{value}`" for value in (old, new))
    return f"{what} went from {before} to {after}"


def markdown(changes: Reach) -> str:
    sections: dict[str, list[str]] = {"Breaking changes": [], "Compatible changes": []}
    order = list(Rule)
    for change in sorted(changes, key=lambda change: (order.index(change.rule), change.subject)):
        line = f"- `{change.subject}`: {change.text}.{_reach(change, changes[change])}"
        title = "Breaking changes" if change.rule.breaks else "Compatible changes"
        sections[title].append(f"{line} (`{change.rule.id}`)")
    parts = ["\n".join([f"### {title}", "", *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join(parts) or "Nothing changed for clients."


def _reach(change: Change, reached: list[str]) -> str:
    if not reached or (len(reached) == 1 and f"{change.subject} ".startswith(f"{reached[0]} ")):
        return ""
    more = len(reached) - MOST_REACHED
    return f" Reaches {quoted(reached[:MOST_REACHED])}{f' and {more} more' if more > 0 else ''}."
