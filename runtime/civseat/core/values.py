"""Reads values as clients really send them, led by an operation's strict schema."""

import math
import sys
from collections.abc import Callable, Mapping
from typing import Any

from civseat.core import respelling
from civseat.core.bounds import encodable
from civseat.core.faults import Faults, Loss
from civseat.core.fillers import PYTHONS_NULL, is_filler, is_unset, unquoted
from civseat.core.respelling import Declined, Sent
from civseat.core.spelling import fold, nearest, nearest_first, quoted
from civseat.core.surface import Call, Json, Surface

TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def is_prose(shape: Json) -> bool:
    """Whether it is text that no list of words or names checks."""
    return shape.get("type") == "string" and not shape.keys() & {"enum", "x-names"}


class Values:
    """One call's reading. It notes each fault, then goes on with what was plainly meant.

    A value that cannot be saved comes back as None.
    """

    def __init__(
        self,
        surface: Surface,
        game: str,
        names: Callable[[str], Mapping[str, str]],
        read_row: Callable[[str, object, str], Call | None],
    ) -> None:
        self._surface, self._limits, self._game = surface, surface.limits, game
        self._names = names
        self._read_row = read_row
        self.faults = Faults()
        self.fail = self.faults.add

    def too_long(self, raw: object, path: str, most: int | None = None) -> bool:
        most = most or self._limits["text_length"]
        if not isinstance(raw, str) or len(raw) <= most:
            return False
        self.faults.too_large(path, len(raw), "characters", most)
        return True

    def mapping(self, value: object, path: str, loss: Loss = Loss.MEANING) -> Json:
        value = unquoted(value)
        if isinstance(value, dict):
            return value
        if not is_filler(value):
            self.fail("wrong_type", path, loss=loss, wanted="an object", got=quoted(value))
        return {}

    def decline(self, declined: Declined, at: str) -> None:
        """Refuse something that the server knows of and does not serve."""
        loss = Loss.MEANING if declined.central else Loss.VALUE
        owner = f"{declined.what} (in {at[:-1]})" if at else declined.what
        blanks = {"game": self._surface.name, "owner": owner, "reason": declined.reason}
        self.fail("unsupported", at, (), loss, **blanks)
        self.faults.left_out.append(at + declined.what)

    def record(
        self,
        schema: Json,
        sent: Sent,
        translated: Sent,
        owner: str,
        at: str,
        takers: Callable[[str], str | None] = lambda key: None,
    ) -> Json:
        """Read arguments by name. `takers` names the calls that a stray argument belongs to."""
        shapes, required = schema["properties"], schema.get("required", [])
        values: Json = {}
        spelled = {fold(name): name for name in shapes}
        strays = []
        for index, (key, raw) in enumerate([*sent, *translated]):
            name = key if key in shapes else spelled.get(fold(key))
            if name is None:
                if not self.too_long(key, f"an argument's name in {owner}") and not is_filler(raw):
                    strays.append((key, raw))
                continue
            several = isinstance(raw, list) and raw[1:] and shapes[name].get("type") == "integer"
            if several and (group := takers(f"{name}s")):
                reason = f"{group} takes several, as {name}s"
                self.decline(Declined(f"a list for {name}", reason, central=True), at)
            value = self._argument(shapes[name], raw, at + name, name in required)
            if index >= len(sent) and isinstance(value, list) and values.get(name, value) != value:
                values[name] = self._list(shapes[name], values[name] + value, at + name)
            elif value is not None and values.setdefault(name, value) != value:
                self.fail("repeated_argument", at + name, loss=_loss_of(raw))
        for key, raw in strays:
            if self.faults.abandoned:
                break
            vacant = {name: shape for name, shape in shapes.items() if name not in values}
            placed, loss = self._place(key, raw, vacant, required, at)
            where = f"in {at[:-1]}, " if at[:-1] not in ("", owner) else ""
            blanks = {"owner": where + owner, "got": quoted(key), "owners": takers(key)}
            self.fail("unknown_argument", at, (), loss, **blanks)
            self.faults.left_out += [] if placed else [at + key]
            values |= placed
        self._require(schema, values, owner, at)
        return values

    def _argument(self, shape: Json, raw: object, path: str, required: bool) -> Any:
        if is_unset(raw) and not (raw == PYTHONS_NULL and required and is_prose(shape)):
            return None
        mark = self.faults.mark()
        value = self.value(shape, raw, path)
        if len(self.faults) > mark.faults and not required and is_filler(raw):
            self.faults.rewind(mark)  # a zero that cannot be this argument's value
            return None
        if len(self.faults) > mark.faults and value is None:
            self.faults.left_out.append(path)
        return value

    def _place(
        self, key: str, raw: object, vacant: Json, required: list[str], at: str
    ) -> tuple[Json, Loss]:
        """A stray under the name that it was plainly meant to have, or else what it costs."""
        fits = {}
        for name, shape in vacant.items():
            if is_prose(shape) and not isinstance(raw, str):
                continue
            mark = self.faults.mark()
            value = self.value(shape, raw, at + name)
            if not self.faults.rewind(mark) and value is not None:
                fits[name] = value
        certain = [name for name in fits if _proves_itself(vacant[name])]
        wanted = [name for name in fits if name in required and "x-listed-by" not in vacant[name]]
        slip = nearest(key, {name: name for name in fits})
        within = [name for name in fits if name in key.lower().split("_")]  # as id is in unit_id
        for names in ([slip] if slip else [], within, certain, wanted):
            if len(names) == 1:
                return {names[0]: fits[names[0]]}, Loss.NONE
        # Left out, it must not have been meant for an argument that is now at its default.
        could_be = any(vacant[name].get("type") != "string" for name in fits) or any(
            name in required for name in fits
        )
        return {}, _loss_of(raw, Loss.VALUE if could_be else Loss.NONE)

    def _require(self, schema: Json, values: Json, owner: str, at: str) -> None:
        partners = schema.get("dependentRequired", {})
        halves = [(name, p) for name in values for p in partners.get(name, ()) if p not in values]
        missing = [(name, Loss.NONE) for name in schema.get("required", ()) if name not in values]
        for name, loss in missing + [(partner, Loss.VALUE) for _, partner in halves]:
            choices = schema["properties"][name].get("enum", ())
            self.fail("missing_argument", at + name, choices, loss, owner=owner)
        for name, _ in halves:
            del values[name]

    def value(self, schema: Json, raw: object, path: str) -> Any:
        kind = schema.get("type")
        if self.faults.abandoned:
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
        spelled = respelling.words(self._surface, schema.get("x-spellings", ""), schema["enum"])
        word = self._word(schema, {fold(said): word for said, word in spelled.items()}, text, path)
        lacking = schema.get("x-lacking", {})
        if word not in lacking.get(self._game, ()):
            return word
        served = [other for other in schema["enum"] if other not in lacking[self._game]]
        games = self._surface.instructions
        others = ", ".join(game for game in games if word not in lacking.get(game, ()))
        blanks = {"game": self._game, "owner": word, "others": others}
        self.fail("unsupported", path, served, Loss.MEANING, reason="its rules have none", **blanks)
        return None

    def _word(self, schema: Json, words: Mapping[str, str], text: str, path: str) -> str | None:
        key = fold(text)
        stems = [key, *(key.removeprefix(fold(prefix)) for prefix in schema.get("x-prefixes", ()))]
        for stem in stems:
            if stem in words:
                return words[stem]
        stem, spellings = min(stems, key=len), {word: word for word in words.values()} | dict(words)
        meant = nearest(stem, spellings) or nearest(key, spellings)
        ranked = [*filter(None, [meant]), *nearest_first(stem, dict.fromkeys(words.values()))]
        blanks = {"got": quoted(text), "nearest": meant and quoted(meant)}
        loss = Loss.NONE if meant else Loss.VALUE
        self.fail("unknown_choice", path, list(dict.fromkeys(ranked)), loss, **blanks)
        return meant

    def _list(self, schema: Json, raw: object, path: str) -> list[Any] | None:
        items = unquoted(raw)
        if isinstance(items, str) and schema["items"].get("type") != "object":
            items = items.split(",")
        elif not isinstance(items, list):
            items = [] if items == {} else [items]
        if len(items) > (most := schema["maxItems"]):
            self.faults.too_large(path, len(items), "entries", most)
            # One entry shows the form of a list. Part of a batch would be another plan.
            self.faults.abandoned |= "x-call" in schema["items"]
            items = items[:1]
        read = [
            self.value(schema["items"], item, f"{path}[{index}]")
            for index, item in enumerate(items)
            if not (is_filler if schema["items"].get("type") == "object" else is_unset)(item)
        ]
        return [item for item in read if item is not None] or None

    def _object(self, schema: Json, raw: object, path: str) -> object:
        if isinstance(raw, Call):
            return raw
        if "x-call" in schema:
            return self._read_row(schema["x-call"], raw, f"{path}.")
        sent = self.mapping(raw, path, Loss.VALUE)
        if all(is_unset(value) and value != PYTHONS_NULL for value in sent.values()):
            return None
        if "properties" in schema:
            scope = [schema.get("x-spellings", "")]
            plain, translated, declined = respelling.respell(self._surface, scope, [*sent.items()])
            for part in declined:
                self.decline(part, f"{path}.")
            return self.record(schema, plain, translated, path, f"{path}.")
        shape = schema["additionalProperties"]
        if len(sent) > (most := self._limits["list_length"]):
            self.faults.too_large(path, len(sent), "entries", most)
            return None
        read = {
            encodable(key): self.value(shape, item, f"{path}.{quoted(key)}")
            for key, item in sent.items()
            if not is_unset(item) and not self.too_long(key, f"a key of {path}")
        }
        return {key: item for key, item in read.items() if item is not None} or None


def _proves_itself(shape: Json) -> bool:
    """Whether few values fit it, so that one which does was meant for it."""
    inner = shape.get("items", shape)
    return bool(inner.keys() & {"enum", "x-names", "x-call", "properties"})


def _loss_of(raw: object, otherwise: Loss = Loss.VALUE) -> Loss:
    """A list or an object may hold whole orders, so no example goes without it."""
    return Loss.MEANING if isinstance(unquoted(raw), dict | list) else otherwise
