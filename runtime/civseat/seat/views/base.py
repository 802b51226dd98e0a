"""What every derived view has to hand."""

from collections.abc import Iterable

from civseat.core.host import offered
from civseat.seat.table import Table
from civseat_generated.bridge import Bridge
from civseat_generated.records import Json, Verb


class ViewBase:
    def __init__(self, table: Table, seat: int, bridge: Bridge) -> None:
        self.table = table
        self.seat = seat
        self.bridge = bridge

    def call(self, verb: Verb) -> Json:
        """A typed verb as the arguments of its tool."""
        return offered(self.table.surface, verb)[0].wire()

    def rows(self, offers: Iterable[Verb]) -> list[Json]:
        """Each offer's call with its figures beside it. None off my turn, when none would work."""
        if not self.bridge.clock().my_turn:
            return []
        split = (offered(self.table.surface, offer) for offer in offers)
        return [{"call": call.wire(), **figures} for call, figures in split]

    def first_row(self, offers: Iterable[Verb | None]) -> Json | None:
        return next(iter(self.rows(filter(None, offers))), None)

    def calls(self, offers: Iterable[Verb]) -> list[Json]:
        return [row["call"] for row in self.rows(offers)]
