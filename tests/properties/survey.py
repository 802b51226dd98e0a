"""Every read that a seat can make, and the calls that those offer."""

from itertools import product

from civseat.core.surface import Call
from harness import contract


def values_of(session, name, shape, example):
    shape = shape.get("items", shape)
    if listing := shape.get("x-listed-by"):
        read = contract().surface.operations[listing["read"]]
        reply = session.call(read.tool, Call(read, {}).wire())
        lists = [reply] if isinstance(reply, list) else reply.values()
        rows = [row for rows in lists if isinstance(rows, list) for row in rows]
        wanted = listing["where"].items()
        return [row["id"] for row in rows if all(row.get(k, False) == v for k, v in wanted)]
    return shape.get("enum") or [example[name]]


def reads(session):
    """Each served read in full, for every id and every word that it takes."""
    for operation in contract().surface.operations.values():
        if operation.category != "query" or session.setup.game in operation.gaps:
            continue
        required = operation.arguments.get("required", [])
        varied = [name for name in operation.passed if name in required or name in ("id", "kind")]
        options = []
        for name in varied:
            shape = operation.shapes[name]
            listable = "enum" in shape or "x-listed-by" in shape.get("items", shape)
            values = (
                values_of(session, name, shape, operation.example)
                if listable or name in required
                else []
            )
            options.append(values + [None] * (name not in required))
        for values in product(*options):
            arguments = dict(zip(varied, values, strict=True))
            if "detail" in operation.shapes:
                arguments["detail"] = "full"
            yield operation.tool, Call(operation, arguments).wire()


def survey(session, calls=None):
    """(tool, call, reply) for every read."""
    return [(tool, call, session.call(tool, call)) for tool, call in calls or list(reads(session))]


def offers(surveyed):
    """The distinct offered calls, as (tool, call), by operation."""
    found = {}
    for _, _, reply in surveyed:
        for tool, call in contract().offered(reply):
            found.setdefault(contract().operation(tool, call).key, {})[repr(call)] = (tool, call)
    return {key: list(calls.values()) for key, calls in found.items()}
