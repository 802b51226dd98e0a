"""Filling a religion's slots, which are counted by kind, with beliefs."""

from collections.abc import Mapping, Sequence

from civseat_generated import records as r


def fill(
    slots: Mapping[str, int], free: Sequence[r.BeliefChoice], wanted: Sequence[str] = ()
) -> list[str]:
    """A legal set of beliefs that keeps as many of the wanted ones as fit."""
    ranked = sorted(free, key=lambda choice: choice.belief not in wanted)
    chosen: list[str] = []
    for kind in sorted(slots, key=lambda kind: kind == "any"):
        fitting = [c.belief for c in ranked if kind in (c.kind, "any") and c.belief not in chosen]
        chosen += fitting[: slots[kind]]
    return chosen


def misfit(
    slots: Mapping[str, int], free: Sequence[r.BeliefChoice], wanted: Sequence[str]
) -> str | None:
    """Why these beliefs do not fill the slots exactly."""
    kinds = {choice.belief: choice.kind for choice in free}
    if taken := [belief for belief in wanted if belief not in kinds]:
        return f"{taken[0]} is taken already"
    if sorted(wanted) == sorted(fill(slots, free, wanted)):
        return None
    needed = ", ".join(f"{count} {kind}" for kind, count in slots.items())
    sent = ", ".join(f"{belief} ({kinds[belief]})" for belief in wanted) or "none"
    return f"the beliefs must be {needed}, all different; you sent {sent}"
