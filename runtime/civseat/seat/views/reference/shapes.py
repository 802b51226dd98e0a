"""The surface's own verbs and views, as things to look up."""

from collections.abc import Iterable

from civseat.core.spelling import fold
from civseat.core.surface import Call, Operation, Surface
from civseat_generated import records as r

VERB, VIEW = "verb", "view"


def by_kind(surface: Surface) -> dict[str, list[Operation]]:
    operations = surface.operations.values()
    return {
        VERB: [operation for operation in operations if operation.category != "query"],
        VIEW: [operation for operation in operations if operation.category == "query"],
    }


def title(operation: Operation) -> str:
    return operation.title.removesuffix(" default")


def named(operations: Iterable[Operation], name: str) -> list[Operation]:
    """Those with this whole name ("unit move"), last word ("move") or first word ("unit")."""
    key = fold(name)

    def spellings(operation: Operation) -> Iterable[str]:
        yield from (title(operation), operation.title, operation.key, *operation.path)
        if len(operation.path) == 1:
            yield operation.tool

    return [operation for operation in operations if key in map(fold, spellings(operation))]


def shape(operation: Operation, game: str) -> r.CallShape:
    return r.CallShape(
        name=title(operation),
        tool=operation.tool,
        doc=operation.doc,
        accepts=operation.accepts,
        example=Call(operation, operation.example).wire(),
        unsupported=operation.gaps.get(game),
    )
