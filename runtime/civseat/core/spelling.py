"""Comparing and quoting what a caller typed."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA, JaroWinkler

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LONGEST_NAME = 100
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60
_brief.maxlevel = 2


def fold(text: str) -> str:
    """The same for any letter case, spacing, punctuation or accents."""
    return _folded(text[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", name)).casefold()


def likeness(one: object, other: object) -> float:
    return JaroWinkler.similarity(fold(str(one)), fold(str(other)))


def nearest_first(wanted: object, options: Iterable[str]) -> list[str]:
    return sorted(options, key=lambda option: -likeness(wanted, option))


def is_slip(said: str, word: str) -> bool:
    """Whether one letter is wrong, or two in a long word that begins alike (unlock is not lock)."""
    said, word = fold(said), fold(word)
    allowed = 2 if len(word) >= 10 and said[:1] == word[:1] else int(len(word) >= 3)
    return OSA.distance(said, word, score_cutoff=allowed) <= allowed


def is_part(said: str, name: str) -> bool:
    """Whether it is one word of a longer name, as Bronze is of Bronze Working."""
    return len(fold(said)) > 3 and fold(said) in map(fold, name.split())


def is_near(said: str, word: str) -> bool:
    """Whether it is a slip or a part of the word, even as a plural or behind a prefix."""
    parts = said[:_LONGEST_NAME].split("_")
    stems = [fold("".join(parts[start:])) for start in range(len(parts))]
    stems.append(stems[0].removesuffix("s"))
    return any(is_slip(stem, word) or is_part(stem, word) for stem in stems)


def nearest(said: object, options: Mapping[str, str]) -> str | None:
    """The one word that was plainly meant, if any. The options map each spelling to its word."""
    if not isinstance(said, str):
        return None
    for test in (is_slip, is_part):
        gaps = {s: OSA.distance(fold(said), fold(s)) for s in options if test(said, s)}
        best = {options[s] for s in gaps if test is is_part or gaps[s] == min(gaps.values())}
        if best:
            return best.pop() if len(best) == 1 else None
    return None


def quoted(value: object) -> str:
    """Short and printable, whatever was sent."""
    return _brief.repr(value)
