"""Each kind of question on the embedded game: asked, answered, and asked no more."""

import pytest
from citar.engine import conquest, diplomacy

from stages import ME, RIVAL, THIRD, add_unit, capital

EMBASSY = [{"type": "embassy"}]


def answer(session, question, choice, **args):
    return session.call("answer", {"id": question["id"], "choice": choice, "args": args})


def offer(game, give=EMBASSY, receive=EMBASSY):
    current, game.s.current = game.s.current, RIVAL
    diplomacy.open_negotiation(game, RIVAL, ME, "Well?", give, receive)
    game.s.current = current


def capture(game):
    city = game.player_cities(RIVAL)[1]
    city.founder = THIRD
    conquest.conquer(game, city, add_unit(game, "Knight", city.idx, distance=1))


def free_civilian(game):
    add_unit(game, "Worker", capital(game).idx, return_offer=RIVAL)


def maya(game):
    game.player(ME).free_great_people = 1
    game.player(ME).flags |= {"maya_limited": 1, "long_count_pool": ["Great Artist"]}


SITUATIONS = {
    "deal": (offer, ["reject", "accept"]),
    "captured_city": (capture, ["puppet", "annex", "raze", "liberate"]),
    "freed_civilian": (free_civilian, ["keep", "return"]),
    "free_tech": (lambda game: setattr(game.player(ME), "free_techs", 1), None),
    "great_person": (lambda game: setattr(game.player(ME), "free_great_people", 1), None),
    "maya_great_person": (maya, ["Great Artist"]),
    "vote": (lambda game: game.s.un.update(next_vote=game.turn + 1), None),
}


@pytest.mark.parametrize("kind", SITUATIONS)
def test_every_answer_succeeds_and_settles_its_question(staged, kind):
    change, choices = SITUATIONS[kind]
    session = staged("midgame")
    session.stage(change)
    before = session.state()
    (question,) = session.questions()
    assert session.state() == before
    assert question["kind"] == kind
    assert choices in (None, [call["choice"] for call in question["answers"]])
    for call in question["answers"]:
        session.stage(lambda _: session.match.game.restore(before))
        assert session.call("answer", call)["chose"] == call["choice"]
        assert session.questions() == []
    session.restart()
    assert session.questions() == []


def test_picks_take_retail_names_and_never_share_an_id(midgame):
    midgame.stage(lambda game: setattr(game.player(ME), "free_great_people", 2))
    (first,) = midgame.questions()
    assert answer(midgame, first, "UNIT_SCIENTIST")["unit"]["type"] == "Great Scientist"
    stale = answer(midgame, first, "great engineer")
    assert stale["code"] == "unknown_id"
    (second,) = midgame.questions()
    assert (stale["choices"], "example" in stale) == ([second["id"]], False)
    assert answer(midgame, second, "great engineer")["chose"] == "Great Engineer"


def test_a_near_miss_is_suggested_and_not_acted_on(midgame):
    midgame.stage(offer)
    refusal = answer(midgame, midgame.questions()[0], "acept")
    assert (refusal["code"], refusal["choices"][0]) == ("not_on_offer", "accept")
    assert not diplomacy.has_embassy(midgame.game, ME, RIVAL)
    assert midgame.call("answer", refusal["example"])["outcome"] == "accepted"
    assert diplomacy.has_embassy(midgame.game, ME, RIVAL)


def test_a_counter_that_is_countered_is_a_new_question(midgame):
    midgame.stage(offer)
    (first,) = midgame.questions()
    greedy = [{"side": "both", "kind": "embassy"}, {"side": "get", "kind": "gold", "amount": 50}]
    reply = answer(midgame, first, "counter", items=greedy)
    assert reply["outcome"] == "countered"
    assert reply["answer"]["id"] == midgame.questions()[0]["id"] != first["id"]
    assert midgame.call("answer", reply["answer"])["outcome"] == "accepted"


def test_an_offer_that_i_could_not_keep_can_only_be_rejected(midgame):
    midgame.stage(lambda game: offer(game, receive=[{"type": "gold", "amount": 9000}]))
    (question,) = midgame.questions()
    assert [call["choice"] for call in question["answers"]] == ["reject"]
    assert answer(midgame, question, "accept")["code"] == "not_allowed"


@pytest.fixture
def pushy(monkeypatch):
    """The rival offers embassies on each of its turns, and nobody does anything else."""
    turns = []

    def play_turn(bot, game, pid, end_turn):
        if pid == RIVAL:
            turns.append(game.turn)
            offer(game)

    monkeypatch.setattr("citar.bots.basic.BasicBot.play_turn", play_turn)
    return turns


def run_round(session):
    session.stage(lambda game: game.end_turn(ME))
    resume(session)


def resume(session):
    while session.match.game.rivals_to_move():
        session.match.keeper.advance(session.match.change)


def test_a_rivals_offer_pauses_the_round_even_across_a_restart(midgame, pushy):
    run_round(midgame)
    (question,) = midgame.questions()
    paused = midgame.state()
    midgame.restart()
    assert (midgame.state(), midgame.questions()) == (paused, [question])
    assert midgame.game.s.current == RIVAL
    assert not midgame.match.game.rivals_to_move()
    pushy.clear()
    assert answer(midgame, question, "accept")["ok"]
    resume(midgame)
    assert (midgame.game.s.current, pushy) == (ME, [])
    assert diplomacy.has_embassy(midgame.game, RIVAL, ME)


def test_a_rejected_offer_is_not_made_again_next_turn(midgame, pushy):
    run_round(midgame)
    answer(midgame, midgame.questions()[0], "reject")
    resume(midgame)
    run_round(midgame)
    assert len(pushy) == 2
    assert (midgame.game.s.current, midgame.questions()) == (ME, [])
    assert "negotiations" not in str(midgame.inspect("notifications"))
