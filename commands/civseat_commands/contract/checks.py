"""What holds for every reply, whatever the call."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jsonschema_rs
import msgspec

from civseat.surface import Call, Json, Operation, Surface
from civseat_commands.contract.claims import Claims
from civseat_commands.contract.scope import as_list

Sent = tuple[str, Json]  # a tool, and its arguments


class Breach(AssertionError):
    """A server broke a rule of the contract."""

    def __init__(self, rule: str, complaint: str, calls: Sequence[Sent] = ()) -> None:
        super().__init__(f"{rule}: {complaint[:900]}")
        self.rule = rule
        self.calls = list(calls)  # the few that show it, if they are known


def require(condition: object, rule: str, complaint: str, *calls: Sent) -> None:
    if not condition:
        raise Breach(rule, complaint, calls)


def refused(reply: object) -> bool:
    return isinstance(reply, dict) and reply.get("ok") is False


def objects(value: object) -> Iterator[Json]:
    """Every JSON object in a reply, outermost first."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects(inner)


class Contract:
    def __init__(self, package: str) -> None:
        self.surface = Surface.load(package)
        self._schemas = msgspec.json.decode((files(package) / "replies.json").read_bytes())
        self._validator = cache(self._compile)
        self.claims = msgspec.json.decode(
            (files(package) / "claims.json").read_bytes(), type=Claims
        )

    def _compile(self, key: str) -> jsonschema_rs.Draft202012Validator:
        schema = self._schemas["replies"].get(key) or self._schemas[key]
        return jsonschema_rs.Draft202012Validator(schema | {"$defs": self._schemas["$defs"]})

    def wire(self, key: str, values: Json) -> Sent:
        """A call with these arguments by name. One value will do for a list."""
        operation = self.surface.operations[key]
        lists = {name for name, shape in operation.shapes.items() if shape.get("type") == "array"}
        whole = {k: as_list(v) or None if k in lists else v for k, v in values.items()}
        return operation.tool, Call(operation, whole).wire()

    def read(self, key: str, values: Json) -> Sent:
        """A read that tells all that it can, unless the values say otherwise."""
        return self.wire(key, self.claims.widest | values)

    def spread(self, call: Json) -> Json:
        """A call's parameters, with those of its bag among them."""
        bag = call.get(self.surface.bag)
        if not isinstance(bag, dict):
            return call
        return {name: value for name, value in call.items() if name != self.surface.bag} | bag

    def values(self, operation: Operation, call: Json) -> Json:
        """A call's own arguments by name, with their defaults."""
        shapes, given = operation.shapes, self.spread(call)
        found = {name: given.get(name, shapes[name].get("default")) for name in operation.passed}
        flags = self.claims.operations[operation.key].flags
        return {k: v for k, v in found.items() if (v if k in flags else v is not None)}

    def operation(self, tool: str, call: Json) -> Operation | None:
        """The operation that a cleanly spelled call names."""
        tools, operations = self.surface.tools, self.surface.operations
        words = [call.get(name) for name in tools[tool].selectors]
        if None not in words:
            return operations.get("/".join([tool, *map(str, words)]))
        for operation in operations.values():  # a selector that is left out means the first
            selected = operation.selected.items()
            if operation.tool == tool and all(call.get(k, word) == word for k, word in selected):
                return operation
        return None

    def check(self, tool: str, call: Json, text: str, is_error: bool) -> Any:
        """The reply as JSON, if it fits its declared shape and size."""
        try:
            reply = msgspec.json.decode(text)
        except ValueError:
            raise Breach("reply-is-json", text) from None
        refusal, operation = refused(reply), self.operation(tool, call)
        require(refusal == is_error, "refusal-is-error", f"isError is {is_error} for {text}")
        require(operation or refusal, "refusal-code", f"an unknown operation succeeded: {text}")
        brief = operation and operation.category == "query" and "full" not in _details(call)
        most = self.surface.limits["reply_bytes" if brief else "full_reply_bytes"]
        size = len(text.encode())
        require(refusal or size < most, "reply-size", f"{size} bytes; the limit is {most}")
        key = "refusal" if refusal or operation is None else operation.key
        if isinstance(reply, dict) and reply.get("ok", True) is None:
            key = "unconfirmed"
        for error in self._validator(key).iter_errors(reply):
            raise _misfit(key, error)
        require(not refusal or reply["code"] != "internal_error", "no-server-error", text)
        return reply

    def offered(self, reply: object) -> Iterator[Sent]:
        """Each call that a reply offers."""
        return (sent for sent, _ in self.offers(reply))

    def offers(self, reply: object) -> Iterator[tuple[Sent, Json]]:
        """Each call that a reply offers, and the object that holds it."""
        for holder in objects(reply):
            for name in filter(self._schemas["offers"].__contains__, holder):
                tool, value = self._schemas["offers"][name], holder[name]
                calls = value if isinstance(value, list) else [value]
                yield from (((tool, call), holder) for call in calls if isinstance(call, dict))


def _misfit(key: str, error: Any) -> Breach:
    """Of a list's rows, which may be records or the link to the next page, the record is meant."""
    while branches := getattr(error.kind, "context", None):
        error = branches[0][0]
    rule = "range" if error.schema_path[-1] in ("minimum", "maximum") else "reply-shape"
    place = "".join(
        f"[{step}]" if type(step) is int else f".{step}" for step in error.instance_path
    )
    return Breach(rule, f"not {key} at ${place}: {error.message[:300]}")


def _details(call: Json) -> list[object]:
    return [holder.get("detail") for holder in objects(call)]
