"""Things of one kind as a table."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import msgspec

from civseat.core.spelling import fold, nearest_first
from civseat.seat.views.reference.library import unknown
from civseat_generated import records as r

T = TypeVar("T")

KEYS = ("id", "name", "type")  # the columns that tell rows apart
COMMON = 0.2  # a column is shown unasked if this share of the rows fills it
YIELDS = (*r.Yields.__struct_fields__, "happiness")  # shown if any row has them
WORDY = ("effects", "unlocks")


def of_rule(entry: r.RuleEntry) -> r.Json:
    def listed(by_kind: dict[str, list[str]]) -> str | None:
        return ", ".join(name for names in by_kind.values() for name in names) or None

    return {
        "name": entry.name,
        **entry.figures,
        "requires": listed(entry.requires),
        "effects": "; ".join(entry.effects) or None,
        "unlocks": listed(entry.unlocks),
    }


def of_record(record: msgspec.Struct) -> r.Json:
    """A record's plain values, with those of the records inside it."""
    row: r.Json = {}
    for name, value in msgspec.structs.asdict(record).items():
        if isinstance(value, msgspec.Struct):
            row = row | of_record(value) | row
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            row[name] = ", ".join(value) or None
        elif not isinstance(value, list | dict):
            row[name] = value
    return row


def keyed(rows: list[r.Json], name: str) -> list[r.Json]:
    return [row for row in rows if fold(name) in (fold(str(row[k])) for k in KEYS if k in row)]


def table(
    kind: str,
    rows: list[r.Json],
    find: Callable[[str], list[r.Json]],
    names: Sequence[str],
    fields: Sequence[str],
) -> r.CompareView:
    labels = [row.get("name") or row["type"] for row in rows]
    chosen = _each(f"entry in {kind} named", "names", names, labels, find) or rows
    columns = list(dict.fromkeys(column for row in rows + chosen for column in row))
    keys = [key for key in KEYS if key in columns]
    if fields and rows:
        matching = partial(_same, columns)
        shown, others = _each(f"field of {kind} named", "fields", fields, columns, matching), []
    else:
        shown = _usual(columns, chosen, few=bool(names))
        others = [column for column in columns if column not in keys + shown]
    header = list(dict.fromkeys(keys + shown))
    cells = [[row.get(column) for column in header] for row in chosen]
    return r.CompareView(fields=",".join(header), other_fields=",".join(others) or None, rows=cells)


def _same(columns: list[str], field: str) -> list[str]:
    return [column for column in columns if fold(column) == fold(field)]


def _usual(columns: list[str], rows: list[r.Json], few: bool) -> list[str]:
    filled = Counter(column for row in rows for column, value in row.items() if value)
    common = [c for c in columns if filled[c] > (0 if few or c in YIELDS else COMMON * len(rows))]
    # Long texts would spread a table over many pages, unless they are all that it has to tell.
    brief = [column for column in common if column not in WORDY]
    numeric = any(type(row.get(column)) in (int, float) for row in rows for column in brief)
    return brief if numeric and not few else common


def _each(
    what: str, arg: str, given: Sequence[str], known: list[str], find: Callable[[str], list[T]]
) -> list[T]:
    """Look up each word once. If one is unknown, the refusal's fix corrects them all."""
    found: list[T] = []
    for word in given:
        if not (matches := find(word)):
            options = ([w] if find(w) else nearest_first(w, known) for w in dict.fromkeys(given))
            mended = [ranked[0] for ranked in options if ranked]
            raise unknown(what, word, nearest_first(word, known), arg, mended)
        found += [match for match in matches if match not in found]
    return found
