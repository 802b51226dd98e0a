"""Every verb that the embedded game serves succeeds, given its offers."""

from contextlib import suppress

from citar.engine import city_states, conquest, espionage, victory

import stages
from civseat.core.refusal import Refusal
from civseat.core.suggestions import listing_of, live_values
from civseat.core.surface import Call
from harness import contract
from stages import ME, RIVAL, THIRD, add_unit, capital


def plenty(game):
    """A little of everything that some verb needs."""
    game.meet(ME, THIRD)
    era = {"op": "grant_era", "player": ME, "era": "Modern era"}
    stages.apply(game, era, {"op": "reveal", "player": ME, "meet": True})
    friendly, hostile, *_ = game.city_states()
    for minor in (friendly, hostile):
        stages.apply(
            game,
            {"op": "found_city", "player": minor.id, "pop": 5, **game.xy(minor.flags["start"])},
        )
    stages.apply(
        game,
        {"op": "set_influence", "city_state": friendly.id, "player": ME, "amount": 20},
        {"op": "set_influence", "city_state": friendly.id, "player": THIRD, "amount": 90},
        {"op": "set_relation", "a": ME, "b": hostile.id, "state": "war"},
        {"op": "set_player", "player": ME, "gold": 20000, "free_policies": 3, "free_techs": 1},
    )
    game.s.turn = 40  # long enough for the wars to end
    for _ in range(8):
        add_unit(game, "Artillery", capital(game, friendly.id).idx, distance=1)
    game.create_unit(ME, "Great Prophet", capital(game).idx)
    game.create_unit(ME, "Great Prophet", game.player_cities(ME)[1].idx)
    town = game.player_cities(RIVAL)[1]
    conquest.conquer(game, town, add_unit(game, "Knight", town.idx, distance=1))
    spy = game.player(ME).spies[0]
    espionage.move_spy(game, ME, spy["name"], capital(game, friendly.id).id)
    spy["action"] = "Rigging Elections"
    victory.schedule_vote(game, ME)
    game.s.un["next_vote"] = game.turn + 1


def let_pledges_age(game):
    for minor in game.city_states():
        city_states._pair(game, minor.id, ME).pop("pledged", None)


def attempts(session, operation):
    """On each id, the verb's offers and then the spec's example."""
    host = session.opened.seats[0].seat.host
    listing = listing_of(operation.shapes.get("id", {}))
    subjects = [{"id": id} for id in live_values(host, listing)] if listing else [{}]
    for subject in subjects:
        with suppress(Refusal):
            yield from host.offers(operation, subject)
        yield operation.example | subject


def succeed(session, operation):
    calls = (Call(operation, values).wire() for values in attempts(session, operation))
    return any(session.call(operation.tool, call)["ok"] for call in calls)


def test_every_served_verb_succeeds(war):
    war.stage(plenty)
    operations = contract().surface.operations
    served = [
        op for op in operations.values() if op.category == "action" and "citar" not in op.gaps
    ]
    assert len(served) == 39
    # Each of these is first opened by others.
    after = {
        "order/city/dequeue": ["order/city/produce"],
        "order/empire/religion": ["order/empire/pantheon"],
        "order/empire/enhance_religion": ["order/empire/pantheon", "order/empire/religion"],
        "order/city_state/revoke_pledge": ["order/city_state/pledge"],
    }
    failed = []
    for operation in served:
        with war.trial():
            for key in after.get(operation.key, ()):
                assert succeed(war, operations[key]), key
                war.stage(let_pledges_age)
            if not succeed(war, operation):
                failed.append(operation.key)
    assert failed == []
