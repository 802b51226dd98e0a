"""What holds for every reply, whatever the call."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from civseat.core.surface import Json, Operation, Surface


class Breach(AssertionError):
    """A server broke a rule of the contract."""

    def __init__(self, rule: str, complaint: str) -> None:
        super().__init__(f"{rule}: {complaint[:900]}")
        self.rule = rule


def require(condition: object, rule: str, complaint: str) -> None:
    if not condition:
        raise Breach(rule, complaint)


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

    def _compile(self, key: str) -> Draft202012Validator:
        schema = self._schemas["replies"].get(key) or self._schemas[key]
        return Draft202012Validator(schema | {"$defs": self._schemas["$defs"]})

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
        if error := best_match(self._validator(key).iter_errors(reply)):
            raise Breach("reply-shape", f"not {key} at {error.json_path}: {error.message[:300]}")
        require(not refusal or reply["code"] != "internal_error", "no-server-error", text)
        return reply

    def offered(self, reply: object) -> Iterator[tuple[str, Json]]:
        """Each call that a reply offers, and its tool."""
        for holder in objects(reply):
            for name, value in holder.items():
                tool = self._schemas["offers"].get(name)
                if tool:
                    calls = value if isinstance(value, list) else [value]
                    yield from ((tool, call) for call in calls if isinstance(call, dict))


def _details(call: Json) -> list[object]:
    return [holder.get("detail") for holder in objects(call)]
