"""Reads values as clients really send them, led by an operation's strict schema."""

import math
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from civseat.core.bounds import decode, encodable
from civseat.core.refusal import Refusal
from civseat.core.spelling import fold, nearest_first, quoted
from civseat.core.surface import Call, Json

UNSET_WORDS = ("", "null", "undefined")
FILLERS: tuple[object, ...] = (0, {}, [], "0", "false", "{}", "[]")  # 0 equals false
MOST_FAULTS = 50  # past this a call is not worth mending, and each guess costs time
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def is_unset(value: object) -> bool:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value is None or (isinstance(value, str) and value.strip().lower() in UNSET_WORDS)


def is_filler(value: object) -> bool:
    return is_unset(value) or value in FILLERS


def unquoted(value: object) -> object:
    """What a string holds if it is JSON, however many times it was encoded."""
    try:
        while isinstance(value, str):
            value = decode(value)
    except (ValueError, RecursionError):
        pass
    return value


class Values:
    """One call's reading. It notes the first fault, then goes on with the nearest that fits.

    A value that cannot be saved comes back as None.
    """

    def __init__(
        self,
        names: Callable[[str], Mapping[str, str]],
        read_call: Callable[[str, object, str], Call | None],
        game: str,
        games: Collection[str],
        limits: Mapping[str, int],
    ) -> None:
        self._limits = limits
        self._game, self._games = game, games
        self._names = names
        self._read_call = read_call
        self.faults: list[Refusal] = []
        self.abandoned = False  # the rest is not read, so there is no nearest call

    def fail(self, code: str, path: str, choices: Sequence[object] = (), **blanks: object) -> None:
        reason = (code, {"name": path, **blanks})
        self.faults.append(Refusal(reason, arg=path.rpartition(".")[2], choices=choices))
        self.abandoned |= len(self.faults) > MOST_FAULTS

    def too_long(self, raw: object, path: str, most: int | None = None) -> bool:
        most = most or self._limits["text_length"]
        if not isinstance(raw, str) or len(raw) <= most:
            return False
        self.fail("too_large", path, size=len(raw), unit="characters", most=most)
        return True

    def mapping(self, value: object, path: str) -> Json:
        value = unquoted(value)
        if isinstance(value, dict):
            return value
        if not is_filler(value):
            self.fail("wrong_type", path, wanted="an object", got=quoted(value))
        return {}

    def record(self, schema: Json, sent: list[tuple[str, Any]], owner: str, at: str) -> Json:
        shapes = schema["properties"]
        values: Json = {}
        spelled = {fold(name): name for name in shapes}
        strays = []
        for key, raw in sent:
            name = key if key in shapes else spelled.get(fold(key))
            if name is None:
                self.too_long(key, f"an argument's name in {owner}")
                strays += [] if is_filler(raw) else [(key, raw)]
            elif (
                not is_unset(raw)
                and (value := self.value(shapes[name], raw, at + name)) is not None
            ) and values.setdefault(name, value) != value:
                self.fail("repeated_argument", at + name)
        required = schema.get("required", [])
        for key, raw in strays[: len(shapes) + 1]:
            self.fail("unknown_argument", at, owner=owner, got=quoted(key))
            # A stray beside a missing argument is most likely that argument under a wrong name.
            for name in nearest_first(key, (n for n in required if n not in values))[:1]:
                if (value := self.value(shapes[name], raw, at + name)) is not None:
                    values[name] = value
        partners = schema.get("dependentRequired", {})
        halves = [(name, p) for name in values for p in partners.get(name, ()) if p not in values]
        for name in [*required, *(partner for _, partner in halves)]:
            if name not in values:
                self.fail("missing_argument", at + name, shapes[name].get("enum", ()), owner=owner)
        for name, _ in halves:
            del values[name]
        return values

    def value(self, schema: Json, raw: object, path: str) -> Any:
        kind = schema.get("type")
        if self.abandoned:
            return None
        if kind is None:
            return raw
        if kind == "array":
            return self._list(schema, raw, path)
        if kind == "object":
            return self._object(schema, raw, path)
        if isinstance(raw, list) and len(raw) == 1:
            raw = raw[0]
        if self.too_long(raw, path, schema.get("maxLength")):
            return None
        if kind == "string":
            return self._text(schema, raw, path)
        if kind != "boolean":
            return self._number(schema, raw, path)
        truth = TRUTH.get(str(raw).strip().lower()) if isinstance(raw, str | int) else None
        if truth is None:
            self.fail("wrong_type", path, wanted="true or false", got=quoted(raw))
        return truth

    def _number(self, schema: Json, raw: object, path: str) -> float | None:
        whole = schema["type"] == "integer"
        number: Any = raw
        if isinstance(raw, str):
            try:
                number = float(raw)
            except ValueError:
                number = None
            if number in (math.inf, -math.inf) and raw.strip().lstrip("+-").isdigit():
                number = math.copysign(sys.float_info.max, number)
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        fraction = isinstance(number, float) and math.isfinite(number) and not whole
        if type(number) is not int and not fraction:
            wanted = "a whole number" if whole else "a number"
            self.fail("wrong_type", path, wanted=wanted, got=quoted(raw))
            return None
        least, most = schema["minimum"], schema["maximum"]
        if not least <= number <= most:
            self.fail("out_of_range", path, least=least, most=most, got=quoted(raw))
        within: float = min(max(number, least), most)
        return within

    def _text(self, schema: Json, raw: object, path: str) -> str | None:
        if isinstance(raw, bool) or not isinstance(raw, str | int):
            self.fail("wrong_type", path, wanted="text", got=quoted(raw))
            return None
        text = encodable(str(raw))
        if "enum" in schema:
            return self._choice(schema, text, path)
        if self.too_long(text, path, schema["maxLength"]):
            return None
        if "x-names" in schema:
            return self._word(schema, self._names(schema["x-names"]), text, path)
        return text

    def _choice(self, schema: Json, text: str, path: str) -> str | None:
        word = self._word(schema, {fold(word): word for word in schema["enum"]}, text, path)
        lacking = schema.get("x-lacking", {})
        if word not in lacking.get(self._game, ()):
            return word
        served = [other for other in schema["enum"] if other not in lacking[self._game]]
        others = ", ".join(game for game in self._games if word not in lacking.get(game, ()))
        blanks = {"game": self._game, "owner": word, "others": others}
        self.fail("unsupported", path, served, reason="its rules have none", **blanks)
        return None

    def _word(self, schema: Json, words: Mapping[str, str], text: str, path: str) -> str | None:
        key = fold(text)
        stems = [key, *(key.removeprefix(fold(prefix)) for prefix in schema.get("x-prefixes", ()))]
        for stem in stems:
            if stem in words:
                return words[stem]
        ranked = nearest_first(min(stems, key=len), dict.fromkeys(words.values()))
        nearest = next(iter(ranked), None)
        self.fail("unknown_choice", path, ranked, got=quoted(text), nearest=quoted(nearest))
        return nearest

    def _list(self, schema: Json, raw: object, path: str) -> list[Any] | None:
        items = unquoted(raw)
        if isinstance(items, str) and schema["items"].get("type") != "object":
            items = items.split(",")
        elif not isinstance(items, list):
            items = [] if items == {} else [items]
        if len(items) > (most := schema["maxItems"]):
            self.fail("too_large", path, size=len(items), unit="entries", most=most)
            # One entry shows the form of a list. Part of a batch would be another plan.
            self.abandoned |= "x-call" in schema["items"]
            items = items[:1]
        read = [
            self.value(schema["items"], item, f"{path}[{index}]")
            for index, item in enumerate(items)
            if not is_unset(item)
        ]
        return [item for item in read if item is not None] or None

    def _object(self, schema: Json, raw: object, path: str) -> object:
        if "x-call" in schema:
            return self._read_call(schema["x-call"], raw, f"{path}.")
        sent = self.mapping(raw, path)
        if all(map(is_unset, sent.values())):
            return None
        if "properties" in schema:
            return self.record(schema, list(sent.items()), path, f"{path}.")
        shape = schema["additionalProperties"]
        if len(sent) > (most := self._limits["list_length"]):
            self.fail("too_large", path, size=len(sent), unit="entries", most=most)
            return None
        read = {
            encodable(key): self.value(shape, item, f"{path}.{quoted(key)}")
            for key, item in sent.items()
            if not is_unset(item) and not self.too_long(key, f"a key of {path}")
        }
        return {key: item for key, item in read.items() if item is not None} or None
