"""Views of the seat's cities."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import asdict, astuple, replace

from civseat.seat.views.state import ViewState
from civseat_generated import records as r

PLOTS_IN_SUMMARY = 3

PlotOffer = TypeVar("PlotOffer", r.CityWorkPlotOffer, r.CityBuyPlotOffer)


def richest(plots: Sequence[PlotOffer]) -> list[PlotOffer]:
    """Plots with a resource first, then by their total yield."""
    return sorted(plots, key=lambda p: (not p.resource, -sum(filter(None, astuple(p.yields)))))


def city_screen(state: ViewState, *, id: int, detail: r.Detail | None = None) -> r.CityScreen:
    bridge = state.bridge
    details = bridge.city_details(id=id)
    work = richest(bridge.city_work_plot_offers(id=id))
    buy = richest(sorted(bridge.city_buy_plot_offers(id=id), key=lambda plot: plot.cost))
    orders: list[r.Verb] = [
        *bridge.city_dequeue_offers(id=id),
        *bridge.city_specialist_offers(id=id),
        *bridge.city_status_offers(id=id),
    ]
    plots, sales = len(work) + len(buy), []
    if detail == "full":
        orders += [offer for offer in bridge.city_governor_offers(id=id) if not offer.current]
        sales = bridge.city_sell_building_offers(id=id)
    else:
        details = replace(details, sources={})
        work = [plot for plot in work if not plot.worked][:PLOTS_IN_SUMMARY]
        buy = buy[:PLOTS_IN_SUMMARY]
    return r.CityScreen(
        **asdict(details),
        actions=state.calls(orders),
        work=state.rows(work),
        buy=state.rows(buy),
        sell=state.rows(sales),
        more_plots=plots - len(work) - len(buy) or None,
    )


def city_production(
    state: ViewState, *, id: int, item: str | None = None, yield_type: r.Currency | None = None
) -> r.CityProductionView:
    prices = state.bridge.city_prices(id=id, item=item)
    # The bridge prices a civilization's unique item when asked for the one that it replaces.
    asked = {item, *(price.item for price in prices)}
    prices = [price for price in prices if yield_type in (None, price.yield_type)]
    builds = [o for o in state.bridge.city_produce_offers(id=id) if not item or o.item in asked]
    buys = [
        offer
        for offer in state.bridge.city_purchase_offers(id=id)
        if offer.item in asked and yield_type in (None, offer.yield_type)
    ]
    if not state.bridge.clock().my_turn:
        builds, buys = [], []
    costs = {(price.item, price.yield_type): price.cost for price in prices}
    shown = {(o.item, o.yield_type) for o in buys}
    built = {offer.item for offer in builds}
    return r.CityProductionView(
        produce=[
            r.ProductionRow(
                call=state.call(offer),
                kind=offer.kind,
                cost=offer.cost,
                turns=offer.turns,
                gold=costs.get((offer.item, "gold")),
                faith=costs.get((offer.item, "faith")),
            )
            for offer in builds
        ],
        purchase=state.rows(buys),
        prices=[
            price
            for price in prices
            if item or not (price.item in built or (price.item, price.yield_type) in shown)
        ],
    )


def city_strikes(state: ViewState, *, id: int) -> r.CityStrikesView:
    return r.CityStrikesView(targets=state.rows(state.bridge.city_strike_offers(id=id)))
