"""Applies the other spellings that the spec declares."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from civseat.core.fillers import is_filler, is_unset
from civseat.core.spelling import fold
from civseat.core.surface import Phrase, Spellings, Surface

Sent = list[tuple[str, Any]]
ROOT = "tools"  # the scope whose members are the tools
NOTHING = Spellings()


class Declined(NamedTuple):
    """Something that was sent and is known, but is not served."""

    what: str
    reason: str
    central: bool  # the call would mean something else without it


class Respelled(NamedTuple):
    sent: Sent  # what no spelling applied to
    translated: Sent  # under our names
    declined: list[Declined]


def words(surface: Surface, scope: str, members: Iterable[str]) -> dict[str, str]:
    """Each spelling of a scope's members, and the member that it stands for."""
    return {member: member for member in members} | surface.spellings.get(scope, NOTHING).names


def look_up(said: object, table: Mapping[str, str]) -> str | None:
    key = fold(said) if isinstance(said, str) else None
    return next((meant for spelling, meant in table.items() if fold(spelling) == key), None)


def scopes(key: str) -> list[str]:
    """The scopes that a call's arguments fall in, from its own outwards."""
    path = key.split("/")
    return ["/".join(path[:depth]) or ROOT for depth in range(len(path), -1, -1)]


def respell(surface: Surface, within: list[str], sent: Sent) -> Respelled:
    """Translate arguments. Only the first scope's names are those of arguments."""
    result = Respelled(list(sent), [], [])
    entries = [surface.spellings.get(scope, NOTHING) for scope in within]
    for phrase in (phrase for entry in entries for phrase in entry.phrases):
        _apply(phrase, result)
    names = entries[0].names
    ignored = {name: why for entry in entries for name, why in entry.ignored.items()}
    # What the outermost scope refuses are tools.
    inner = [entry for scope, entry in zip(within, entries, strict=True) if scope != ROOT]
    refused = {name: why for entry in inner for name, why in entry.refused.items()}
    rest, result.sent[:] = list(result.sent), []
    for key, value in rest:
        if name := look_up(key, names):
            result.translated.append((name, value))
        elif reason := look_up(key, refused):
            # False is no filler here: it is how a caller turns a feature off.
            if not is_filler(value) or _same(value, False):
                result.declined.append(Declined(key, reason, central=False))
        elif not look_up(key, ignored):
            result.sent.append((key, value))
    return result


def _apply(phrase: Phrase, result: Respelled) -> None:
    found = [
        next(
            (
                (key, value)
                for key, value in result.sent
                if fold(key) == fold(name) and any(_same(value, one) for one in values)
            ),
            None,
        )
        for name, values in phrase.said.items()
    ]
    pairs = [pair for pair in found if pair]
    if len(pairs) < len(found):
        return
    for pair in pairs:
        result.sent.remove(pair)
    result.translated.extend(phrase.means.items())
    if phrase.refused:
        what = ", ".join(f"{key} {value}" for key, value in pairs)
        result.declined.append(Declined(what, phrase.refused, central=True))


def _same(sent: object, declared: object) -> bool:
    if is_unset(sent) or isinstance(sent, dict | list):
        return False
    if isinstance(declared, str):
        return fold(str(sent)) == fold(declared)
    if isinstance(declared, bool) and isinstance(sent, int):
        return sent == declared
    return str(sent).strip().lower().removesuffix(".0") == str(declared).lower()
