"""Turns a tool's raw arguments into a call: picks the operation, then reads its values."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import pairwise
from typing import Any

from civseat.core import guessing, respelling
from civseat.core.bounds import excess
from civseat.core.faults import Loss
from civseat.core.fillers import is_filler, is_unset, unquoted
from civseat.core.refusal import Refusal
from civseat.core.respelling import NOTHING, ROOT, Declined, Sent, look_up
from civseat.core.spelling import fold, nearest, nearest_first, quoted
from civseat.core.surface import Call, Json, Operation, Surface
from civseat.core.values import Values

Names = Callable[[str], Mapping[str, str]]
Listed = Callable[[Json], list[Any]]  # the live values of a type, given its listing
TOOL = "tool"  # a row is {tool, args}: a call together with the name of its tool
ROW_ARGUMENTS = ("args", "arguments")


class Misread(Exception):
    """The first fault of a call, and the nearest call that could be read from it."""

    def __init__(self, refusal: Refusal, nearest: Call | None) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.nearest = nearest


class Reader:
    def __init__(self, surface: Surface, game: str, names: Names) -> None:
        self.surface = surface
        self.game = game
        self._names = cache(lambda kind: {fold(k): name for k, name in names(kind).items()})

    def read(self, tool: str, raw: object, listed: Listed = lambda listing: []) -> Call:
        if past := excess(raw, self.surface.limits):
            raise Misread(past.refusal(self.surface.limits), None)
        reading = _Reading(self.surface, self.game, self._names, listed)
        call, faults = reading.whole(tool, raw), reading.faults
        if not faults:
            assert call
            return call
        if call:
            call.mendable, call.left_out = Loss.MEANING not in faults.losses, faults.left_out
        # A limit goes first, so that what is past it stays out of the log.
        fault = min(faults.refusals, key=lambda fault: fault.code != "too_large")
        raise Misread(fault, None if faults.abandoned else call)


class _Reading:
    """The reading of one call, and of the calls within it. `at` is the path to one of those."""

    def __init__(self, surface: Surface, game: str, names: Names, listed: Listed) -> None:
        self.surface, self.game, self.listed = surface, game, listed
        self.values = Values(surface, game, names, self.row)
        self.faults = self.values.faults

    def whole(self, said: str, raw: object) -> Call | None:
        if not (path := self._tool(said, "")):
            return None
        named, sent = _unwrap_row(self.surface, self.values.mapping(raw, "the arguments"))
        if named is not None:
            if not (inner := self._tool(named, "")):
                return None
            if inner[0] != path[0]:
                what = f"a call of {inner[0]} through {path[0]}"
                self.values.decline(Declined(what, "send it to its own tool", central=True), "")
                return None
            path = inner
        return self._call(path, sent, "")

    def row(self, tool: str, raw: object, at: str) -> Call | None:
        """An entry of a batch: a call of the list's own tool, or of any tool that it names."""
        clean = len(self.faults)
        entry = self.values.mapping(raw, at[:-1])
        for selector in list(self.surface.tools[tool].selectors)[:1]:
            # Another tool may be named where the row's first word belongs.
            if TOOL not in entry and entry.get(selector) in list(self.surface.tools):
                entry = {TOOL if key == selector else key: value for key, value in entry.items()}
        named, sent = _unwrap_row(self.surface, entry)
        path = [tool] if named is None else self._tool(named, at)
        if not path or len(self.faults) > clean:
            return None
        # A tool that gives no orders is not read at all, as its own batches could nest deeply.
        operations = (op for op in self.surface.operations.values() if op.tool == path[0])
        if path[0] == tool or any(op.category == "action" for op in operations):
            call = self._call(path, sent, at)
            if call is None or path[0] == tool or call.operation.category == "action":
                return call
        reason = "a batch holds only orders, so send it by itself"
        self.values.decline(Declined(f"this call of {path[0]}", reason, central=True), at)
        return None

    def _tool(self, said: object, at: str) -> list[str]:
        """The tool that was named, and the words of a call if the name stands for one."""
        if self.values.too_long(said, "the tool's name"):
            return []
        spelled = respelling.words(self.surface, ROOT, self.surface.tools)
        if meant := look_up(said, spelled):
            return meant.split("/")
        if reason := look_up(said, self.surface.spellings.get(ROOT, NOTHING).refused):
            self.values.decline(Declined(f"the tool {quoted(said)}", reason, central=True), at)
            return []
        owners = guessing.owners(self.surface, "", said)
        self._unknown("unknown_tool", at, said, list(self.surface.tools), owners=owners)
        self.faults.give_up()
        return []

    def _unknown(
        self, code: str, path: str, said: object, options: list[str], **blanks: object
    ) -> None:
        meant = nearest(said, {option: option for option in options})
        choices = dict.fromkeys(
            [*filter(None, [meant]), *nearest_first(meant or quoted(said), options)]
        )
        blanks |= {"got": quoted(said), "nearest": meant and quoted(meant)}
        blanks |= {"owners": None} if meant else {}
        self.faults.add(code, path, list(choices), Loss.NONE, **blanks)

    def _call(self, path: list[str], sent: Sent, at: str) -> Call | None:
        clean, (tool, *given) = len(self.faults), path
        words, top, bag = self._sort(tool, sent, at)
        words = dict(zip(self.surface.tools[tool].selectors, given, strict=False)) | words
        operation = self._select(tool, words, at)
        implied: Json = {}
        if operation is None:
            guess = guessing.guess(self.surface, tool, words, top + bag)
            if guess is None:
                self.faults.give_up()
                return None
            operation, implied = guess
        call = self._arguments(operation, top, [*implied.items(), *bag], at)
        if call.operation.category == "action" and Loss.VALUE in self.faults.losses[clean:]:
            self.faults.give_up()
        for fault in self.faults.refusals[clean:]:
            call.flawed = True
            fault.call = fault.call or call
        return call

    def _sort(self, tool: str, sent: Sent, at: str) -> tuple[Json, Sent, Sent]:
        """The words that select the operation, the arguments beside args, and those inside."""
        selectors = {fold(name): name for name in self.surface.tools[tool].selectors}
        published = set(map(fold, self.surface.tools[tool].listing["inputSchema"]["properties"]))
        ignored = set(map(fold, self.surface.ignored))
        words = {selectors[fold(k)]: v for k, v in sent if fold(k) in selectors and not is_unset(v)}
        rest = [(k, v) for k, v in sent if fold(k) not in selectors and fold(k) not in ignored]
        # What only a whole call holds, found inside an argument, shows that the call is wrapped.
        outer = {self.surface.bag, *(key for key, name in selectors.items() if name not in words)}
        for key, value in rest:
            stray = not words and fold(key) not in published
            inner = unquoted(value) if stray or fold(key) == self.surface.bag else None
            held = [k for k in inner if fold(k) in outer] if isinstance(inner, dict) else []
            if isinstance(inner, dict) and any(not is_filler(inner[k]) for k in held):
                self.faults.add("misplaced_argument", at + held[0], (), Loss.NONE, side="outside")
                others = [pair for pair in rest if pair[0] != key]
                if not self.faults.abandoned:
                    return self._sort(tool, [*words.items(), *others, *inner.items()], at)
        bags = (self.values.mapping(v, at + k) for k, v in rest if fold(k) == self.surface.bag)
        bag = [pair for inner in bags for pair in inner.items()]
        return words, [(k, v) for k, v in rest if fold(k) != self.surface.bag], bag

    def _select(self, tool: str, words: Json, at: str) -> Operation | None:
        table = self.surface.tools[tool]
        required = table.listing["inputSchema"].get("required", ())
        operations = [op for op in self.surface.operations.values() if op.tool == tool]
        path = [tool]
        for depth, (selector, code) in enumerate(table.selectors.items()):
            options = list(dict.fromkeys(operation.path[depth] for operation in operations))
            word, owner = words.get(selector), path[-1]
            if self.values.too_long(word, at + selector):
                return None
            if word is None and selector in required:
                self.faults.add("missing_argument", at + selector, options, Loss.NONE, owner=owner)
                return None
            spelled = respelling.words(self.surface, "/".join(path), options)
            chosen = options[0] if word is None else look_up(word, spelled)
            if chosen is None:
                owners = guessing.owners(self.surface, tool, word)
                owner = f"in {at[:-1]}, {owner}" if at else owner
                self._unknown(code, at + selector, word, options, owner=owner, owners=owners)
                return None
            operations = [op for op in operations if op.path[depth] == chosen]
            path.append(chosen)
        return operations[0]

    def _arguments(self, operation: Operation, top: Sent, bag: Sent, at: str) -> Call:
        top = _without_padding(self.surface, operation, top)
        top = [pair for pair in top if not _is_echo(operation, *pair, bag)]
        within = respelling.scopes(operation.key)
        sent, translated, declined = respelling.respell(self.surface, within, top + bag)
        # A phrase may mean another operation.
        selected = operation.selected | {k: v for k, v in translated if k in operation.selected}
        translated = [(k, v) for k, v in translated if k not in selected]
        operation = self.surface.operations["/".join((operation.tool, *selected.values()))]
        if self.game in operation.gaps:
            others = ", ".join(g for g in self.surface.instructions if g not in operation.gaps)
            blanks = {"game": self.game, "owner": operation.title, "others": others}
            reason = operation.gaps[self.game]
            self.faults.add("unsupported", at, (), Loss.MEANING, reason=reason, **blanks)
        for part in declined:
            self.values.decline(part, at)
        bagged = set(map(fold, operation.bagged))
        for key, value in top:
            if fold(key) in bagged and (key, value) in sent:
                self.faults.add("misplaced_argument", at + key, (), Loss.NONE, side="inside")
        implied = self._implied(operation, sent)
        sent = [pair for pair in _with_kind(operation, sent) if fold(pair[0]) not in implied]
        translated += implied.items()
        takers = partial(guessing.takers, self.surface, operation)
        values = self.values.record(
            operation.arguments, sent, translated, operation.title, at, takers
        )
        return Call(operation, _in_own_lists(operation, values), implied=list(implied))

    def _implied(self, operation: Operation, sent: Sent) -> Json:
        """What was left out, and may be while the game has just one of it."""
        given = {fold(key) for key, value in sent if not is_filler(value)}
        names = self.surface.spellings.get(operation.key, NOTHING).implied
        shapes = {name: operation.shapes[name] for name in names if fold(name) not in given}
        live = {name: self.listed(shape["x-listed-by"]) for name, shape in shapes.items()}
        return {name: values[0] for name, values in live.items() if len(values) == 1}


