"""Reads a deal's items as the trade catalog names them, and refuses the faults of their form."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from civseat.core.refusal import Refusal
from civseat.core.spelling import fold, nearest_first
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Bridge

PEACE = r.DealItem(side="both", kind="peace")
TREATIES = ("peace", "friendship", "research_agreement", "defensive_pact")
KINDS_THAT_TAKE = {
    "name": ("resource", "tech", "city", "war_on", "peace_with", "vote"),
    "amount": ("gold", "gold_per_turn", "resource"),
    "choice": ("vote",),
}
NAMES_LISTED = 8


class _Misfit(Exception):
    """An item is at fault. `mended` is the nearest item that is not, if one is safe to propose."""

    def __init__(self, reason: str, mended: r.DealItem | None = None) -> None:
        self.reason, self.mended = reason, mended


def fix(items: Sequence[r.DealItem]) -> r.Json | None:
    return {"items": msgspec.to_builtins(items)} if items else None


def checked(bridge: Bridge, catalog: list[r.DealItem], items: list[r.DealItem]) -> list[r.DealItem]:
    """The items with each side apart, and the catalog's names.

    A kind that the catalog does not list passes. It may be legal beside another item, and if not,
    only the game knows why.
    """
    whole: list[r.DealItem] = []
    for at, item in enumerate(items):
        before, after = items[:at], items[at + 1 :]
        for side in _sides(item):
            try:
                entry = _entry(bridge, catalog, replace(item, side=side))
            except _Misfit as misfit:
                mended = misfit.mended and [*before, replace(misfit.mended, side=item.side), *after]
                if item.side != "give" and any(other.side == "give" for other in items):
                    # The example must not pay as much for less.
                    same = misfit.mended and misfit.mended.amount == item.amount
                    mended = mended if same or item.kind not in KINDS_THAT_TAKE["amount"] else None
                reason = why.not_tradable(item=_label(item), reason=misfit.reason)
                raise Refusal(reason, arg="items", fix=fix(mended or ())) from None
            # A rival values each copy of an item anew, and would pay for all of them.
            if _thing(entry) in map(_thing, whole):
                reason = why.repeated_item(item=_label(replace(item, amount=None)))
                raise Refusal(reason, arg="items", fix=fix([*before, *after]))
            whole.append(entry)
    return whole


def _sides(item: r.DealItem) -> tuple[r.DealSide, ...]:
    if item.kind in TREATIES:
        return ("both",)
    return ("give", "get") if item.side == "both" else (item.side,)


def _thing(item: r.DealItem) -> tuple[str, str, str | None]:
    """What may be in a deal only once. Gold or a resource cannot go both ways."""
    return "" if item.kind in KINDS_THAT_TAKE["amount"] else item.side, item.kind, item.name


def _label(item: r.DealItem) -> str:
    return " ".join(str(part) for part in (item.amount, item.kind, item.name) if part)


def _entry(bridge: Bridge, catalog: list[r.DealItem], item: r.DealItem) -> r.DealItem:
    for field, kinds in KINDS_THAT_TAKE.items():
        if getattr(item, field) is not None and item.kind not in kinds:
            raise _Misfit(f"it takes no {field}", replace(item, **{field: None}))
    listed = [entry for entry in catalog if (entry.side, entry.kind) == (item.side, item.kind)]
    if not listed:
        return item
    entry = _named(bridge, listed, item)
    if entry.amount is None:
        return entry
    amount = item.amount or int(item.kind == "resource")
    if not 0 < amount <= entry.amount:
        mended = replace(entry, amount=entry.amount if amount else 1)
        raise _Misfit(f"amount must be 1 to {entry.amount}", mended)
    return replace(entry, amount=amount)


def _named(bridge: Bridge, listed: list[r.DealItem], item: r.DealItem) -> r.DealItem:
    name = fold(item.name or "")
    if item.kind in ("resource", "tech"):
        spellings = {fold(text): usual for text, usual in bridge.names(item.kind).items()}
        name = fold(spellings.get(name) or spellings.get(name.removeprefix(item.kind), name))
    for entry in listed:
        if (fold(entry.name or ""), fold(entry.choice or "")) == (name, fold(item.choice or "")):
            return entry
    texts = (f"{e.name} with choice {e.choice}" if e.choice else e.name or "" for e in listed)
    ranked = nearest_first(item.name, texts)
    # A guess must not put a city, a war or a vote on the table.
    guess = replace(item, name=ranked[0]) if item.kind in ("resource", "tech") else None
    giver = "you" if item.side == "give" else "they"
    raise _Misfit(f"{giver} can offer {', '.join(ranked[:NAMES_LISTED])}", guess)
