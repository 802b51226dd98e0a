"""Turns a tool's raw arguments into a call: picks the operation, then reads its values."""

from collections.abc import Callable, Mapping
from functools import cache

from civseat.core.bounds import excess
from civseat.core.refusal import Refusal
from civseat.core.spelling import fold, likeness, nearest_first, quoted
from civseat.core.surface import Call, Json, Operation, Surface
from civseat.core.values import Values, is_filler, is_unset

A_SLIP = 0.95  # words this alike are taken for one word, mistyped


class Misread(Exception):
    """The first fault of a call, and the nearest call that could be read from it."""

    def __init__(self, refusal: Refusal, nearest: Call | None) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.nearest = nearest


class Reader:
    def __init__(
        self, surface: Surface, game: str, names: Callable[[str], Mapping[str, str]]
    ) -> None:
        self.surface = surface
        self.game = game
        self._names = cache(lambda kind: {fold(k): name for k, name in names(kind).items()})
        self._ignored = {fold(name) for name in surface.ignored}
        self._operations: dict[str, list[Operation]] = {name: [] for name in surface.tools}
        for operation in surface.operations.values():
            self._operations[operation.tool].append(operation)

    def read(self, tool: str, raw: object) -> Call:
        if past := excess(raw, self.surface.limits):
            raise Misread(past.refusal(self.surface.limits), None)
        values: Values = Values(
            self._names,
            lambda *nested: self._call(values, *nested),
            self.game,
            self.surface.instructions,
            self.surface.limits,
        )
        if values.too_long(tool, "the tool's name"):
            raise Misread(values.faults[0], None)
        if fold(tool) not in map(fold, self._operations):
            ranked = nearest_first(tool, self._operations)
            blanks: dict[str, object] = {"got": quoted(tool), "nearest": quoted(ranked[0])}
            raise Misread(Refusal(("unknown_tool", blanks), choices=ranked), None)
        name = next(name for name in self._operations if fold(name) == fold(tool))
        call = self._call(values, name, raw, "")
        if values.faults:
            # A limit goes first, so that what is past it stays out of the log.
            fault = min(values.faults, key=lambda fault: fault.code != "too_large")
            raise Misread(fault, None if values.abandoned else call)
        assert call
        return call

    def _call(self, values: Values, tool: str, raw: object, at: str) -> Call | None:
        clean = len(values.faults)
        selectors = {fold(name): name for name in self.surface.tools[tool].selectors}
        words: Json = {}
        top: list[tuple[str, object]] = []
        bag: list[tuple[str, object]] = []
        for key, value in values.mapping(raw, at.rstrip(".") or "the arguments").items():
            folded = fold(key)
            if folded in selectors:
                words[selectors[folded]] = value
            elif folded == self.surface.bag:
                bag += values.mapping(value, at + key).items()
            elif folded not in self._ignored:
                top.append((key, value))
        operation = self._select(values, tool, words, at)
        implied: Json = {}
        if operation is None:
            operation, implied = self._guess(tool, words, [key for key, _ in top + bag])
            if operation is None:
                return None
        elif self.game in operation.gaps:
            others = ", ".join(g for g in self.surface.instructions if g not in operation.gaps)
            blanks = {"game": self.game, "owner": operation.title, "others": others}
            values.fail("unsupported", at, (), reason=operation.gaps[self.game], **blanks)
        bagged = {fold(name) for name in operation.bagged}
        for key, value in top:
            if fold(key) in bagged and not is_filler(value):
                values.fail("misplaced_argument", at + key)
        # A filler beside args must not stand in for the argument of that name inside it.
        top = [(k, v) for k, v in top if fold(k) not in bagged or not is_filler(v)]
        sent = [*implied.items(), *top, *bag]
        call = Call(operation, values.record(operation.arguments, sent, operation.title, at))
        for fault in values.faults[clean:]:
            call.flawed = True
            fault.call = fault.call or call
        return call

    def _select(self, values: Values, tool: str, words: Json, at: str) -> Operation | None:
        table = self.surface.tools[tool]
        required = table.listing["inputSchema"].get("required", ())
        operations, owner = self._operations[tool], tool
        for depth, (selector, code) in enumerate(table.selectors.items()):
            options = list(dict.fromkeys(operation.path[depth] for operation in operations))
            word = words.get(selector)
            if values.too_long(word, at + selector):
                return None
            if not is_unset(word):
                wanted = fold(word) if isinstance(word, str) else None
                chosen = next((option for option in options if fold(option) == wanted), None)
            elif selector in required:
                values.fail("missing_argument", at + selector, options, owner=owner)
                return None
            else:
                chosen = options[0]
            if chosen is None:
                meant = self._guess(tool, words, [])[0]
                guessed = [op.path[depth] for op in operations if op is meant]
                nearest = nearest_first(quoted(word), options)[0]
                if guessed and likeness(quoted(word), nearest) < A_SLIP:
                    nearest = guessed[0]
                choices = [nearest, *(option for option in options if option != nearest)]
                blanks = {
                    "owner": f"in {at[:-1]}, {owner}" if at else owner,
                    "got": quoted(word),
                    "nearest": quoted(nearest),
                }
                values.fail(code, at + selector, choices, **blanks)
                return None
            operations = [op for op in operations if op.path[depth] == chosen]
            owner = chosen
        return operations[0]

    def _guess(self, tool: str, words: Json, keys: list[str]) -> tuple[Operation | None, Json]:
        """The operation most like what was sent, for the refusal's example."""
        said = [quoted(words.get(name) or "") for name in self.surface.tools[tool].selectors]
        given = {fold(key) for key in keys}
        guesses: list[tuple[float, Operation, Json]] = []
        for operation in self._operations[tool]:
            unsuitable = operation.drastic or self.game in operation.gaps
            if unsuitable and likeness(said[-1], operation.path[-1]) < A_SLIP:
                continue
            *head, last = (likeness(*pair) ** 2 for pair in zip(said, operation.path, strict=True))
            score = sum(head) + 0.15 * len(given & set(map(fold, operation.shapes)))
            guesses.append((score + last, operation, {}))
            # Callers often name one of an operation's choices as if it were an operation.
            for name in operation.arguments.get("required", ()):
                for word in operation.shapes[name].get("enum", ()):
                    alike = likeness(said[-1], word) ** 2
                    if alike > 0.75 and fold(name) not in given:
                        guesses.append((score + alike - 0.01, operation, {name: word}))
        if not guesses:
            return None, {}
        _, operation, implied = max(guesses, key=lambda guess: guess[0])
        return operation, implied