def _with_kind(operation: Operation, sent: Sent) -> Sent:
    """Where a choice has an argument of its own name, that argument's value implies it."""
    shapes = operation.shapes
    for key, value in sent:
        for word in shapes.get(key, {}).get("enum", ()):
            prefixes = shapes.get(word, {}).get("x-prefixes", ())
            if isinstance(value, str) and value.upper().startswith(
                tuple(f"{prefix}_" for prefix in prefixes)
            ):
                return [*(pair for pair in sent if pair[0] != key), (key, word), (word, value)]
    return sent


def _unwrap_row(surface: Surface, sent: Json) -> tuple[object, Sent]:
    """The tool that a row names, if it is one, and its call."""
    named = next((v for k, v in sent.items() if fold(k) == TOOL and not is_filler(v)), None)
    if named is None:
        return None, list(sent.items())
    pairs = [(key, value) for key, value in sent.items() if fold(key) != TOOL]
    selectors = {fold(name) for tool in surface.tools.values() for name in tool.selectors}
    if any(fold(key) in selectors and not is_filler(value) for key, value in pairs):
        return named, pairs  # the call stands beside its tool's name, and args is its own
    for key, value in pairs:
        if fold(key) in ROW_ARGUMENTS and isinstance(inner := unquoted(value), dict):
            return named, [*(pair for pair in pairs if pair[0] != key), *inner.items()]
    return named, pairs


