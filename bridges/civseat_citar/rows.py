"""The seat's own units and cities, as every reply lists them."""

import math

from citar.engine import cities
from citar.engine.state import City, Unit

from civseat_citar.seat import SeatBase, tidy, yields
from civseat_generated import records as r

FULL_HEALTH = 100
AVERAGE_LUCK = 0.5  # the roll behind an expected damage
# Standing orders as the engine keeps them. Its own "sleep" ends when an unseen enemy is near.
RESTS = {"fortify": "fortify", "heal": "fortify_heal", "sleep": "asleep", "intercept": "intercept"}


def is_idle(unit: Unit) -> bool:
    return unit.moves > 0 and unit.activity is None


def hp_if_hurt(unit: Unit) -> int | None:
    return unit.hp if unit.hp < FULL_HEALTH else None


def standing_order(seat: SeatBase, unit: Unit) -> str | None:
    if unit.goto is not None:
        return "skip" if unit.goto == unit.idx else f"move to {seat.game.fmt_xy(unit.goto)}"
    if unit.activity == "build" and (work := seat.game.tile(unit.idx).build):
        return f"build {work[-1][0]}"
    return next((name for name, kept in RESTS.items() if kept == unit.activity), unit.activity)


def unit_row(seat: SeatBase, unit: Unit) -> r.Unit:
    x, y = seat.xy(unit.idx)
    return r.Unit(
        id=unit.id,
        type=unit.type,
        x=x,
        y=y,
        moves=tidy(unit.moves / seat.game.rules.move_scale),
        hp=hp_if_hurt(unit),
        doing=standing_order(seat, unit),
        idle=is_idle(unit),
    )


def city_row(seat: SeatBase, city: City) -> r.City:
    game = seat.game
    total = cities.city_stats(game, city)["total"]
    x, y = seat.xy(city.idx)
    return r.City(
        id=city.id,
        name=city.name,
        x=x,
        y=y,
        pop=city.pop,
        capital=seat.me.capital == city.id,
        yields=yields(total),
        grows_in=growth_turns(seat, city),
        producing=city.queue[0] if city.queue else None,
        turns=build_turns(seat, city, city.queue[0]) if city.queue else None,
    )


def growth_turns(seat: SeatBase, city: City) -> int | None:
    surplus = cities.city_stats(seat.game, city)["total"]["food"]
    missing = cities.food_to_next_pop(seat.game, city) - city.food
    return max(1, math.ceil(missing / surplus)) if surplus > 0 else None


def build_turns(seat: SeatBase, city: City, item: str) -> int | None:
    if item in cities.PERPETUAL:
        return None
    return max(1, cities.turns_to_build(seat.game, city, item) or 1)
