"""A city's production queue."""

from citar.engine import cities
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.cities.base import current_items, governed_city, require_my_version
from civseat_citar.cities.pace import Pace
from civseat_citar.rows import build_turns
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


def city_produce_offers(pov: Viewpoint, *, id: int) -> list[r.CityProduceOffer]:
    game, city = pov.game, pov.own_city(id)
    if city.puppet:
        return []
    pace = Pace(game, city)
    things = [
        r.CityProduceOffer(
            id=id,
            item=item,
            kind=_item_kind(pov, item),
            cost=cost,
            turns=pace.turns(item, cost),
        )
        for item in current_items(pov, city)
        if not cities.can_build(game, city, item)
        for cost in [cities.production_cost(game, pov.pid, item, city)]
    ]
    return things + [
        r.CityProduceOffer(id=id, item=item, kind="process")
        for item, gives in cities.PERPETUAL.items()
        if gives and not cities.can_build(game, city, item)
    ]


def _item_kind(pov: Viewpoint, item: str) -> r.ItemKind:
    if cities.is_unit(pov.game, item):
        return "unit"
    return "wonder" if pov.game.rules.buildings[item]["_any_wonder"] else "building"


def city_produce(pov: Viewpoint, order: r.CityProduce) -> Plan[r.ProductionQueue]:
    city, item = governed_city(pov, order.id), order.item
    require_my_version(pov, item)
    pov.forbid(cities.can_build(pov.game, city, item), "item")
    if order.append and item in city.queue and not cities.is_unit(pov.game, item):
        pov.forbid(reasons.queued_already(item=item, city=city.name), "item")
    if order.append and len(city.queue) >= cities.QUEUE_MAX:
        pov.forbid(reasons.queue_full(count=cities.QUEUE_MAX))

    def plan() -> r.ProductionQueue:
        if not order.append and city.queue and city.queue[0] != item:
            # The engine would push the current item down the queue instead of replacing it.
            pov.execute("change_queue", city_id=city.id, index=0, action="remove")
        pov.execute("set_production", city_id=city.id, item=item, append=order.append)
        return _production_queue(pov, city)

    return plan


def city_dequeue_offers(pov: Viewpoint, *, id: int) -> list[r.CityDequeueOffer]:
    city = pov.own_city(id)
    queue = [] if city.puppet else city.queue
    return [r.CityDequeueOffer(id=id, index=at, item=item) for at, item in enumerate(queue)]


def city_dequeue(pov: Viewpoint, order: r.CityDequeue) -> Plan[r.ProductionQueue]:
    city = governed_city(pov, order.id)
    if not city.queue:
        pov.forbid(reasons.queue_empty(city=city.name))
    if order.index >= len(city.queue):
        reason = reasons.queue_index(city=city.name, last=len(city.queue) - 1)
        places = list(reversed(range(len(city.queue))))
        raise Refusal(why.not_allowed(reason=reason), arg="index", choices=places)

    def plan() -> r.ProductionQueue:
        pov.execute("change_queue", city_id=city.id, index=order.index, action="remove")
        return _production_queue(pov, city)

    return plan


def _production_queue(pov: Viewpoint, city: City) -> r.ProductionQueue:
    turns = build_turns(pov, city, city.queue[0]) if city.queue else None
    return r.ProductionQueue(queue=list(city.queue), turns=turns)