def _without_padding(surface: Surface, operation: Operation, top: Sent) -> Sent:
    """Drop the zeros of a client that fills in every parameter of a tool, whatever the call."""
    published = surface.tools[operation.tool].listing["inputSchema"]["properties"]
    numbers = {name for name, shape in published.items() if shape.get("type") == "integer"}
    given = {key for key, value in top if not is_unset(value)}
    zeros = {key for key, value in top if key in given & published.keys() and is_filler(value)}
    stray = bool((zeros & numbers) - operation.shapes.keys())
    padded = stray or (len(numbers) > 1 and numbers <= given)
    fixed = {*surface.tools[operation.tool].selectors, surface.bag}
    if not stray and published.keys() - fixed - {key for key, _ in top}:
        zeros &= numbers  # a client that leaves some parameters out means its false
    partners = operation.arguments.get("dependentRequired", {})
    meant = {*operation.arguments.get("required", ())}
    meant |= {name for name in partners if set(partners[name]) & (given - zeros)}
    return [(key, value) for key, value in top if not (padded and key in zeros - meant)]


def _is_echo(operation: Operation, key: str, value: object, bag: Sent) -> bool:
    """Whether this is a filler beside args, under the name of an argument that belongs inside."""
    if fold(key) not in map(fold, operation.bagged) or not is_filler(value):
        return False
    # In an order, a zero or a false that is said nowhere else may be just what is meant.
    meant = operation.category == "action" and value in (0, False)
    return not meant or any(fold(key) == fold(inner) for inner, _ in bag)


def _in_own_lists(operation: Operation, values: Json) -> Json:
    """Rows that open a batch go to the list of their own tool, if that list runs just before."""
    lists = [
        (name, shape["items"]["x-call"])
        for name, shape in operation.shapes.items()
        if "x-call" in shape.get("items", ())
    ]
    for (earlier, tool), (later, _) in pairwise(lists):
        while values.get(later) and values[later][0].operation.tool == tool:
            values.setdefault(earlier, []).append(values[later].pop(0))
    return {name: value for name, value in values.items() if value != []}
