"""The seat's cities: their screens, production and purchases."""

from citar.engine import cities, combat
from msgspec.structs import asdict

from civseat.core.refusal import Refusal
from civseat.games.citar.rows import build_turns, city_row, unit_row
from civseat.games.citar.seat import SeatBase, tidy
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class Cities(SeatBase):
    def cities(self) -> list[r.City]:
        return [city_row(self, city) for city in self.game.player_cities(self.pid)]

    def city_screen(self, *, id: int) -> r.CityScreen:
        city = self.own_city(id)
        return r.CityScreen(
            **asdict(city_row(self, city)),
            hp=city.health,
            strength=tidy(combat.city_strength(self.game, city)),
            queue=list(city.queue),
            buildings=list(city.buildings),
            worked=[self.spot(index) for index in city.worked],
        )

    def city_produce_offers(self, *, id: int) -> list[r.CityProduceOffer]:
        city = self.own_city(id)
        if city.puppet:
            return []
        buildable = cities.buildable_items(self.game, city)
        kinds: dict[str, r.ItemKind] = {"units": "unit", "buildings": "building"}
        kinds |= {"wonders": "wonder", "other": "process"}
        return [
            r.CityProduceOffer(
                id=id,
                item=item,
                kind=kind,
                cost=None
                if kind == "process"
                else cities.production_cost(self.game, self.pid, item, city),
                turns=build_turns(self, city, item),
            )
            for group, kind in kinds.items()
            for item in buildable[group]
        ]

    def city_produce(self, order: r.CityProduce) -> Plan[r.CityProduceDone]:
        city, item = self.own_city(order.id), order.item
        self.forbid(
            f"{city.name} is a puppet, and chooses for itself" if city.puppet else None, "id"
        )
        self.forbid(cities.can_build(self.game, city, item), "item")
        if order.append and item in city.queue and not cities.is_unit(self.game, item):
            self.forbid(f"{item} is already queued in {city.name}", "item")
        if order.append and len(city.queue) >= cities.QUEUE_MAX:
            self.forbid(f"the queue is full, at {cities.QUEUE_MAX} items")

        def plan() -> r.CityProduceDone:
            if not order.append and city.queue and city.queue[0] != item:
                # The engine would push the current item down the queue instead of replacing it.
                self.execute("change_queue", city_id=city.id, index=0, action="remove")
            self.execute("set_production", city_id=city.id, item=item, append=order.append)
            return r.CityProduceDone(
                queue=list(city.queue), turns=build_turns(self, city, city.queue[0])
            )

        return plan

    def city_purchase_offers(self, *, id: int) -> list[r.CityPurchaseOffer]:
        city, rules = self.own_city(id), self.game.rules
        currencies: tuple[r.Currency, ...] = ("gold", "faith")
        return [
            r.CityPurchaseOffer(id=id, item=item, yield_type=currency, cost=cost)
            for currency in currencies
            for item in (*rules.units, *rules.buildings)
            if cities.can_purchase_with(self.game, city, item, currency.title())
            for reason, cost in [cities.purchase_check(self.game, city, item, currency.title())]
            if reason is None and cost is not None
        ]

    def city_purchase(self, order: r.CityPurchase) -> Plan[r.CityPurchaseDone]:
        city, item, currency = self.own_city(order.id), order.item, order.yield_type
        reason, cost = cities.purchase_check(self.game, city, item, currency.title())
        if reason and cost is not None:
            have = int(self.game.stat_reserve(self.pid, currency))
            short = why.cannot_afford(thing=item, cost=cost, currency=currency, have=have)
            raise Refusal(short, arg="item")
        self.forbid(reason, "item")

        def plan() -> r.CityPurchaseDone:
            first_id = self.game.s.next_id
            done = self.execute("buy", city_id=city.id, item=item, currency=currency)
            unit = self.game.unit(first_id) if cities.is_unit(self.game, item) else None
            bought = unit_row(self, unit) if unit else None
            return r.CityPurchaseDone(cost=done["cost"], left=done["left"], unit=bought)

        return plan
