"""The engine's faults that the bridge works round: in combat, in rewards, and in its ids."""

import pytest
from citar.engine import combat, conquest, diplomacy, units
from citar.engine.game import Game

import stages
from civseat_citar.diplomacy.negotiations import screen_offers
from civseat_citar.viewpoint import Viewpoint
from harness import Session
from stages import ME, RIVAL, THIRD, add_unit, capital


@pytest.mark.parametrize("shooter", ["Archer", "Bomber", "city"])
@pytest.mark.parametrize(("hp", "told"), [(40, "destroyed"), (100, "attacked")])
def test_a_civilian_that_is_shot_is_news_and_dies_at_no_health(war, shooter, hp, told):
    def shoot(game):
        city = capital(game, RIVAL)
        general = add_unit(game, "Great General", city.idx, distance=2, hp=hp)
        for escort in game.units_at(general.idx)[:-1]:
            game.remove_unit(escort)
        side = (
            {"city": city}
            if shooter == "city"
            else {"unit": game.create_unit(RIVAL, shooter, city.idx)}
        )
        combat.resolve(game, combat.Combatant(**side), combat.Combatant(unit=general))
        return general.id

    id = shoot(war.game)
    news = [item.text for seat, item in war.match.game.settle() if seat == ME]
    assert [row.get("hp") for row in war.inspect("units") if row["id"] == id] == [60] * (hp > 40)
    assert sum(told in line and "Great General" in line for line in news) == 1


def test_a_civilian_that_an_old_save_holds_at_no_health_dies_at_its_next_turn(midgame):
    def wound(game):
        return add_unit(game, "Great General", capital(game).idx, hp=0, activity="asleep").id

    id = midgame.stage(wound)
    midgame.stage(lambda game: units.start_turn(game, game.unit(id)))
    assert midgame.inspect("unit", id=id)["code"] == "unknown_id"


@pytest.mark.parametrize(
    ("kind", "args"),
    [
        ("Great Artist", {"mission": "golden_age"}),
        ("Great Scientist", {"mission": "discover"}),
        ("Great Engineer", {"mission": "hurry"}),
        ("Great General", {"mission": "build", "build": "Citadel"}),
    ],
)
def test_the_mausoleum_pays_once_for_a_great_person(midgame, kind, args):
    def prepare(game):
        city = capital(game)
        city.buildings.append("Mausoleum of Halicarnassus")
        city.queue, game.player(ME).research_queue = ["Notre Dame"], ["Banking"]
        return add_unit(game, kind, city.idx, distance=int("build" in args))

    unit, gold = midgame.stage(prepare), midgame.status()["gold"]
    assert midgame.order("unit", "mission", unit.id, **args)["gone"]
    assert midgame.status()["gold"] - gold == 67  # 100, at Quick speed


def test_a_game_without_the_workarounds_has_the_plain_engine(start):
    game = Game.new({"seed": 1, "map_size": "duel", "players": [{"controller": "mcp"}, {}]})
    expected = game.s.next_id
    assert game.create_unit(ME, "Worker", game.unit(1).idx).id == expected


def ids_after(session, hidden):
    """The ids of a unit that I buy and of a city that I found, after something hidden."""
    with session.trial():
        session.stage(hidden)
        city = capital(session.game)
        bought = session.order("city", "purchase", city.id, item="Worker")["unit"]["id"]
        return bought, session.stage(lambda game: stages.add_city(game, ME, city.idx)).id


def test_my_ids_do_not_count_what_others_make(midgame):
    def busy(game):
        stages.add_city(game, THIRD, capital(game, THIRD).idx)
        add_unit(game, "Warrior", capital(game, THIRD).idx, game.barbarian_id, 2)

    assert ids_after(midgame, busy) == ids_after(midgame, lambda game: None)


def test_one_seats_ids_do_not_count_anothers_nor_the_worlds(tmp_path):
    ids = []
    for civs, made in ((2, 0), (4, 3)):
        session = Session(tmp_path / str(civs), **stages.OPTIONS | {"civs": civs, "seats": 2})
        game = session.game
        others = [add_unit(game, "Worker", game.unit(3).idx, RIVAL).id for _ in range(made)]
        session.stage(lambda game: None)
        ids.append(session.call("order", stages.FOUND)["city"]["id"])
        assert ids[-1] not in others
        session.close()
    assert ids == [101, 101]


def test_a_questions_id_does_not_count_the_offers_that_i_never_saw(midgame):
    def offer(game, gold):
        talk = {"id": len(game.s.negotiations) + 1, "initiator": RIVAL, "responder": ME}
        terms = {str(RIVAL): [{"type": "gold", "amount": gold}], str(ME): []}
        game.s.negotiations.append(talk | {"status": "open", "awaiting": ME, "proposal": terms})
        screen_offers(Viewpoint(midgame.match.game.engine, ME))

    def id_after(*sums):
        with midgame.trial():
            midgame.stage(lambda game: [offer(game, gold) for gold in sums])
            (question,) = midgame.questions()
            return question["id"]

    assert id_after(10**6, 10) == id_after(10)  # it cannot pay a million


def conquer(game, city):
    conquest.conquer(game, city, add_unit(game, "Knight", city.idx, distance=1))


def receive(game, city):
    diplomacy.make_peace(game, ME, RIVAL)
    terms = {str(RIVAL): [{"type": "city", "city_id": city.id}], str(ME): []}
    diplomacy.execute_deal(game, RIVAL, ME, terms)


@pytest.mark.parametrize("acquire", [conquer, receive])
def test_a_city_that_i_acquire_gets_my_next_id_and_keeps_all_that_it_had(war, acquire):
    game = war.game
    city = game.player_cities(RIVAL)[-1]
    city.buildings.append("Stonehenge")
    game.s.wonders_built["Stonehenge"] = city.id
    land = [tile for tile in game.s.tiles if tile.city == city.id]
    war.stage(lambda game: acquire(game, city))
    war.restart()
    assert city.id == max(id for id in war.game.s.units if id < 1000) + 1
    assert war.inspect("city", id=city.id)["name"] == city.name
    assert land and all(tile.city == city.id for tile in land)
    assert city.name in str(war.inspect("screen", "wonders"))


def test_a_game_from_before_the_seats_had_counters_keeps_its_ids(start):
    def age(game):
        game.s.next_id = 247

    start.stage(age)
    start.restart()
    assert start.call("order", stages.FOUND)["city"]["id"] == 301
    assert [unit["id"] for unit in start.inspect("units")] == [2]
