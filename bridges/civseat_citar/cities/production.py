"""A city's production queue."""

from citar.engine import cities
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.cities.base import CityBase
from civseat_citar.cities.pace import Pace
from civseat_citar.rows import build_turns
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class CityProduction(CityBase):
    def city_produce_offers(self, *, id: int) -> list[r.CityProduceOffer]:
        game, city = self.game, self.own_city(id)
        if city.puppet:
            return []
        pace = Pace(game, city)
        things = [
            r.CityProduceOffer(
                id=id,
                item=item,
                kind=self._item_kind(item),
                cost=cost,
                turns=pace.turns(item, cost),
            )
            for item in self.current_items(city)
            if not cities.can_build(game, city, item)
            for cost in [cities.production_cost(game, self.pid, item, city)]
        ]
        return things + [
            r.CityProduceOffer(id=id, item=item, kind="process")
            for item, gives in cities.PERPETUAL.items()
            if gives and not cities.can_build(game, city, item)
        ]

    def _item_kind(self, item: str) -> r.ItemKind:
        if cities.is_unit(self.game, item):
            return "unit"
        return "wonder" if self.game.rules.buildings[item]["_any_wonder"] else "building"

    def city_produce(self, order: r.CityProduce) -> Plan[r.ProductionQueue]:
        city, item = self.governed_city(order.id), order.item
        self.require_my_version(item)
        self.forbid(cities.can_build(self.game, city, item), "item")
        if order.append and item in city.queue and not cities.is_unit(self.game, item):
            self.forbid(f"{item} is already queued in {city.name}", "item")
        if order.append and len(city.queue) >= cities.QUEUE_MAX:
            self.forbid(f"the queue is full, at {cities.QUEUE_MAX} items")

        def plan() -> r.ProductionQueue:
            if not order.append and city.queue and city.queue[0] != item:
                # The engine would push the current item down the queue instead of replacing it.
                self.execute("change_queue", city_id=city.id, index=0, action="remove")
            self.execute("set_production", city_id=city.id, item=item, append=order.append)
            return self._production_queue(city)

        return plan

    def city_dequeue_offers(self, *, id: int) -> list[r.CityDequeueOffer]:
        city = self.own_city(id)
        queue = [] if city.puppet else city.queue
        return [r.CityDequeueOffer(id=id, index=at, item=item) for at, item in enumerate(queue)]

    def city_dequeue(self, order: r.CityDequeue) -> Plan[r.ProductionQueue]:
        city = self.governed_city(order.id)
        if not city.queue:
            self.forbid(f"the queue of {city.name} is empty")
        if order.index >= len(city.queue):
            reason = f"the queue of {city.name} runs from 0 to {len(city.queue) - 1}"
            places = list(reversed(range(len(city.queue))))
            raise Refusal(why.not_allowed(reason=reason), arg="index", choices=places)

        def plan() -> r.ProductionQueue:
            self.execute("change_queue", city_id=city.id, index=order.index, action="remove")
            return self._production_queue(city)

        return plan

    def _production_queue(self, city: City) -> r.ProductionQueue:
        turns = build_turns(self, city, city.queue[0]) if city.queue else None
        return r.ProductionQueue(queue=list(city.queue), turns=turns)
