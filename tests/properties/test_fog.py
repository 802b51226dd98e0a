"""Changing what the seat cannot see changes no read and no offered row."""

import pytest
from citar.engine import cities, movement, tiles, visibility

import stages
from properties.survey import offers, reads, survey
from stages import ME, RIVAL, THIRD

# Civ V's own screens show these of everybody, met or not: best, average and worst figures, and
# each met player's score. They move with a rival's cities and army, and so stand aside for those.
RANKINGS = ("demographics",)


def hidden(game):
    seen = visibility.visible_tiles(game, ME)
    mine = [unit.idx for unit in game.player_units(ME)]
    unseen = (index for index in range(game.grid.size) if index not in seen)
    return sorted(unseen, key=lambda index: min(game.grid.distance(index, own) for own in mine))


def lurking_units(game):
    for index in hidden(game)[:60]:
        if movement.can_stand(game, game.barbarian_id, game.rules.units["Warrior"], index):
            game.create_unit(game.barbarian_id, "Warrior", index)


def unexplored_terrain(game):
    for index in range(game.grid.size):
        near = game.grid.within(index, 1)
        tile = game.tile(index)
        if not any(game.player(ME).explored[i] or game.tile(i).owner is not None for i in near):
            far = index not in hidden_near(game)
            if far and game.is_land(index) and not game.units_at(index):
                tile.terrain, tile.features, tile.resource = "Desert", [], "Incense"


def hidden_near(game):
    """Plots whose height could change what my units see."""
    return {index for unit in game.player_units(ME) for index in game.grid.within(unit.idx, 4)}


def works_in_the_fog(game):
    for index in hidden(game):
        tile = game.tile(index)
        if game.is_land(index) and tile.owner is None:
            tile.improvement, tile.route, tile.pillaged = "Fort", "Road", False


def undiscovered_resources(game):
    for tile in game.s.tiles:
        if tile.owner in (None, ME) and not tiles.resource_visible(game, ME, tile.resource):
            tile.resource, tile.resource_amount = "Uranium", 3


def a_city_in_the_fog(game):
    seen = visibility.visible_tiles(game, ME)
    index = next(
        index
        for index in hidden(game)
        if not cities.found_check(game, THIRD, index) and not game.units_at(index)
        if not seen & set(game.grid.within(index, 2))
    )
    stages.apply(game, {"op": "found_city", "player": THIRD, **game.xy(index)})


def the_rivals_plans(game):
    for player in (RIVAL, THIRD):
        game.player(player).research_queue = ["Future Tech"]
        game.player(player).culture += 500
        for city in game.player_cities(player):
            city.queue, city.food = ["Scout"], 3


def an_unmet_rivals_name(game):
    game.player(THIRD).name, game.player(THIRD).leader = "Renamed", "Renamed Leader"
    for city in game.player_cities(THIRD):
        city.name += " Renamed"


CHANGES = [
    lurking_units,
    unexplored_terrain,
    works_in_the_fog,
    undiscovered_resources,
    a_city_in_the_fog,
    the_rivals_plans,
    an_unmet_rivals_name,
]


def explore_around_home(game):
    visibility.reveal_tiles(game, ME, game.grid.within(stages.capital(game).idx, 7))


@pytest.mark.parametrize("stage", ["midgame", "war"])
def test_hidden_changes_show_in_no_read(staged, stage):
    session = staged(stage)
    session.stage(explore_around_home)
    assert not session.game.has_met(ME, THIRD)
    calls = list(reads(session))
    before = survey(session, calls)
    assert offers(before)
    for change in CHANGES:
        state = session.state()
        session.stage(change)
        assert session.state() != state, f"{change.__name__} changed nothing"
        after = survey(session, calls)
        for (_, call, old), (_, _, new) in zip(before, after, strict=True):
            if change is not a_city_in_the_fog or call.get("view") not in RANKINGS:
                assert new == old, f"{change.__name__} shows in {call}"
        before = after
