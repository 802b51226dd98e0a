import re
from unittest.mock import patch

from citar.engine import ruins, visibility

from stages import ME, RIVAL, THIRD, add_unit, capital


def told(session, happening):
    """The seat's news of something staged."""
    happening(session.game)
    return [(item.text, item.x) for seat, item in session.match.game.settle() if seat == ME]


def test_a_game_tells_of_growth_items_and_techs_without_noise(start):
    lines = [line for _ in range(14) for line in start.next_turn().get("news", ())]
    for wanted in ("grew to size 2", "completed Monument", "researched"):
        assert any(wanted in line for line in lines), wanted
    assert not [line for line in lines if re.search("their turn|Choose|nothing to produce", line)]


def test_a_unit_is_news_when_it_comes_into_sight_and_only_then(midgame):
    def raid(game):
        return add_unit(game, "Archer", capital(game).idx, game.barbarian_id, 1)

    ((text, _),) = told(midgame, raid)
    assert re.fullmatch(r"Sighted Barbarians: Archer \(\d+,\d+\)", text)
    assert told(midgame, lambda game: None) == []


def test_first_contact_is_news(midgame):
    name = midgame.game.player(THIRD).name
    assert any(name in text for text, _ in told(midgame, lambda game: game.meet(ME, THIRD)))


def test_a_wonder_in_an_unseen_city_gives_no_name_or_place(midgame):
    rival = midgame.game.player(RIVAL).name

    def build(game):
        city = capital(game, RIVAL)
        city.name = "Faraway"
        assert city.idx not in visibility.visible_tiles(game, ME)
        game.emit("wonder_built", f"{rival} has built Petra in {city.name}.", None, idx=city.idx)

    assert told(midgame, build) == [(f"{rival} has built Petra in an unseen city", None)]


def test_an_onlooker_does_not_learn_what_a_rival_found_in_ruins(midgame):
    def loot(game):
        game.emit(
            "ruins", "They found 90 gold.", [RIVAL], idx=game.grid.neighbors(capital(game).idx)[0]
        )

    assert told(midgame, loot) == []


def test_ruins_are_named_once(midgame):
    def loot(game):
        unit = add_unit(game, "Scout", capital(game).idx, ME, 1)
        gold = {name: find for name, find in game.rules.ruins.items() if "gold" in name}
        with patch.object(game.rules, "ruins", gold):
            assert ruins.enter(game, unit, unit.idx)

    gain, find = (text for text, _ in told(midgame, loot) if "Sighted" not in text)
    assert re.fullmatch(r"\w+ gained \d+ Gold", gain)
    assert find.endswith("explored ancient ruins and found a stash of gold")


def test_the_affairs_of_unmet_players_are_no_news(midgame):
    def age(game):
        game.emit(
            "era", f"{game.player(THIRD).name} has entered the Modern era.", None, player=THIRD
        )

    assert told(midgame, age) == []


def test_a_wonder_keeps_its_name_though_an_unmet_player_is_part_of_it(midgame):
    rival = midgame.game.player(RIVAL).name

    def build(game):
        game.player(THIRD).name = "Sydney"
        game.emit("wonder_built", f"{rival} has built Sydney Opera House, before Sydney.", None)

    ((text, _),) = told(midgame, build)
    assert text == f"{rival} has built Sydney Opera House, before an unmet player"
