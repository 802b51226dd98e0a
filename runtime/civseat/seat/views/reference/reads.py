"""The reference tool and the compare view."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from civseat.core.spelling import fold, nearest_first
from civseat.core.surface import Operation
from civseat.seat.views.reference import guide, shapes, tables
from civseat.seat.views.reference.library import Library, holds, kind_named, unknown
from civseat.seat.views.state import ViewState
from civseat_generated import records as r


def reference(
    state: ViewState,
    *,
    name: str | None = None,
    kind: str | None = None,
    search: str | None = None,
    book: r.RuleBook | None = None,
) -> r.ReferenceView:
    if book == "playbook":
        return r.ReferenceView(concepts={book: guide.CONCEPTS[book]})
    library, calls = state.rules(), shapes.by_kind(state.surface)
    listed = {k: [entry.name for entry in entries] for k, entries in library.kinds.items()}
    listed |= {k: [shapes.title(operation) for operation in ops] for k, ops in calls.items()}
    listed["concept"] = [*guide.CONCEPTS]
    if kind is not None:
        kind = kind_named("civilization" if fold(kind) in ("civ", "civs") else kind, [*listed])
    if name is None and search is None:
        if kind is None:
            return r.ReferenceView(kinds={k: len(names) for k, names in listed.items()})
        return r.ReferenceView(names=listed[kind])
    operations = [op for k, ops in calls.items() if kind in (None, k) for op in ops]
    entries, concepts = library.entries, listed["concept"] if kind in (None, "concept") else []
    if name is not None:
        entries = [] if kind in (*calls, "concept") else library.find(name, kind)
        operations = shapes.named(operations, name)
        concepts = [concept for concept in guide.named(name) if concept in concepts]
        if not entries and not operations and not concepts:
            known = (n for k, names in listed.items() if kind in (None, k) for n in names)
            ranked = nearest_first(library.stem(name), known)
            raise unknown(f"{kind or 'entry'} named", name, ranked, "name")
    elif kind is not None:
        entries = library.kinds.get(kind, [])
    if search is not None:
        allowed = set(map(id, entries))
        entries = [entry for entry in library.search(search) if id(entry) in allowed]
        operations = [op for op in operations if holds(f"{op.title} {op.doc}", search)]
        concepts = [c for c in concepts if holds(c, search) or c in guide.named(search)]
    return r.ReferenceView(
        concepts={concept: guide.CONCEPTS[concept] for concept in concepts},
        entries=entries,
        shapes=list(map(partial(_shape, state), operations)),
    )


def _shape(state: ViewState, operation: Operation) -> r.CallShape:
    return shapes.shape(operation, state.kind)


def compare(
    state: ViewState, *, kind: str, names: list[str] | None = None, fields: list[str] | None = None
) -> r.CompareView:
    library = state.rules()
    live: dict[str, Callable[[], Sequence[msgspec.Struct]]] = {
        "my cities": state.bridge.cities,
        "my units": state.bridge.units,
        "civs": state.bridge.civs,
    }
    kind = kind_named("my cities" if fold(kind) == "cities" else kind, [*live, *library.kinds])
    find: Callable[[str], list[r.Json]]
    if kind in live:
        rows = [tables.of_record(record) for record in live[kind]()]
        find = partial(tables.keyed, rows)
    else:
        rows = [tables.of_rule(entry) for entry in library.kinds[kind]]
        find = partial(_rule_rows, library, kind)
    return tables.table(kind, rows, find, names or (), fields or ())


def _rule_rows(library: Library, kind: str, name: str) -> list[r.Json]:
    """Find a name's rows in any kind, so that a wonder can be compared with a building."""
    return [tables.of_rule(entry) for entry in library.find(name, kind)]
