"""A game's rules, indexed by name, by word and by what they unlock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from civseat.core.refusal import Refusal
from civseat.core.spelling import fold, nearest_first, quoted
from civseat_generated import records as r
from civseat_generated import refusals as why


class Library:
    def __init__(self, rules: list[r.Rule], prefixes: Sequence[str]) -> None:
        self.rules = rules
        self._prefixes = [fold(prefix) for prefix in prefixes]
        self.kinds: dict[str, list[r.RuleEntry]] = defaultdict(list)
        self._named: dict[str, list[r.RuleEntry]] = defaultdict(list)
        self._aliased: dict[str, list[r.RuleEntry]] = defaultdict(list)
        unlocks = _unlocks(rules)
        for rule in rules:
            facts = {name: getattr(rule, name) for name in r.RuleFacts.__struct_fields__}
            entry = r.RuleEntry(**facts, unlocks=unlocks.get((rule.kind, rule.name), {}))
            self.kinds[rule.kind].append(entry)
            self._named[fold(rule.name)].append(entry)
            for alias in {fold(alias) for alias in rule.aliases} - {fold(rule.name)}:
                self._aliased[alias].append(entry)
        self.entries = [entry for entries in self.kinds.values() for entry in entries]
        self._texts = [_text(entry) for entry in self.entries]

    def find(self, name: str, kind: str | None = None) -> list[r.RuleEntry]:
        """Find the entries with this name, preferring the kind that is given or prefixed."""
        for prefix, stem in self._stems(name):
            named, aliased = self._named.get(stem, []), self._aliased.get(stem, [])
            fitting = [entry for entry in named + aliased if entry.kind == (kind or prefix)]
            if found := fitting or named or aliased:
                return found
        return []

    def stem(self, name: str) -> str:
        """A name without its prefix, if it is written as a type name."""
        stems = (stem for _, stem in self._stems(name))
        return min(stems, key=len) if "_" in name else name

    def search(self, words: str) -> list[r.RuleEntry]:
        """The entries that hold every word, those with the most of them in their name first."""
        pairs = zip(self.entries, self._texts, strict=True)
        found = [entry for entry, text in pairs if holds(text, words)]

        def rank(entry: r.RuleEntry) -> tuple[int, bool]:
            in_name = sum(holds(entry.name, word) for word in words.split())
            return -in_name, fold(entry.name) != fold(words)

        return sorted(found, key=rank)

    def _stems(self, name: str) -> list[tuple[str, str]]:
        key = fold(name)
        return [(p, key.removeprefix(p)) for p in ("", *self._prefixes) if key.startswith(p)]


def holds(text: str, words: str) -> bool:
    text = text.casefold()
    return all(word in text for word in words.casefold().replace("_", " ").split())


def kind_named(word: str, kinds: Sequence[str]) -> str:
    """The kind that a word names, in the singular or the plural."""
    key = fold(word)
    forms = {key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("ies") + "y"}
    forms |= {"tech"} if "technology" in forms else set()
    for kind in kinds:
        if fold(kind) in forms:
            return kind
    raise unknown("kind", word, nearest_first(word, kinds), "kind")


def unknown(
    what: str, got: str, ranked: Iterable[str], arg: str, mended: list[str] | None = None
) -> Refusal:
    """Build the refusal of an unknown name, with the nearest name as its fix."""
    choices = list(dict.fromkeys(ranked))
    nearest = quoted(choices[0]) if choices else None
    reason = why.unknown_name(what=what, got=quoted(got), nearest=nearest)
    fix = {arg: choices[0] if mended is None else mended}
    return Refusal(reason, arg=arg, choices=choices, fix=fix)


def _unlocks(rules: list[r.Rule]) -> dict[tuple[str, str], dict[str, list[str]]]:
    unlocks: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    for rule in rules:
        heading = f"unique_{rule.kind}" if "civilization" in rule.requires else rule.kind
        for kind, names in rule.requires.items():
            for name in names:
                unlocks[kind, name].setdefault(heading, []).append(rule.name)
    return unlocks


def _text(entry: r.RuleEntry) -> str:
    figures = (f"{name.replace('_', ' ')} {value}" for name, value in entry.figures.items())
    required = (name for names in entry.requires.values() for name in names)
    return " ".join((entry.name, entry.kind, *figures, *entry.effects, *required))
