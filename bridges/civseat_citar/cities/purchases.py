"""What gold and faith buy in a city: units, buildings and plots."""

from typing import get_args

from citar.engine import cities, movement
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.cities.base import CityBase
from civseat_citar.rows import unit_row
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

CURRENCIES: tuple[r.Currency, ...] = get_args(r.Currency)


class CityPurchases(CityBase):
    def city_prices(self, *, id: int, item: str | None = None) -> list[r.ItemPrice]:
        city = self.own_city(id)
        if item:
            return [self._quote(city, self.my_version(item), currency) for currency in CURRENCIES]
        return [
            r.ItemPrice(item=name, yield_type=currency, cost=cost)
            for name in (() if city.puppet else self.current_items(city))
            if all(k == "Unbuildable" for k, _ in cities.rejection_reasons(self.game, city, name))
            for currency in CURRENCIES
            if (cost := self._price(city, name, currency)) is not None
        ]

    def _price(self, city: City, item: str, currency: r.Currency) -> int | None:
        cost: int | None = cities.buy_cost(self.game, city, item, currency.title())
        sold = cost is not None and cities.can_purchase_with(
            self.game, city, item, currency.title()
        )
        return cost if sold else None

    def _quote(self, city: City, item: str, currency: r.Currency) -> r.ItemPrice:
        barred, _ = self._purchase_check(city, item, currency)
        return r.ItemPrice(
            item=item,
            yield_type=currency,
            cost=self._price(city, item, currency),
            barred=barred and self.clause(barred),
        )

    def _purchase_check(
        self, city: City, item: str, currency: r.Currency
    ) -> tuple[str | None, int | None]:
        """Why it cannot be bought, and its price if nothing but money could stand in the way."""
        if item in cities.PERPETUAL:
            return f"{item} is a process, which cannot be bought", None
        reason, cost = cities.purchase_check(self.game, city, item, currency.title())
        rule = self.game.rules.units.get(item)
        # The engine finds out only while buying that the unit has nowhere to stand.
        if (
            cost is not None
            and rule
            and not movement.can_stand(self.game, self.pid, rule, city.idx)
        ):
            return f"{city.name} has no room for a new {item}", None
        return reason, cost

    def city_purchase_offers(self, *, id: int) -> list[r.CityPurchaseOffer]:
        city = self.own_city(id)
        return [
            r.CityPurchaseOffer(
                id=id, item=price.item, yield_type=price.yield_type, cost=price.cost
            )
            for price in self.city_prices(id=id)
            if price.cost is not None and price.cost <= self._purse(price.yield_type)
            if self._purchase_check(city, price.item, price.yield_type)[0] is None
        ]

    def _purse(self, currency: r.Currency) -> int:
        return int(self.game.stat_reserve(self.pid, currency))

    def _require_funds(self, thing: str, cost: int, currency: r.Currency, arg: str = "") -> None:
        if cost > (have := self._purse(currency)):
            short = why.cannot_afford(thing=thing, cost=cost, currency=currency, have=have)
            raise Refusal(short, arg=arg)

    def city_purchase(self, order: r.CityPurchase) -> Plan[r.CityPurchaseDone]:
        city, item, currency = self.governed_city(order.id), order.item, order.yield_type
        self.require_my_version(item)
        reason, cost = self._purchase_check(city, item, currency)
        if cost is not None:
            self._require_funds(item, cost, currency, "item")
        self.forbid(reason, "item")

        def plan() -> r.CityPurchaseDone:
            first_id, queue, progress = self.game.s.next_id, list(city.queue), dict(city.progress)
            done = self.execute("buy", city_id=city.id, item=item, currency=currency)
            unit = self.game.unit(first_id) if cities.is_unit(self.game, item) else None
            if unit:
                # The engine takes a bought unit for the one being built, and drops that one's work.
                city.queue, city.progress = queue, progress
                cities.validate_queue(self.game, city)
                self.game.invalidate_city(city)
            return r.CityPurchaseDone(
                cost=done["cost"],
                left=done["left"],
                unit=unit_row(self, unit) if unit else None,
                idle=not city.queue,
            )

        return plan

    def _plot_unsold(self, city: City, index: int) -> str | None:
        # Sight comes first: the engine's first question is whether somebody owns the plot.
        if index not in self.visible:
            return f"only a plot in sight and next to the borders of {city.name} can be bought"
        reason: str | None = cities.can_buy_tile(self.game, city, index)
        return reason

    def city_buy_plot_offers(self, *, id: int) -> list[r.CityBuyPlotOffer]:
        city = self.own_city(id)
        return [
            r.CityBuyPlotOffer(
                id=id,
                x=x,
                y=y,
                cost=cost,
                yields=self.plot_yields(city, index),
                resource=self.known_resource(self.game.tile(index)),
            )
            for index in cities.tiles_in_range(self.game, city)
            if not self._plot_unsold(city, index)
            if (cost := cities.buy_tile_cost(self.game, city, index)) <= self._purse("gold")
            for x, y in [self.xy(index)]
        ]

    def city_buy_plot(self, order: r.CityBuyPlot) -> Plan[r.CityBuyPlotDone]:
        city, index = self.governed_city(order.id), self.index(order.x, order.y)
        self.forbid(self._plot_unsold(city, index))
        cost = cities.buy_tile_cost(self.game, city, index)
        self._require_funds(f"the plot ({order.x},{order.y})", cost, "gold")

        def plan() -> r.CityBuyPlotDone:
            done = self.execute("buy_tile", city_id=city.id, x=order.x, y=order.y)
            return r.CityBuyPlotDone(cost=done["gold_spent"], left=self._purse("gold"))

        return plan
