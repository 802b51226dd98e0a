"""Follows the paths of claims through the spec's types, and compiles them for the checker."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from civseat_codegen.errors import Place, SpecError, unknown
from civseat_codegen.model import BAG, Field, Operation, Spec, Type
from civseat_codegen.source import Node

Json = dict[str, Any]
BEFORE = "before"
ANY, NUMBER, TEXT, BOOL = Type("any"), Type("number"), Type("text"), Type("bool")
OF_ANY_LIST, OF_NUMBERS = ("count", "first", "last"), ("sum", "least", "most")
ENTRIES = "#entries"  # the step that makes a map a list of keys and values
FAMILIES = {"int": "number", "flag": "bool", "enum": "text", "some": "list", "row": "record"}


def fault(place: Place, text: str) -> SpecError:
    return SpecError([(place, text)])


def family(shape: Type) -> str:
    """Two values can be compared if their types are of one family."""
    return FAMILIES.get(shape.kind, shape.kind)


def record(fields: list[Field]) -> Type:
    return Type("record", fields=fields)


@dataclass(frozen=True)
class Term:
    """One side of a claim: a path or a literal."""

    said: str
    type: Type
    data: Json
    reads: frozenset[str] = frozenset()  # the keys of those that it takes


class Scope:
    """The names that one clause may use. It gathers the lookups that the clause does use."""

    def __init__(self, spec: Spec, shared: Node, given: dict[str, Type], acts: bool) -> None:
        self.spec = spec
        self.lookups: dict[str, Term] = {}
        self.roots: set[str] = set()
        self.reads: set[str] = set()
        self._acts = acts
        self._known = {name: Term(name, shape, {}) for name, shape in given.items()}
        self._declared = {name: (shared[name], shared.at(name)) for name in shared}
        self._queries = {
            name: entry
            for name, entry in spec.references.items()
            if isinstance(entry, Operation) and entry.category == "query"
        }

    def declare(self, names: Node) -> None:
        for name in names:
            self._require_new(name, names.at(name))
            self._declared[name] = (names[name], names.at(name))

    def bind_each(self, name: str, entry: Any, place: Place) -> Term:
        """Give a name to each row of a list in turn. Returns the list."""
        self._require_new(name, place)
        rows = self._rows(self.lookup(entry, place), place, "source")
        self._known[name] = replace(rows, type=rows.type.item or ANY)
        return rows

    def _require_new(self, name: str, place: Place) -> None:
        if name in (*self._known, *self._queries, BEFORE):
            raise fault(place, f"the name '{name}' is taken")

    def term(self, written: Any, place: Place) -> Term:
        if isinstance(written, str):
            return self.path(written, place)
        if isinstance(written, list):
            said = " or ".join(f"`{word}`" for word in written)
            return Term(said, TEXT if isinstance(written[0], str) else NUMBER, {"words": written})
        if isinstance(written, bool):
            return Term("set" if written else "unset", ANY, {"set": written})
        return Term(str(written), NUMBER, {"words": [written]})

    def path(self, text: str, place: Place, args: Node | None = None) -> Term:
        root, *names = text.split(".")
        earlier = root == BEFORE and bool(names)
        if earlier:
            if not self._acts:
                raise fault(place, f"only a verb has a '{BEFORE}'")
            root, *names = names
        start = self._root(root, place, args)
        shape, steps = self.follow(start.type, names, place)
        data = {"path": text, **start.data, "steps": steps, "before": earlier}
        return Term(f"`{text}`", shape, _lean(data), start.reads)

    def _root(self, name: str, place: Place, args: Node | None) -> Term:
        self.roots.add(name)
        if name in self._queries:
            return self._read(self._queries[name], place, args or Node(place))
        if args:
            raise fault(place, f"'{name}' is not a read, so it takes no args")
        if name not in self._known:
            if name not in self._declared:
                raise fault(
                    place, unknown("name", name, [*self._known, *self._declared, *self._queries])
                )
            # It is taken out first, so that one that refers to itself is unknown.
            self._known[name] = self.lookups[name] = self.lookup(*self._declared.pop(name))
        return replace(self._known[name], data={"name": name})

    def _read(self, read: Operation, place: Place, args: Node) -> Term:
        self.reads.add(read.key)
        terms = self.arguments(read, args)
        if missing := [a.name for a in read.args if not a.optional and a.name not in terms]:
            raise fault(place, f"{read.key} cannot be read without '{missing[0]}'; use a lookup")
        data = {"read": read.key, "args": {name: term.data for name, term in terms.items()}}
        return Term("", read.reply, data, frozenset({read.key}))

    def arguments(self, operation: Operation, args: Node) -> dict[str, Term]:
        shapes = {arg.name: arg.type for arg in operation.all_args}
        terms = {}
        for name, written in args.items():
            if name not in shapes:
                raise fault(args.at(name), unknown("argument", name, shapes))
            term = terms[name] = self.term(written, args.at(name))
            wanted = shapes[name] if term.type.item else shapes[name].item or shapes[name]
            require_alike(Term(f"`{name}`", wanted, {}), term, args.at(name))
        return terms

    def lookup(self, entry: Any, place: Place) -> Term:
        """A path, or the rows of one that match."""
        entry = entry if isinstance(entry, Node) else {"in": entry}
        source = self.path(entry["in"], place, entry.get("args"))
        with_args = ", ".join(f"{k} {_said(v)}" for k, v in entry.get("args", {}).items())
        said = source.said + (f" read with {with_args}" if with_args else "")
        found = replace(source, said=said, data={"source": source.data})
        if "row" in entry and "where" in entry:
            raise fault(place, "a lookup has 'row' for one row or 'where' for several, not both")
        if keys := entry.get("row") or entry.get("where"):
            found = self._matching(self._rows(found, place, "source"), keys, "row" in entry)
        for name in entry.get("defaults", ()):
            self.follow(found.type, [name], place)
        return replace(found, data=_lean(found.data | {"defaults": entry.get("defaults")}))

    def _rows(self, found: Term, place: Place, key: str) -> Term:
        if found.type.kind == "map":
            path = found.data[key] | {"steps": [*found.data[key].get("steps", ()), ENTRIES]}
            return replace(found, type=_entries(found.type), data=found.data | {key: path})
        if family(found.type) not in ("list", "any"):
            raise fault(place, f"{found.said} is not a list")
        return found

    def _matching(self, rows: Term, keys: Node, one: bool) -> Term:
        row, tests, said = rows.type.item or ANY, [], []
        for key, written in keys.items():
            shape, steps = self.follow(row, key.split("."), keys.at(key))
            wanted = self.term(written, keys.at(key))
            require_alike(Term(f"`{key}`", shape, {}), wanted, keys.at(key))
            tests.append({"steps": steps, "value": wanted.data})
            said.append(f"`{key}` is {wanted.said}")
        return Term(
            f"the {'row' if one else 'rows'} of {rows.said} whose {' and '.join(said)}",
            row if one else rows.type,
            rows.data | {"where": tests, "one": one},
            rows.reads,
        )

    def follow(self, shape: Type, names: list[str], place: Place) -> tuple[Type, list[str]]:
        """The type at the end of some field names, and the checker's steps to it."""
        steps: list[str] = []
        for name in names:
            if shape.kind == "map":
                shape, steps = _entries(shape), [*steps, ENTRIES]
            item = shape.item if family(shape) == "list" else None
            fields = dict(self.fields(item or shape))
            words = (
                (*OF_ANY_LIST, *(OF_NUMBERS if family(item) == "number" else ())) if item else ()
            )
            if item and name in words and name not in fields:
                shape = item if name in ("first", "last") else NUMBER
                steps.append(f"#{name}")
            elif name in fields or (item or shape).kind == "any":
                inner, way = fields.get(name, (ANY, [name]))
                shape = Type("list", item=inner) if item and family(inner) != "list" else inner
                if item and inner.kind == "map":
                    shape, way = _entries(inner), [*way, ENTRIES]
                steps += way
            else:
                raise fault(place, unknown("field", name, [*fields, *words]))
        return shape, steps

    def fields(self, shape: Type) -> Iterator[tuple[str, tuple[Type, list[str]]]]:
        """Each field's type and the way to it. A call's fields are its arguments, by name."""
        own = shape.all_fields
        if shape.kind == "row":
            verb = self.spec.operation(shape.of)
            own = [Field("call", Type("call", of=shape.of), False), *(verb.offers or ())]
        yield from ((field.name, (field.type, [field.name])) for field in own)
        for operation in self._called(shape.of) if shape.kind == "call" else ():
            yield from ((name, (TEXT, [name])) for name in operation.tool.selectors)
            for arg in operation.args:
                yield arg.name, (arg.type, [BAG] * (arg.name in operation.bagged) + [arg.name])

    def _called(self, name: str) -> list[Operation]:
        of_tool = [op for op in self.spec.operations if op.tool.name == name]
        return of_tool or [self.spec.operation(name)]


def require_alike(left: Term, right: Term, place: Place) -> None:
    a, b = left.type, right.type
    while a.item and b.item and family(a) == family(b):
        a, b = a.item, b.item
    if family(a) != family(b) and "any" not in (a.kind, b.kind):
        text = f"{left.said} is of kind {family(a)}, and {right.said} of kind {family(b)}"
        raise fault(place, text.replace("`", "'"))
    for word in right.data.get("words", ()) if a.values else ():
        if word not in a.values:
            raise fault(place, unknown("word", word, a.values))


def _entries(mapping: Type) -> Type:
    entry = record([Field("key", TEXT, False), Field("value", mapping.item or ANY, False)])
    return Type("list", item=entry)


def _said(written: Any) -> str:
    return f"`{written[0] if isinstance(written, list) else written}`"


def _lean(data: Json) -> Json:
    return {key: value for key, value in data.items() if value}
