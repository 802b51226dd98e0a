"""Views of the seat's units."""

from msgspec.structs import asdict

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r


class UnitViews(ViewBase):
    def unit_actions(self, *, id: int) -> r.UnitActions:
        options = self.bridge.unit_options(id=id)
        return r.UnitActions(
            **asdict(options.unit),
            actions=self.calls([*options.missions, *options.promotions]),
            reach=self.rows(self.bridge.unit_move_offers(id=id)),
        )
