"""Views of the seat's cities."""

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r


class CityViews(ViewBase):
    def city_production(self, *, id: int) -> r.CityProductionView:
        return r.CityProductionView(
            produce=self.rows(self.bridge.city_produce_offers(id=id)),
            purchase=self.rows(self.bridge.city_purchase_offers(id=id)),
        )
