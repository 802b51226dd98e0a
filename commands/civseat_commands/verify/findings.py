"""A trial's results as one text that is safe to attach to a public ticket."""

import json
import platform
import re
from collections.abc import Iterator

from civseat import __version__
from civseat_commands.contract import reporting
from civseat_commands.contract.runner import Case, Results
from civseat_commands.verify.trial import Exchange, Trial

MOST_CALLS, FIRST_LINES, LAST_LINES, MOST_LINE = 3, 8, 4, 1500
_PATH_STARTS = (
    r"(?<!\w)[A-Za-z]:[\\/]",  # a drive
    r"(?<![\w\\])\\{2,}[\w.-]+\\",  # a share
    r"~[\\/]",
    r"(?<![\w/.)\]}])/[\w.-]+/",
    r'\.\.\.[^"\n\\/]{0,60}[\\/]',  # Lua cuts the front off a long one
)
# To the end of the quotes or the line, since a name may hold spaces.
_PATH = re.compile(f'(?:{"|".join(_PATH_STARTS)})[^"\n]*')


def without_paths(text: str) -> str:
    """The game's errors name its scripts by their whole path, and so may name the user."""

    def last_part(path: re.Match[str]) -> str:
        script = re.search(r"[\w.-]+\.(?:lua|xml|py)\b(?::\d+)?[^\\/]*$", path[0])
        return f"(path) {script[0]}" if script else "(path)"

    return _PATH.sub(last_part, text.replace(r"\u005c", "\\\\"))


def text(trial: Trial, results: Results, seed: int, turn: int, stopped: str) -> str:
    verdicts = reporting.verdicts(results)
    lines = [
        f"civseat {__version__} against Civilization V on {platform.system()}, from turn {turn}",
        reporting.summary(results, seed),
        *([f"It stopped early: {stopped}."] if stopped else []),
        "",
        *(f"{verdict.lower():12} {key.replace('/', ' ')}" for key, verdict in verdicts.items()),
    ]
    for case in results.failed:
        lines += ["", f"FAILED {reporting.explained(case)}", *_evidence(trial, case)]
    if trial.warnings:
        lines += ["", "Warnings:", *trial.warnings]
    printable = (
        "".join(c if c.isprintable() or c == "\n" else "?" for c in line) for line in lines
    )
    return "".join(f"{without_paths(line)}\n" for line in printable)


def _evidence(trial: Trial, case: Case) -> Iterator[str]:
    assert case.failure
    # The call that lost the game may be the one before that which noticed.
    calls = case.failure.before[-1:] if case.failure.breach.rule == "game-lost" else []
    for sent in [*calls, *case.failure.during][-MOST_CALLS:]:
        made = [each for each in trial.exchanges if _same(each, *sent)]
        if made:
            yield from _shown(max(reversed(made), key=lambda each: "replayed" not in each.reply))


def _same(exchange: Exchange, tool: str, arguments: dict[str, object]) -> bool:
    unnamed = {"action_id": None}
    return exchange.sent[0] == tool and exchange.sent[1] | unnamed == arguments | unnamed


def _shown(exchange: Exchange) -> Iterator[str]:
    """An order that waits asks the same thing many times, so the middle is left out."""
    tool, arguments = exchange.sent
    lines, left_out = exchange.lines, len(exchange.lines) - FIRST_LINES - LAST_LINES
    if left_out > 0:
        lines = [*lines[:FIRST_LINES], f"({left_out} more lines)", *lines[-LAST_LINES:]]
    yield f"call {tool} {json.dumps(arguments, separators=(',', ':'))}"
    for line in [*lines, f"reply {exchange.reply}"]:
        yield f"  {line[:MOST_LINE]}"
