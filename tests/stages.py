"""The shipped scenarios that most tests start from, and small edits of the engine's game."""

from citar.engine import cities, movement, scenario

from civseat_citar import scenarios

ME, RIVAL, THIRD = 0, 1, 2
OPTIONS = scenarios.load("start").options
STAGES = ("start", "midgame", "war")
# Orders for the two units of the stage start.
FOUND = {"to": "unit", "id": 1, "action": "mission", "args": {"mission": "found"}}
FORTIFY = {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "fortify"}}


def apply(game, *operations):
    return scenario.apply_ops(game, list(operations))


def capital(game, player=ME):
    return game.city(game.player(player).capital)


def add_unit(game, kind, near, player=ME, distance=0, **more):
    """A new unit with full moves, on the first free plot at least this far from a plot."""
    rule = game.rules.units[kind]
    index = next(
        index
        for index in game.grid.within(near, distance + 6)
        if game.grid.distance(near, index) >= distance
        if movement.can_stand(game, player, rule, index)
    )
    unit = game.create_unit(player, kind, index)
    unit.moves = movement.max_moves(game, unit)
    for name, value in more.items():
        setattr(unit, name, value)
    return unit


def add_city(game, player, near, **more):
    index = next(
        i
        for i in game.grid.within(near, 9)
        if not cities.found_check(game, player, i) and not game.units_at(i)
    )
    apply(game, {"op": "found_city", "player": player, **game.xy(index), **more})
    return game.city_at(index)


def midgame(game):
    """The scenario, on a game that was made with OPTIONS and more."""
    scenarios.stage(game, scenarios.load("midgame"))
