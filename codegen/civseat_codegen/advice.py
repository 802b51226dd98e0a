"""Finds the likely cause of a YAML or schema error, and says what to write in its place."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

Path = tuple[str, ...]
Plain = dict[str, Any]

QUOTE = "put the whole text in quotes"
TRIES = 40  # each one validates the file again
_KEY = r" *(- )?[\w<]+: +"


def for_syntax(lines: list[str], problem: int, context: int) -> str:
    """Advice on text that is not YAML. The parser names a line, and the start of what it was in."""
    line = lines[problem] if problem < len(lines) else ""
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "this indentation is wrong: use spaces, not tabs"
    if re.match(_KEY + r"([@`%*]|\{\w+\} *\w|[^\s\"'{\[#].*?:( |$))", line):
        return QUOTE
    opened = lines[context] if context < len(lines) else ""
    for left, right in ("{}", "[]"):
        if opened.count(left) > opened.count(right):
            return f"the '{left}' on line {context + 1} is not closed"
    if re.search(r"[{,] *\w+: [^\s\"'{\[][^,\"'{\[]*?(: |\{)", line):
        return QUOTE
    if re.match(r" *(- |\w+:( |$))", line) and line.count("{") == line.count("}"):
        return "this indentation is wrong: line it up with the keys that it belongs beside"
    return ""


def misindented(
    document: Plain,
    near: Collection[Path],
    keywords: Collection[str],
    fits: Callable[[Plain], bool],
) -> tuple[Path, str] | None:
    """The key near these errors that makes the document fit when it is moved one level."""
    keys = (key for path in sorted(near, key=len, reverse=True) for key in _around(document, path))
    for path in list(dict.fromkeys(keys))[:TRIES]:
        for moved, owner, way in _moves(document, path, keywords):
            if fits(moved):
                return path, f"this indentation is wrong: '{path[-1]}' belongs {way} '{owner}'"
    return None


def _around(document: Plain, path: Path) -> Iterator[Path]:
    """The key itself, and the keys up to three levels below it and one beside it."""
    yield path
    level = [path]
    for _ in range(3):
        level = [(*above, key) for above in level for key in _mapping(document, above)]
        yield from level
    yield from ((*path[:-1], key) for key in _mapping(document, path[:-1]))


def _moves(
    document: Plain, path: Path, keywords: Collection[str]
) -> Iterator[tuple[Plain, str, str]]:
    """The document with this key moved in or out, alone or with the keys after it."""
    home = _mapping(document, path[:-1])
    if not path or path[-1] not in home or not getattr(home, "indented", False):
        return
    names = list(home)
    before, rest = names[: names.index(path[-1])], names[names.index(path[-1]) :]
    for moving in ([path[-1]], rest):
        part = {name: home[name] for name in moving}
        kept = {name: value for name, value in home.items() if name not in moving}
        if before and (home[before[-1]] is None or getattr(home[before[-1]], "indented", False)):
            # Almost any key fits among a record's fields, and a misspelt one is no field.
            meant = home[before[-1]] is None or path[-1] in keywords or _is_entry(home[path[-1]])
            above = home[before[-1]] or {}
            if meant and not above.keys() & part.keys():
                inner = kept | {before[-1]: above | part}
                yield _replaced(document, path[:-1], inner), before[-1], "under"
        outer = _mapping(document, path[:-2])
        if len(path) > 1 and not outer.keys() & part.keys():
            yield (
                _replaced(document, path[:-2], outer | {path[-2]: kept} | part),
                path[-2],
                "beside",
            )


def _is_entry(value: object) -> bool:
    return isinstance(value, dict) and "doc" in value


def _mapping(document: Plain, path: Path) -> Plain:
    found: Any = document
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def _replaced(document: Plain, path: Path, value: Plain) -> Plain:
    return document | {path[0]: _replaced(document[path[0]], path[1:], value)} if path else value
