"""Other spellings of what a spec names, and the arguments that a game may replace in an example."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from jsonschema import Draft202012Validator

from civseat_codegen import schemas
from civseat_codegen.errors import Place, unknown
from civseat_codegen.model import Operation, Phrase, Spec, Spellings
from civseat_codegen.source import Found, Node

ROOT = "tools"  # the scope whose members are the tools


def build(section: Node) -> dict[str, Spellings]:
    return {
        scope: Spellings(
            names=dict(node.child("names")),
            phrases=[_phrase(entry) for entry in node.get("phrases", ())],
            ignored=dict(node.child("ignored")),
            refused=dict(node.child("refused")),
            implied=node.get("implied", []),
        )
        for scope, node in section.items()
    }


def _phrase(node: Node) -> Phrase:
    said = {k: value if isinstance(value, list) else [value] for k, value in node["said"].items()}
    return Phrase(said, dict(node.child("means")), node.get("refused", ""))


def table(spec: Spec) -> dict[str, Any]:
    """The spellings as the runtime loads them."""
    return {
        scope: {name: part for name, part in asdict(entry).items() if part}
        for scope, entry in spec.spellings.items()
    }


def rows(spec: Spec) -> Iterator[tuple[str, str, str, str]]:
    """Each spelling in words: its scope, what is sent, what becomes of it, and as what or why."""
    for scope, entry in spec.spellings.items():
        for said, meant in entry.names.items():
            yield scope, f"`{said}`", "read as", f"`{meant}`"
        for phrase in entry.phrases:
            means = _pairs({name: [value] for name, value in phrase.means.items()})
            if phrase.refused:
                yield scope, _pairs(phrase.said), "refused", phrase.refused
            else:
                yield scope, _pairs(phrase.said), "read as", means or "nothing"
        yield from ((scope, f"`{name}`", "ignored", why) for name, why in entry.ignored.items())
        yield from ((scope, f"`{name}`", "refused", why) for name, why in entry.refused.items())
        yield from ((scope, f"no `{name}`", "read as", "the only one") for name in entry.implied)


def _pairs(pairs: dict[str, list[Any]]) -> str:
    def word(value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    return ", ".join(
        " or ".join(f"`{name}: {word(value)}`" for value in values)
        for name, values in pairs.items()
    )


def check(spec: Spec, source: Node) -> Found:
    scopes = members(spec)
    for scope, node in source.child("spellings").items():
        if scope in scopes:
            yield from _Scope(spec, scope, scopes[scope]).check(node)
        else:
            yield source["spellings"].at(scope), unknown("tool, call or type", scope, scopes)
    verbs = {verb.key: verb for verb in spec.verbs}
    for key, node in source.child("substitutes").items():
        if key not in verbs:
            yield source["substitutes"].at(key), unknown("verb", key, verbs)
        elif verbs[key].drastic:
            yield source["substitutes"].at(key), "nothing of a drastic verb may be replaced"
        else:
            valid = [*(arg.name for arg in verbs[key].args), *list(verbs[key].tool.selectors)[-1:]]
            yield from ((node.at(n), unknown("argument", n, valid)) for n in node if n not in valid)


def members(spec: Spec) -> dict[str, list[str]]:
    """Each scope, and the names of its members."""
    scopes: dict[str, list[str]] = {}
    for operation in spec.operations:
        words = (operation.tool.name, *operation.path)
        for depth, word in enumerate(words):
            scopes.setdefault("/".join(words[:depth]) or ROOT, []).append(word)
        scopes[operation.key] = [arg.name for arg in operation.all_args]
        for shape in (shape for arg in operation.args for shape in arg.type.walk()):
            if shape.kind in ("enum", "record"):
                scopes[shape.name] = [*shape.values, *(field.name for field in shape.all_fields)]
    return scopes


def _fold(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


class _Scope:
    def __init__(self, spec: Spec, name: str, members: list[str]) -> None:
        self.spec, self.name, self.members = spec, name, members
        self.calls = [op for op in spec.operations if f"{op.key}/".startswith(f"{name}/")]
        self.call = next((op for op in self.calls if op.key == name), None)
        self.type = spec.types.get(name)

    def check(self, node: Node) -> Found:
        if self.type and self.type.values:
            allowed = ["names"]
        else:
            allowed = ["names", "ignored", "refused", *["phrases"] * (self.name != ROOT)]
        for key in node.keys() - {*allowed, *["implied"] * bool(self.call)}:
            yield node.at(key), f"'{self.name}' can have no {key}"
        yield from self._said_once(node)
        targets = self.members + [op.key for op in self.spec.operations if self.name == ROOT]
        for said, meant in node.child("names").items():
            if meant not in targets:
                yield node["names"].at(said), unknown("name", meant, targets)
        for phrase in node.get("phrases", ()):
            yield from self._meaning(phrase.child("means"))
        listed = [arg.name for op in self.calls for arg in op.args if arg.type.listed_by]
        for name in node.get("implied", ()):
            if name not in listed:
                yield node.at("implied"), f"'{name}' is no argument that a read lists"

    def _said_once(self, node: Node) -> Found:
        """A spelling must hide neither a real name nor another spelling."""
        arguments = [arg.name for op in self.calls for arg in op.all_args]
        if self.name == ROOT:
            arguments = [arg.name for op in self.spec.operations for arg in op.all_args]
        prefixes = ["", *(self.type.prefixes if self.type else ())]
        members = [prefix + member for prefix in prefixes for member in self.members]
        taken = set(map(_fold, members))
        # In a call or a type, the members are the arguments.
        taken_arguments = taken if self.call or self.type else set(map(_fold, arguments))
        for part in ("names", "ignored", "refused"):
            of_members = part == "names" or (self.name, part) == (ROOT, "refused")
            seen = taken if of_members else taken_arguments
            for said in node.child(part):
                if _fold(said) in seen:
                    yield node[part].at(said), f"'{said}' means something here already"
                seen.add(_fold(said))

    def _meaning(self, means: Node) -> Found:
        if self.type:
            yield from _misfits(means, means, schemas.argument(self.spec, self.type))
        for operation in self.calls:
            words = zip(operation.tool.selectors, operation.path, strict=True)
            path = tuple(means.get(selector, word) for selector, word in words)
            meant = next((op for op in operation.tool.operations if op.path == path), None)
            if meant is None or (meant is not operation and not _stands_in(meant, operation)):
                yield means.place, "a phrase leads only to a call of its own kind, never drastic"
                continue
            names = [name for name in means if name not in operation.tool.selectors]
            yield from _misfits(means, names, schemas.arguments(self.spec, meant))


def _stands_in(meant: Operation, said: Operation) -> bool:
    return meant.category == said.category and not meant.drastic


def _misfits(
    means: Node, names: Iterable[str], schema: schemas.Schema
) -> Iterator[tuple[Place, str]]:
    shapes = schema.get("properties", {})
    for name in names:
        if name not in shapes:
            yield means.at(name), unknown("argument", name, shapes)
        else:
            errors = Draft202012Validator(shapes[name]).iter_errors(means[name])
            yield from ((means.at(name), error.message) for error in errors)
