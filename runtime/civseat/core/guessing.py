"""For a call that names no operation: whose word it used, and which one it plainly meant."""

from typing import NamedTuple

from civseat.core import respelling
from civseat.core.fillers import is_filler, is_unset
from civseat.core.respelling import Sent, look_up
from civseat.core.spelling import fold, nearest
from civseat.core.surface import Json, Operation, Surface

MOST_OWNERS = 3


class Guess(NamedTuple):
    operation: Operation
    implied: Json  # the argument whose word stood in the place of the operation's name


def owners(surface: Surface, tool: str, said: object) -> str | None:
    """Where a word is the name of a call, or of a choice that a call needs."""
    found = []
    for operation in surface.operations.values():
        path = [operation.tool, *operation.path]
        named = [at for at, word in enumerate(path) if at and look_up(said, {word: word})]
        if named or _choice_named(surface, operation, said):
            owner = path[: named[0]] if named else path
            found.append(owner)
    own = [owner[1:] for owner in found if owner[0] == tool and owner[1:]]
    return _listing([" ".join(owner) for owner in own or found])


def takers(surface: Surface, operation: Operation, key: str) -> str | None:
    """The calls that take an argument, among the siblings and those of the same name."""
    siblings = (op for op in surface.operations.values() if op.tool == operation.tool)
    return _listing(
        [
            op.title
            for op in siblings
            if op.path[:-1] == operation.path[:-1] or op.path[-1:] == operation.path[-1:]
            if fold(key) in map(fold, op.shapes)
        ]
    )


def _listing(names: list[str]) -> str | None:
    names = list(dict.fromkeys(names))
    return " or ".join(names) if 0 < len(names) <= MOST_OWNERS else None


def guess(surface: Surface, tool: str, words: Json, sent: Sent) -> Guess | None:
    """The one operation that was plainly meant. It takes a slip, or a word in the wrong place."""
    *heads, last = (words.get(selector) for selector in surface.tools[tool].selectors)
    everything = [op for op in surface.operations.values() if op.tool == tool]
    family = everything
    if heads:
        group = _meant(surface, tool, everything, 0, heads[0])
        family = [op for op in everything if op.path[0] == group]
    reads = all(op.category == "query" for op in everything)
    if is_unset(last) and not reads:
        return _by_arguments(family or everything, sent)
    scope = "/".join((tool, *family[0].path[:-1])) if family else ""
    word = _meant(surface, scope, family, -1, last)
    # Under a target that was named, an id is that target's: only a harmless verb may move.
    movable = [op for op in everything if not (family and op.drastic)]
    for found in (
        [Guess(op, {}) for op in family if op.path[-1] == word],
        [
            Guess(op, choice)
            for op in (everything if is_unset(heads[0] if heads else "") else family)
            if (choice := _choice_named(surface, op, last, slips=True))
        ],
        [Guess(op, {}) for op in movable if look_up(last, {op.path[-1]: op.path[-1]})],
        [Guess(op, {}) for op in everything if reads and _is_view(op, heads, last)],
        [Guess(op, {}) for op in family[:1] if reads],
        [Guess(op, {}) for op in everything[:1] if reads and _said_nothing(words, sent)],
    ):
        if found:
            return found[0] if len(found) == 1 else None
    return None


def _meant(
    surface: Surface, scope: str, operations: list[Operation], depth: int, said: object
) -> str | None:
    spelled = respelling.words(surface, scope, (op.path[depth] for op in operations))
    return look_up(said, spelled) or nearest(said, spelled)


def _choice_named(
    surface: Surface, operation: Operation, said: object, slips: bool = False
) -> Json:
    """Callers often name one of an operation's choices as if it were an operation."""
    for name in operation.arguments.get("required", ()):
        shape = operation.shapes[name]
        spelled = respelling.words(surface, shape.get("x-spellings", ""), shape.get("enum", ()))
        for prefix in shape.get("x-prefixes", ()) if "enum" in shape else ():
            spelled |= {prefix + word: word for word in shape["enum"]}
        if word := look_up(said, spelled) or (slips and nearest(said, spelled)):
            return {name: word}
    return {}


def _is_view(operation: Operation, heads: list[object], last: object) -> bool:
    """Whether the view's name was sent as the object's."""
    return is_unset(last) and any(look_up(said, {operation.path[-1]: "view"}) for said in heads)


def _said_nothing(words: Json, sent: Sent) -> bool:
    return all(map(is_filler, [*words.values(), *(value for _, value in sent)]))


def _by_arguments(operations: list[Operation], sent: Sent) -> Guess | None:
    """With no verb named: the only one that takes these arguments, if one is a word of its own."""
    given = {fold(key) for key, value in sent if not is_filler(value)}
    fitting = [op for op in operations if given <= set(map(fold, op.shapes))]
    if len(fitting) != 1 or fitting[0].drastic:
        return None
    shapes = (shape for name, shape in fitting[0].shapes.items() if fold(name) in given)
    return Guess(fitting[0], {}) if any(s.keys() & {"enum", "x-names"} for s in shapes) else None
