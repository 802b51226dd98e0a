"""Every read that a seat can make, and the calls that those offer."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from civseat.core.suggestions import listed_in, listing_of
from civseat.core.surface import Call, Json, Operation
from civseat_commands.contract.checks import Contract
from civseat_commands.contract.subject import Sent

Ask = Callable[[str, Json], Any]


def listed(contract: Contract, ask: Ask, shape: Json) -> list[Any] | None:
    """An argument's live values, if a read lists them."""
    listing = listing_of(shape)
    if listing is None:
        return None
    read = contract.surface.operations[listing["read"]]
    return listed_in(ask(read.tool, Call(read, {"detail": "full"}).wire()), listing)


def _values(contract: Contract, ask: Ask, read: Operation, name: str) -> list[Any]:
    shape, required = read.shapes[name], name in read.arguments.get("required", ())
    values = listed(contract, ask, shape)
    if values is None:
        values = shape.get("enum") or ([read.example[name]] if required else [])
    return [*values, *([] if required else [None])]


def reads(contract: Contract, ask: Ask, game: str) -> Iterator[Sent]:
    """Each served read in full, for every id and every kind that it takes."""
    for read in contract.surface.operations.values():
        if read.category == "query" and game not in read.gaps:
            required = read.arguments.get("required", ())
            varied = [name for name in read.passed if name in (*required, "id", "kind")]
            for values in product(*(_values(contract, ask, read, name) for name in varied)):
                arguments = dict(zip(varied, values, strict=True))
                yield read.tool, Call(read, arguments | {"detail": "full"}).wire()
