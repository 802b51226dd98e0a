"""A start at war and heavily armed. Left to itself, a random player never takes a city."""

from citar.engine import cities, visibility

import stages

ARMY = ("Tank", "Tank", "Artillery", "Artillery", "Paratrooper", "Great General")
AIRCRAFT = ("Atomic Bomb", "Nuclear Missile", "Bomber", "Fighter")


def arm(game):
    """Seat 0 gets an army and an air base beside its last rival's second city."""
    rival = game.majors()[-1].id
    start = game.player(rival).flags["start"]
    founded = []
    for owner in (rival, rival, stages.ME):
        sites = (i for i in game.grid.within(start, 14) if not cities.found_check(game, owner, i))
        strangers = {unit.idx for unit in game.s.units.values() if unit.owner != owner}
        if (site := next((i for i in sites if i not in strangers), None)) is None:
            return
        founded.append(cities.found_city(game, owner, site))
    _, target, base = founded
    game.meet(stages.ME, rival)
    stages.apply(game, {"op": "set_relation", "a": stages.ME, "b": rival, "state": "war"})
    game.player(stages.ME).gold += 3000
    target.health = 1
    for kind in ARMY:
        if (spot := game.find_spawn_tile(target.idx, kind, stages.ME)) is not None:
            game.create_unit(stages.ME, kind, spot)
    for kind in AIRCRAFT:
        game.create_unit(stages.ME, kind, base.idx)
    visibility.refresh(game)
