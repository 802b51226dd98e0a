"""The shipped Lua, and text as Lua string literals of a size that the tuner takes."""

import hashlib
import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

LUA = files(__package__) / "lua"
FOUNDATION = ("base/json.lua", "base/bridge.lua", "dispatch.lua")  # load before the rest
SCREEN_HOOK = "base/hook.lua"  # runs in each popup's own state
MOST_LITERAL_BYTES = 700

_UNSAFE = re.compile(rb"[^ -~]|['\\]")
_WHOLE_LINE_COMMENT = re.compile(r"^\s*(--.*)?$|^ +", re.MULTILINE)


class Program(NamedTuple):
    version: str
    chunks: dict[str, str]


def literals(text: bytes) -> list[str]:
    """Quoted pieces that join up to the text. No byte of it can end its quotes."""
    escaped = (
        _UNSAFE.sub(lambda match: b"\\%03d" % match[0][0], text).decode().replace("\\010", "\\n")
    )
    piece = rf"(?s).{{1,{MOST_LITERAL_BYTES}}}(?<!\\)(?<!\\\d)(?<!\\\d\d)"
    return [f"'{part}'" for part in re.findall(piece, escaped)] or ["''"]


def source(file: Traversable) -> str:
    """Without comments and indents, but with its line numbers."""
    return "\n".join(
        _WHOLE_LINE_COMMENT.sub("", line) for line in file.read_text("utf-8").splitlines()
    )


def _walk(folder: Traversable, prefix: str = "") -> dict[str, Traversable]:
    found: dict[str, Traversable] = {}
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            found |= _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith(".lua"):
            found[prefix + entry.name] = entry
    return found


@cache
def program() -> Program:
    shipped = _walk(LUA) | {"dispatch.lua": files("civseat_generated") / "dispatch.lua"}
    del shipped[SCREEN_HOOK]
    names = dict.fromkeys([*FOUNDATION, *sorted(shipped, key=lambda n: not n.startswith("base/"))])
    chunks = {name: source(shipped[name]) for name in names}
    return Program(hashlib.sha256(repr(chunks).encode()).hexdigest()[:12], chunks)


def screen_hook() -> str:
    return " ".join(source(_walk(LUA)[SCREEN_HOOK]).split())


def api_names() -> list[str]:
    """The game's names that the Lua spells out: Game.GetGameTurn, or :GetID for a method."""
    roots = r"Game|Map|Network|UI|Locale|PreGame|OptionsManager|Events|GameInfo|GameDefines"
    enums = r"TradeableItems|[A-Z]\w+(?<!GameInfo)Types"
    name = rf"(?<![\w.])(?:{roots}|{enums})\.[A-Z]\w*|:[A-Z]\w*(?=\()"
    return sorted({found for text in program().chunks.values() for found in re.findall(name, text)})
