"""The limits on a call as a whole, which are checked before any of it is read."""

import ast
import json
import warnings
from contextlib import suppress
from enum import Enum
from typing import Any

import msgspec

from civseat.core.refusal import Refusal

MOST_DIGITS = 100  # longer integers stay text, as converting them takes quadratic time
LONGEST_LITERAL = 100_000  # Python's parser is slow, and takes much memory


class Excess(Enum):
    """A limit that a call is past. One may stand in for arguments that were not read."""

    message_bytes = "bytes"
    nesting = "levels of nesting"

    def refusal(self, limits: dict[str, int]) -> Refusal:
        blanks = {"name": "the call", "size": "too many", "unit": self.value}
        return Refusal(("too_large", {**blanks, "most": limits[self.name]}))


def longest_message(limits: dict[str, int]) -> int:
    """The bytes that a transport reads. A call that is only somewhat too long is still answered."""
    return 4 * limits["message_bytes"]


def decode(text: str) -> Any:
    """Parse JSON, allowing NaN, lone surrogates and any integer inside a list or an object."""
    try:
        return msgspec.json.decode(text)
    except ValueError:
        if not text.lstrip().startswith(("{", "[")):
            raise
    return json.loads(text, parse_int=lambda n: n if len(n) > MOST_DIGITS else int(n))


def decode_argument(text: str) -> Any:
    """JSON, or a list or an object as Python prints it."""
    try:
        return decode(text)
    except ValueError:
        if len(text) > LONGEST_LITERAL or not text.lstrip().startswith(("{", "[")):
            raise
    try:
        with warnings.catch_warnings(action="ignore"):
            return decode(compact(ast.literal_eval(text.strip())))
    except (SyntaxError, TypeError, MemoryError) as error:
        raise ValueError("neither JSON nor a Python literal") from error


def encodable(text: str) -> str:
    """The text without lone surrogates, which can be neither stored nor sent."""
    return text.encode(errors="replace").decode()


def too_deep(value: object, levels: int) -> bool:
    """Whether it nests past these levels, counting JSON in strings and each encoding of it."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[", '"')):
        try:
            with suppress(ValueError):
                inner = decode_argument(value)
                value = [inner] if isinstance(inner, str) else inner
        except RecursionError:
            return True
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(too_deep(item, levels - 1) for item in items)


def excess(arguments: object, limits: dict[str, int]) -> Excess | None:
    if isinstance(arguments, Excess):
        return arguments
    try:
        text = arguments if isinstance(arguments, str) else compact(arguments)
    except RecursionError:
        return Excess.nesting
    if len(text.encode(errors="replace")) > limits["message_bytes"]:
        return Excess.message_bytes
    return Excess.nesting if too_deep(arguments, limits["nesting"]) else None


compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
