"""The reads that a seat can make, and the calls that those offer."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from civseat.surface import Json, Operation, listed_in, listing_of
from civseat_commands.contract.checks import Contract, Sent
from civseat_commands.contract.claims import Try
from civseat_commands.contract.scope import Scope
from civseat_commands.contract.subject import Subject

Ask = Callable[[str, Json], Any]


class Offer(NamedTuple):
    sent: Sent
    source: Sent  # the read that offers it
    figures: Json | None  # None unless it stands in a row


def listed(contract: Contract, ask: Ask, shape: Json) -> list[Any] | None:
    """An argument's live values, if a read lists them."""
    listing = listing_of(shape)
    if listing is None:
        return None
    return listed_in(ask(*contract.read(listing["read"], {})), listing)


def reads(contract: Contract, ask: Ask, game: str) -> Iterator[Sent]:
    """Each served read in full, for every id that it takes."""
    for read in contract.surface.operations.values():
        if read.category == "query" and game not in read.gaps:
            yield from (contract.read(read.key, v) for v in _plain_values(contract, ask, read, {}))


def _plain_values(contract: Contract, ask: Ask, read: Operation, fixed: Json) -> Iterator[Json]:
    """Every listed value of each argument, or if none is listed, every word."""
    required = read.arguments.get("required", ())
    shapes = {name: read.shapes[name] for name in read.passed if name not in contract.claims.widest}
    by_id = any(map(listing_of, shapes.values()))
    options = {}
    for name, shape in shapes.items():
        values = [fixed[name]] if name in fixed else listed(contract, ask, shape)
        if values is None and (name in required or not by_id):
            values = shape.get("enum") or ([read.example[name]] if name in required else [])
        options[name] = [*(values or ()), *([] if name in (*required, *fixed) else [None])]
    return (dict(zip(options, values, strict=True)) for values in product(*options.values()))


def tried(subject: Subject, entry: Try) -> list[Json]:
    """The arguments of each call that one of the spec's tries stands for now."""
    if subject.game not in entry.games:
        return []
    return [s.arguments(entry) for s in Scope(entry, {}, subject.read, subject.read).cases()]


def plain_reads(subject: Subject, key: str, fixed: Json | None = None) -> list[Sent]:
    contract, read = subject.contract, subject.contract.surface.operations[key]
    if subject.game in read.gaps:
        return []
    return [contract.read(key, v) for v in _plain_values(contract, subject.look, read, fixed or {})]


def offers(subject: Subject, verb: Operation, like: Json | None = None) -> Iterator[Offer]:
    """The verb's calls that reads offer now. With `like`, only the reads about its object."""
    contract = subject.contract
    for key in contract.claims.operations[verb.key].offered_by:
        shapes = contract.surface.operations[key].shapes
        fixed = {
            name: value
            for name, value in (like or {}).items()
            if (listing := listing_of(verb.shapes[name]))
            and listing == listing_of(shapes.get(name, {}))
        }
        tries = contract.claims.operations[key].tries
        further = (values for entry in tries for values in tried(subject, entry))
        sources = plain_reads(subject, key, fixed) + [
            contract.read(key, values) for values in further if fixed.items() <= values.items()
        ]
        for source in sources:
            yield from offers_in(subject, verb, source)


def offers_in(subject: Subject, verb: Operation, source: Sent) -> Iterator[Offer]:
    contract, selected = subject.contract, verb.selected.items()
    figures = contract.claims.operations[verb.key].figures
    for sent, holder in contract.offers(subject.look(*source)):
        if sent[0] == verb.tool and selected <= sent[1].items():
            beside = {name: holder[name] for name in figures if name in holder}
            in_row = holder.get("call") is sent[1] and (beside or len(holder) == 1)
            yield Offer(sent, source, beside if in_row else None)
