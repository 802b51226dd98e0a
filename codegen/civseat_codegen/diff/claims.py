"""Compares what two specs promise of an operation's behaviour."""

from civseat_codegen.claims import wording
from civseat_codegen.diff.changes import Change, Found
from civseat_codegen.diff.rules import Rule
from civseat_codegen.model import Operation, Spec


def behaviour(name: str, old: tuple[Spec, Operation], new: tuple[Spec, Operation]) -> Found:
    verb = new[1].category == "action"
    removed = Rule.EFFECT_REMOVED if verb else Rule.AGREEMENT_REMOVED
    added = Rule.EFFECT_ADDED if verb else Rule.AGREEMENT_ADDED
    was, now = wording.claims(*old), wording.claims(*new)
    for said in (said for said in was if said not in now):
        yield Change(removed, name, f"it is no longer promised that {said}")
    if fresh := [said for said in now if said not in was]:
        text = fresh[0] if len(fresh) == 1 else f"{len(fresh)} more claims hold"
        yield Change(added, name, f"it is now promised that {text}")
    if not was:
        return  # a verb that promised nothing could touch anything
    meant, means = wording.legend(*old), wording.legend(*new)
    named = {said.split()[0] for said in means}
    for said in (said for said in meant if said not in means and said.split()[0] in named):
        yield Change(removed, name, f"in its claims, it is no longer so that {said}")
    could, can = _touched(*old), _touched(*new)
    for said in (said for said in can if said not in could):
        yield Change(Rule.TOUCH_ADDED, name, f"it may now change {said}")
    for said in (said for said in could if said not in can):
        yield Change(Rule.TOUCH_REMOVED, name, f"it no longer changes {said}")


def _touched(spec: Spec, operation: Operation) -> list[str]:
    return [
        f"{path} ({opening.removesuffix(': ')})" if opening else path
        for opening, paths in wording.touches(spec, operation)
        for path in paths
    ]
