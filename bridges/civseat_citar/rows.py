"""The seat's own units and cities, as every reply lists them."""

import math

from citar.engine import cities
from citar.engine.state import City, Unit

from civseat_citar.viewpoint import Viewpoint, tidy, yields
from civseat_generated import records as r

FULL_HEALTH = 100
AVERAGE_LUCK = 0.5  # the roll behind an expected damage
LOWEST_ROLL, HIGHEST_ROLL = 0.0, 1.0
# Standing orders as the engine keeps them. Its own "sleep" ends when an unseen enemy is near.
RESTS = {"fortify": "fortify", "heal": "fortify_heal", "sleep": "asleep", "intercept": "intercept"}


def is_idle(unit: Unit) -> bool:
    return unit.moves > 0 and unit.activity is None


def hp_if_hurt(unit: Unit) -> int | None:
    return unit.hp if unit.hp < FULL_HEALTH else None


def standing_order(pov: Viewpoint, unit: Unit) -> str | None:
    if unit.goto is not None:
        return "skip" if unit.goto == unit.idx else f"move to {pov.game.fmt_xy(unit.goto)}"
    if unit.activity == "build" and (work := pov.game.tile(unit.idx).build):
        return f"build {work[-1][0]}"
    return next((name for name, kept in RESTS.items() if kept == unit.activity), unit.activity)


def unit_row(pov: Viewpoint, unit: Unit) -> r.Unit:
    x, y = pov.xy(unit.idx)
    return r.Unit(
        id=unit.id,
        type=unit.type,
        x=x,
        y=y,
        moves=tidy(unit.moves / pov.game.rules.move_scale),
        hp=hp_if_hurt(unit),
        doing=standing_order(pov, unit),
        idle=is_idle(unit),
    )


def city_row(pov: Viewpoint, city: City) -> r.City:
    game = pov.game
    total = cities.city_stats(game, city)["total"]
    x, y = pov.xy(city.idx)
    return r.City(
        id=city.id,
        name=city.name,
        x=x,
        y=y,
        pop=city.pop,
        capital=pov.me.capital == city.id,
        yields=yields(total),
        grows_in=growth_turns(pov, city),
        producing=city.queue[0] if city.queue else None,
        turns=build_turns(pov, city, city.queue[0]) if city.queue else None,
    )


def growth_turns(pov: Viewpoint, city: City) -> int | None:
    surplus = cities.city_stats(pov.game, city)["total"]["food"]
    missing = cities.food_to_next_pop(pov.game, city) - city.food
    return max(1, math.ceil(missing / surplus)) if surplus > 0 else None


def build_turns(pov: Viewpoint, city: City, item: str) -> int | None:
    if item in cities.PERPETUAL:
        return None
    return max(1, cities.turns_to_build(pov.game, city, item) or 1)
