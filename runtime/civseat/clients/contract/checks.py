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
    """A server broke the contract."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Breach(complaint)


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
        for operation in self.surface.operations.values():
            selected = operation.selected.items()
            if operation.tool == tool and all(call.get(k, word) == word for k, word in selected):
                return operation
        return None

    def check(self, tool: str, call: Json, text: str, is_error: bool) -> Any:
        """The reply as JSON, if it fits its declared shape and size."""
        try:
            reply = msgspec.json.decode(text)
        except ValueError:
            raise Breach(f"the reply is not JSON: {text[:200]}") from None
        refused = isinstance(reply, dict) and reply.get("ok") is False
        require(refused == is_error, f"isError is {is_error}, but the reply is {text[:200]}")
        operation = self.operation(tool, call)
        require(operation or refused, f"a call that names no operation succeeded: {text[:200]}")
        key = "refusal" if refused or operation is None else operation.key
        if isinstance(reply, dict) and reply.get("ok", True) is None:
            key = "unconfirmed"
        error = best_match(self._validator(key).iter_errors(reply))
        if error:
            raise Breach(
                f"the reply does not fit {key} at {error.json_path}: {error.message[:300]}"
            )
        require(
            not refused or reply["code"] != "internal_error", f"the server failed: {text[:200]}"
        )
        limits = self.surface.limits
        brief = operation and operation.category == "query" and call.get("detail") != "full"
        most, size = limits["reply_bytes" if brief else "full_reply_bytes"], len(text.encode())
        require(refused or size < most, f"the reply has {size} bytes; the limit is {most}")
        return reply

    def offered(self, reply: object) -> Iterator[tuple[str, Json]]:
        """Each call that a reply offers, and its tool."""
        for holder in objects(reply):
            for name, value in holder.items():
                tool = self._schemas["offers"].get(name)
                if tool:
                    calls = value if isinstance(value, list) else [value]
                    yield from ((tool, call) for call in calls if isinstance(call, dict))
