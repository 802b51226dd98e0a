"""An operation's compiled claims in sentences, for the reference pages and for diffs."""

from civseat_codegen.claims.paths import Json
from civseat_codegen.model import Operation, Spec


def _clauses(spec: Spec, operation: Operation) -> list[Json]:
    clauses: list[Json] = spec.claims["operations"][operation.key].get("clauses", [])
    return clauses


def claims(spec: Spec, operation: Operation) -> list[str]:
    return [claim["says"] for clause in _clauses(spec, operation) for claim in clause["claims"]]


def touches(spec: Spec, operation: Operation) -> list[tuple[str, list[str]]]:
    """The paths that a verb may also change, after the condition under which it may."""
    return [
        (clause["opening"], [f"`{touched['path']}`" for touched in clause["touches"]])
        for clause in _clauses(spec, operation)
        if clause["touches"]
    ]


def legend(spec: Spec, operation: Operation) -> list[str]:
    """What the lookups in its claims stand for."""
    entries = (entry for clause in _clauses(spec, operation) for entry in clause["legend"].items())
    return list(dict.fromkeys(f"`{name}` is {meaning}" for name, meaning in entries))
