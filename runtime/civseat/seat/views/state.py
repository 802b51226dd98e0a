"""The first argument of every view: the seat's bridge and store, and how to write a call."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from civseat.core.host import offered
from civseat.core.surface import Surface
from civseat.seat.views.reference.library import Library
from civseat.store.database import Store
from civseat_generated.bridge import Bridge
from civseat_generated.records import Json, Verb


@dataclass
class ViewState:
    surface: Surface
    kind: str  # the game's name in the spec, which says what that game lacks
    bridge: Bridge
    seat: int
    store: Callable[[], Store]
    library: Library | None = field(default=None, init=False)  # the rules, indexed on first use

    def rules(self) -> Library:
        rules = self.bridge.rules()
        if self.library is None or self.library.rules is not rules:
            name = self.surface.operations["reference"].shapes["name"]
            self.library = Library(rules, name["x-prefixes"])
        return self.library

    def call(self, verb: Verb) -> Json:
        """A typed verb as the arguments of its tool."""
        return offered(self.surface, verb)[0].wire()

    def rows(self, offers: Iterable[Verb]) -> list[Json]:
        """Write each offer as a call beside its figures. Off my turn there are none."""
        if not self.bridge.clock().my_turn:
            return []
        split = (offered(self.surface, offer) for offer in offers)
        return [{"call": call.wire(), **figures} for call, figures in split]

    def first_row(self, offers: Iterable[Verb | None]) -> Json | None:
        return next(iter(self.rows(filter(None, offers))), None)

    def calls(self, offers: Iterable[Verb]) -> list[Json]:
        return [row["call"] for row in self.rows(offers)]
