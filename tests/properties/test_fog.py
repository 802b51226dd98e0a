"""Changing what the seat cannot see changes no reply, and no reply's text names what it hides."""

import random

import pytest
from citar.engine import cities, city_states, movement, religion, tiles, visibility

import stages
from civseat.core.surface import Call
from civseat_citar import news
from civseat_citar.viewpoint import Viewpoint
from harness import contract
from properties.fog_text import FogWatch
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


def an_unmet_rivals_religion(game):
    prophet = stages.add_unit(game, "Great Prophet", stages.capital(game, THIRD).idx, THIRD)
    beliefs = [religion.beliefs_available(game, kind)[0] for kind in BELIEF_KINDS]
    religion.found_pantheon(game, THIRD, beliefs[0])
    name = f"Faith of {game.player(THIRD).name}"  # as the bots name theirs
    religion.found_religion(game, THIRD, prophet, "Islam", beliefs[1:], name)
    stages.add_unit(game, "Missionary", stages.capital(game).idx, religion="Islam")


def quests_about_the_unknown(game):
    minor = next(minor for minor in game.city_states() if game.has_met(ME, minor.id))
    camp = next(i for i in reversed(hidden(game)) if game.is_land(i) and not game.tile(i).owner)
    city_states._assign(game, minor.id, "Clear Barbarian Camp", ME, (camp, None), "global")
    city_states._assign(game, minor.id, "Find Player", ME, (THIRD, None), "individual")


def a_city_razed_in_the_fog(game):
    cities.destroy_city(game, game.player_cities(RIVAL)[-1])


def a_wonder_of_an_unmet_rival(game):
    city = stages.capital(game, THIRD)
    text = f"{game.player(THIRD).name} has built Petra in {city.name} at {game.fmt_xy(city.idx)}."
    game.emit("wonder_built", text, None, idx=city.idx)


BELIEF_KINDS = ("Pantheon", "Founder", "Follower")
HAPPENINGS = [
    an_unmet_rivals_religion,
    quests_about_the_unknown,
    a_city_razed_in_the_fog,
    a_wonder_of_an_unmet_rival,
]


def watched(session):
    """A watch on the seat, after all the happenings, whose news the seat has been given."""
    watch, match = FogWatch(ME), session.match
    watch.leaks(session.game, "question", {}, {})  # it learns the name of the city to be razed
    match.game.begin("staging")
    for happening in HAPPENINGS:
        happening(session.game)
    for seat, item in match.game.settle():
        match.store.add_news(seat, item)
    session.stage(lambda game: None)
    return watch


def leaks_of_reads(session):
    watch = watched(session)
    return {leak for read in survey(session) for leak in watch.leaks(session.game, *read)}


def leaks_of_refusals(session):
    """Of every verb on any id, and of moves and attacks into the land of an unmet player."""
    land = session.game.grid.within(stages.capital(session.game, THIRD).idx, 1)[1:]
    session.stage(lambda game: visibility.reveal_tiles(game, ME, land))
    watch, dice, found = watched(session), random.Random(3), set()
    ids = [*session.game.s.units, *session.game.s.cities, *range(len(session.game.s.players))]
    calls = [
        (verb, verb.example | {k: v for k, v in guess.items() if k in verb.example})
        for verb in contract().surface.operations.values()
        for _ in range(6 if verb.category == "action" else 0)
        for guess in [{"id": dice.choice(ids), **session.game.xy(dice.choice(land))}]
    ]
    move = contract().surface.operations["order/unit/move"]
    calls += [(move, {"id": 2, **session.game.xy(index)}) for index in land]
    for verb, values in calls:
        call = Call(verb, values).wire()
        found.update(watch.leaks(session.game, verb.tool, call, session.call(verb.tool, call)))
    return found


@pytest.mark.parametrize("leaks", [leaks_of_reads, leaks_of_refusals])
def test_no_reply_names_an_unmet_player_or_an_unexplored_plot(midgame, leaks):
    assert leaks(midgame) == set()


def test_the_watch_catches_careless_views_and_news(midgame, monkeypatch):
    monkeypatch.setattr(Viewpoint, "masked", lambda pov, text: text)
    monkeypatch.setattr(news, "_may_locate", lambda pov, event, index: True)
    third, razed = midgame.game.player(THIRD).name, midgame.game.player_cities(RIVAL)[-1].name
    monkeypatch.setattr(news, "_knew_lost_city", lambda pov, event, owner: True)
    found = leaks_of_reads(midgame)
    assert {f"the name {third}", f"the name {razed}"} <= found
    assert any("unexplored plot" in leak for leak in found)


def test_the_watch_catches_a_careless_refusal(midgame, monkeypatch):
    monkeypatch.setattr(Viewpoint, "masked", lambda pov, text: text)
    assert f"the name {midgame.game.player(THIRD).name}" in leaks_of_refusals(midgame)
