"""Comparing and quoting what a caller typed."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import JaroWinkler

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


def quoted(value: object) -> str:
    """Short and printable, whatever was sent."""
    return _brief.repr(value)
