"""`civseat serve` with one wrong behaviour that keeps every reply well formed.

python planted_faults.py FAULT [the options of serve]
"""

import sys
from functools import cache

from msgspec.structs import replace

from civseat.bridge import Refusal
from civseat_citar.game import Citar
from civseat_commands.cli import main
from civseat_generated import records as r


def research_costs_one_more(bridge):
    sound = bridge.empire_research_offers
    bridge.empire_research_offers = lambda: [replace(o, cost=o.cost + 1) for o in sound()]


def a_move_arrives_and_does_nothing(bridge):
    sound = bridge.unit_move

    def move(order):
        sound(order)
        return lambda: r.UnitMoveDone(x=order.x, y=order.y, arrived=True, moves=0)

    bridge.unit_move = move


def the_empire_is_frozen(bridge):
    bridge.empire = cache(bridge.empire)


def pop_is_negative(bridge):
    sound = bridge.cities
    bridge.cities = lambda: [replace(city, pop=-city.pop) for city in sound()]


def a_refusal_swaps_cost_and_purse(bridge):
    sound = bridge.city_purchase

    def purchase(order):
        try:
            return sound(order)
        except Refusal as refusal:
            if refusal.code == "cannot_afford":
                blanks = refusal.blanks
                blanks["cost"], blanks["have"] = blanks["have"], blanks["cost"]
            raise

    bridge.city_purchase = purchase


def another_unit_obeys(bridge):
    sound = bridge.unit_mission

    def mission(order):
        plan = sound(order)
        others = [unit.id for unit in bridge.units() if unit.id != order.id]
        return sound(replace(order, id=others[0])) if order.mission == "sleep" else plan

    bridge.unit_mission = mission


if __name__ == "__main__":
    sound_bridge, plant = Citar.bridge, globals()[sys.argv[1]]

    def faulty_bridge(game, seat):
        bridge = sound_bridge(game, seat)
        plant(bridge)
        return bridge

    Citar.bridge = faulty_bridge
    sys.exit(main(["serve", *sys.argv[2:]]))
