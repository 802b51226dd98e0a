"""What gold and faith buy in a city: units, buildings and plots."""

from typing import get_args

from citar.engine import cities, movement, religion
from citar.engine.state import City

from civseat.bridge import Refusal
from civseat_citar.cities.base import (
    current_items,
    governed_city,
    my_version,
    plot_yields,
    require_my_version,
)
from civseat_citar.rows import unit_row
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

CURRENCIES: tuple[r.Currency, ...] = get_args(r.Currency)


def city_prices(pov: Viewpoint, *, id: int, item: str | None = None) -> list[r.ItemPrice]:
    city = pov.own_city(id)
    if item:
        return [_quote(pov, city, my_version(pov, item), currency) for currency in CURRENCIES]
    return [
        r.ItemPrice(item=name, yield_type=currency, cost=cost)
        for name in (() if city.puppet else current_items(pov, city))
        if all(k == "Unbuildable" for k, _ in cities.rejection_reasons(pov.game, city, name))
        for currency in CURRENCIES
        if (cost := _price(pov, city, name, currency)) is not None
    ]


def _price(pov: Viewpoint, city: City, item: str, currency: r.Currency) -> int | None:
    cost: int | None = cities.buy_cost(pov.game, city, item, currency.title())
    sold = cost is not None and cities.can_purchase_with(pov.game, city, item, currency.title())
    return cost if sold else None


def _quote(pov: Viewpoint, city: City, item: str, currency: r.Currency) -> r.ItemPrice:
    barred, _ = _purchase_check(pov, city, item, currency)
    return r.ItemPrice(
        item=item,
        yield_type=currency,
        cost=_price(pov, city, item, currency),
        barred=barred and pov.clause(barred),
    )


def _purchase_check(
    pov: Viewpoint, city: City, item: str, currency: r.Currency
) -> tuple[str | None, int | None]:
    """Return why the item cannot be bought, and its price if only money could be lacking."""
    if item in cities.PERPETUAL:
        return f"{item} is a process, which cannot be bought", None
    reason, cost = cities.purchase_check(pov.game, city, item, currency.title())
    if reason and currency == "faith" and (faith := _religion_needed(pov, city, item)):
        return reasons.lacks_religion(city=city.name, religion=faith, item=item), None
    rule = pov.game.rules.units.get(item)
    # The engine finds out only while buying that the unit has nowhere to stand.
    if cost is not None and rule and not movement.can_stand(pov.game, pov.pid, rule, city.idx):
        return f"{city.name} has no room for a new {item}", None
    return reason, cost


def _religion_needed(pov: Viewpoint, city: City, item: str) -> str | None:
    """My religion, if one of its beliefs sells the item and the city does not follow it."""
    game, mine = pov.game, pov.me.religion
    if not mine or religion.majority_religion(game, city) == mine:
        return None
    beliefs = religion.all_beliefs(game, mine)
    texts = (text for name in beliefs for text in game.rules.beliefs[name].get("uniques", ()))
    return religion.display_name(game, mine) if any(f"[{item}]" in t for t in texts) else None


def city_purchase_offers(pov: Viewpoint, *, id: int) -> list[r.CityPurchaseOffer]:
    city = pov.own_city(id)
    return [
        r.CityPurchaseOffer(id=id, item=price.item, yield_type=price.yield_type, cost=price.cost)
        for price in city_prices(pov, id=id)
        if price.cost is not None and price.cost <= _purse(pov, price.yield_type)
        if _purchase_check(pov, city, price.item, price.yield_type)[0] is None
    ]


def _purse(pov: Viewpoint, currency: r.Currency) -> int:
    return int(pov.game.stat_reserve(pov.pid, currency))


def _require_funds(
    pov: Viewpoint, thing: str, cost: int, currency: r.Currency, arg: str = ""
) -> None:
    if cost > (have := _purse(pov, currency)):
        short = why.cannot_afford(thing=thing, cost=cost, currency=currency, have=have)
        raise Refusal(short, arg=arg)


def city_purchase(pov: Viewpoint, order: r.CityPurchase) -> Plan[r.CityPurchaseDone]:
    city, item, currency = governed_city(pov, order.id), order.item, order.yield_type
    require_my_version(pov, item)
    reason, cost = _purchase_check(pov, city, item, currency)
    if cost is not None:
        _require_funds(pov, item, cost, currency, "item")
    pov.forbid(reason, "item")

    def plan() -> r.CityPurchaseDone:
        ids, queue, progress = pov.unit_ids(), list(city.queue), dict(city.progress)
        done = pov.execute("buy", city_id=city.id, item=item, currency=currency)
        unit = pov.new_unit(ids) if cities.is_unit(pov.game, item) else None
        if unit:
            # The engine takes a bought unit for the one being built, and drops that one's work.
            city.queue, city.progress = queue, progress
            cities.validate_queue(pov.game, city)
            pov.game.invalidate_city(city)
        return r.CityPurchaseDone(
            cost=done["cost"],
            left=done["left"],
            unit=unit_row(pov, unit) if unit else None,
            idle=not city.queue,
        )

    return plan


def _plot_unsold(pov: Viewpoint, city: City, index: int) -> str | None:
    # Sight comes first: the engine's first question is whether somebody owns the plot.
    unsold = reasons.plot_unsold(city=city.name, radius=cities.work_range(pov.game))
    if index not in pov.visible or pov.game.tile(index).owner is not None:
        return unsold
    reason: str | None = cities.can_buy_tile(pov.game, city, index)
    return reason


def city_buy_plot_offers(pov: Viewpoint, *, id: int) -> list[r.CityBuyPlotOffer]:
    city = pov.own_city(id)
    return [
        r.CityBuyPlotOffer(
            id=id,
            x=x,
            y=y,
            cost=cost,
            yields=plot_yields(pov, city, index),
            resource=pov.known_resource(pov.game.tile(index)),
        )
        for index in cities.tiles_in_range(pov.game, city)
        if not _plot_unsold(pov, city, index)
        if (cost := cities.buy_tile_cost(pov.game, city, index)) <= _purse(pov, "gold")
        for x, y in [pov.xy(index)]
    ]


def city_buy_plot(pov: Viewpoint, order: r.CityBuyPlot) -> Plan[r.CityBuyPlotDone]:
    city, index = governed_city(pov, order.id), pov.index(order.x, order.y)
    pov.forbid(_plot_unsold(pov, city, index))
    cost = cities.buy_tile_cost(pov.game, city, index)
    _require_funds(pov, f"the plot ({order.x},{order.y})", cost, "gold")

    def plan() -> r.CityBuyPlotDone:
        done = pov.execute("buy_tile", city_id=city.id, x=order.x, y=order.y)
        return r.CityBuyPlotDone(cost=done["gold_spent"], left=_purse(pov, "gold"))

    return plan
