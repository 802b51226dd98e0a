"""Seeded games at the start, in mid-game and at war, staged by the engine's own operations."""

from citar.engine import cities, movement, scenario

ME, RIVAL, THIRD = 0, 1, 2
OPTIONS = {"seed": 11, "map_size": "duel", "map_type": "pangaea", "civs": 3, "speed": "Quick"}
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


def start(game):
    pass


def midgame(game):
    apply(game, {"op": "grant_era", "player": "all", "era": "Renaissance era"})
    for player in game.majors():
        settler = next(unit for unit in game.player_units(player.id) if unit.type == "Settler")
        game.remove_unit(settler)
        place = game.xy(settler.idx)
        built = ["Library", "Market", "University", "Shrine"]
        apply(
            game, {"op": "found_city", "player": player.id, **place, "pop": 8, "buildings": built}
        )
        add_city(game, player.id, settler.idx, pop=3)
    purse = {"gold": 3000, "faith": 600, "culture": 300}
    apply(game, {"op": "set_player", "player": "all", **purse})
    for other in (RIVAL, *(minor.id for minor in game.city_states()[:2])):
        game.meet(ME, other)
    for kind in ("Settler", "Worker", "Scout", "Archer"):
        add_unit(game, kind, capital(game).idx, distance=1)
    add_unit(game, "Pikeman", capital(game).idx, distance=1, xp=15, hp=60)


def war(game):
    midgame(game)
    apply(game, {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"})
    for player, enemy in ((ME, RIVAL), (RIVAL, ME)):
        for kind in ("Longswordsman", "Crossbowman", "Trebuchet", "Knight"):
            add_unit(game, kind, capital(game, enemy).idx, player, distance=1)


STAGES = {"start": start, "midgame": midgame, "war": war}
