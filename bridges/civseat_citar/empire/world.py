"""What the overview screens tell of the other civilizations."""

from typing import TypedDict

from citar.engine import economy, victory
from citar.engine.state import City

from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r


class Whereabouts(TypedDict, total=False):
    city: str
    x: int
    y: int


def _name_if_met(pov: Viewpoint, pid: int) -> str | None:
    return pov.name_of(pid) if pov.knows(pid) else None


def _whereabouts(pov: Viewpoint, city: City | None) -> Whereabouts:
    if city is None or not pov.knows_city(city):
        return {}
    x, y = pov.xy(city.idx)
    return {"city": city.name, "x": x, "y": y}


def demographic_figures(pov: Viewpoint) -> list[r.DemographicFigures]:
    game = pov.game
    # Yields come from the last round's record: working out a rival's is slow, and moves the
    # happiness that the engine remembers for it.
    recorded = game.s.stats[-1]["players"] if game.s.stats else {}
    return [
        r.DemographicFigures(
            civ=_name_if_met(pov, player.id),
            mine=player.id == pov.pid,
            population=sum(city.pop for city in game.player_cities(player.id)),
            production=last.get("production"),
            gold=last.get("gold_per_turn"),
            land=len(economy.owned_tiles(game, player.id)),
            military=victory.military_strength(game, player.id),
            approval=last.get("happiness"),
            literacy=round(100 * len(player.techs) / len(game.rules.techs)),
        )
        for player in game.majors()
        for last in [recorded.get(str(player.id), {})]
    ]


def built_wonders(pov: Viewpoint) -> list[r.BuiltWonder]:
    return [
        r.BuiltWonder(wonder=wonder, owner=owner, **_whereabouts(pov, city if owner else None))
        for wonder, id in pov.game.s.wonders_built.items()
        for city in [pov.game.city(id)]
        for owner in [_name_if_met(pov, city.owner) if city else None]
    ]


def screen_domination(pov: Viewpoint) -> r.ScreenDominationView:
    everyone = pov.game.majors(alive_only=False)
    firsts = {city.founder: city for city in pov.game.s.cities.values() if city.original_capital}
    capitals = [
        r.OriginalCapital(
            civ=player.name,
            eliminated=not player.alive,
            held_by=pov.name_of(city.owner) if city else None,
            **_whereabouts(pov, city),
        )
        for player in everyone
        if pov.knows(player.id)
        for city in [firsts.get(player.id)]
    ]
    return r.ScreenDominationView(unmet=len(everyone) - len(capitals) or None, capitals=capitals)


def screen_spaceship(pov: Viewpoint) -> r.ScreenSpaceshipView:
    game = pov.game
    return r.ScreenSpaceshipView(
        needed=dict(victory.required_parts(game)),
        ships=[
            r.Spaceship(civ=player.name, parts=dict(game.s.spaceship.get(player.id, {})))
            for player in game.majors()
            if pov.knows(player.id)
            if victory.spaceship_status(game, player.id)["apollo_program"]
        ],
    )
