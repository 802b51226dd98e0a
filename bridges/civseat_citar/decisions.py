"""What waits for the player's decision this turn."""

from citar.engine import policies, units

from civseat_citar.cities.production import city_produce_offers
from civseat_citar.cities.strikes import city_strike_offers
from civseat_citar.clock import clock
from civseat_citar.empire.culture import empire_policy_offers
from civseat_citar.empire.faith import (
    empire_enhance_religion_offers,
    empire_pantheon_offers,
    empire_religion_offers,
)
from civseat_citar.empire.science import empire_research_offers
from civseat_citar.rows import is_idle
from civseat_citar.units.approaches import targets_near
from civseat_citar.units.panels import unit_options
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


def decisions(pov: Viewpoint) -> r.Decisions:
    if not clock(pov).my_turn:
        return r.Decisions()
    cities = pov.game.player_cities(pov.pid)
    idle = (city for city in cities if not (city.queue or city.puppet or city.razing))
    return r.Decisions(
        research=empire_research_offers(pov) if cities and not pov.me.research_queue else [],
        policies=empire_policy_offers(pov),
        culture=int(pov.me.culture),
        policy_cost=0 if pov.me.free_policies else policies.culture_cost(pov.game, pov.pid),
        pantheons=empire_pantheon_offers(pov),
        religions=empire_religion_offers(pov),
        enhancements=empire_enhance_religion_offers(pov),
        strikes=[offer for city in cities for offer in city_strike_offers(pov, id=city.id)],
        production=[
            r.CityOptions(name=city.name, items=items)
            for city in idle
            if (items := city_produce_offers(pov, id=city.id))
        ],
        units=[
            unit_options(pov, id=unit.id)
            for unit in pov.game.player_units(pov.pid)
            if is_idle(unit) or units.can_promote(pov.game, unit) or targets_near(pov, unit)
        ],
    )
