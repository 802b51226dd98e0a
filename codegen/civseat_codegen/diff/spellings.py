"""Compares the other spellings of two specs."""

from civseat_codegen import spellings
from civseat_codegen.diff.changes import Change, Found, wording
from civseat_codegen.diff.rules import Rule
from civseat_codegen.model import Spec


def compare(old: Spec, new: Spec) -> Found:
    was, now = _read(old), _read(new)
    real = spellings.members(new)
    for (scope, said), meant in was.items():
        subject = scope.replace("/", " ")
        if (scope, said) in now:
            if now[scope, said] != meant:
                yield Change(Rule.SPELLING_REMOVED, subject, f"{said} is now {now[scope, said]}")
        elif said.strip("`") in real.get(scope, ()):
            yield Change(Rule.SPELLING_ADDED, subject, f"{said} is now a real name")
        else:
            yield Change(Rule.SPELLING_REMOVED, subject, f"{said} is no longer read")
    for scope, said in (key for key in now if key not in was):
        yield Change(Rule.SPELLING_ADDED, scope.replace("/", " "), f"{said} is {now[scope, said]}")
    yield from wording("server", _refused(old), _refused(new), "list of refused spellings")
    yield from wording("server", old.substitutes, new.substitutes, "list of substitutes")


def _read(spec: Spec) -> dict[tuple[str, str], str]:
    """What becomes of each spelling that is accepted."""
    return {
        (scope, said): fate if fate == "ignored" else f"{fate} {detail}"
        for scope, said, fate, detail in spellings.rows(spec)
        if fate != "refused"
    }


def _refused(spec: Spec) -> set[tuple[str, ...]]:
    return {row for row in spellings.rows(spec) if row[2] == "refused"}
