"""The tuner client against the documented traps."""

import json
import re
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua51 import LuaRuntime

from civ5.session import RetailSession
from civ5.standin import StandIn, api
from civseat_civ5 import program, tuner

RESEARCH = {"to": "empire", "action": "research", "args": {"tech": "Mining"}}


def uploads(session):
    return sum(b"Civseat={loaded" in command for command in session.standin.commands)


def test_the_lua_is_uploaded_once_in_commands_that_fit(retail):
    retail.status()
    retail.restart()
    assert retail.status()["turn"] == 50
    assert uploads(retail) == 1
    assert max(map(len, retail.standin.commands)) < 900
    assert not retail.standin.stuck


def test_another_version_is_replaced(retail, monkeypatch):
    retail.status()
    newer = program.program()._replace(version="newer")
    monkeypatch.setattr("civseat_civ5.link.program", lambda: newer)
    assert retail.status()["ok"]
    assert uploads(retail) == 2


@pytest.mark.parametrize(
    "upset",
    [StandIn.reload, lambda game: game.reload(announce=False), StandIn.restart],
    ids=["load", "silent load", "restart"],
)
def test_the_next_call_works_after_the_game_loses_its_state(retail, upset):
    units = retail.inspect("units")
    upset(retail.standin)
    assert retail.inspect("units") == units
    assert retail.call("order", RESEARCH)["ok"]
    assert (uploads(retail), retail.sent) == (2, 1)


def test_a_game_that_starts_late_is_found(tmp_path):
    session = RetailSession(tmp_path, StandIn(listening=False))
    refusal = session.call("order", RESEARCH)
    assert refusal["code"] == "game_unavailable"
    assert "EnableTuner = 1" in refusal["err"]
    assert session.inspect("untis")["choices"][0] == "units"
    session.standin.listen()
    session.standin.reload(at_menu=True)
    assert "at its menu" in session.status()["err"]
    session.standin.reload()
    assert session.status()["ok"]
    session.close()


def test_a_tuner_that_is_stuck_on_another_client_is_named(retail, monkeypatch):
    monkeypatch.setattr(tuner, "CONNECT_SECONDS", 0.2)
    retail.standin.stuck = True
    assert "close any other tuner client" in retail.status()["err"]


def test_something_else_on_the_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as server:
        client = tuner.Tuner(server.getsockname())
        client._buffer += b"HTTP/1.1 400 Bad Request\r\n"
        with pytest.raises(tuner.TunerError, match="not the game's tuner"):
            client.states()


def test_a_dropped_order_is_unknown_and_its_action_id_never_sends_again(retail):
    retail.lua("S.delay = 1e9")
    unknown = retail.call("order", RESEARCH)
    assert (unknown["ok"], unknown["code"]) == (None, "unknown_outcome")
    again = RESEARCH | {"action_id": unknown["action_id"]}
    retail.restart()
    assert retail.call("order", again)["ok"] is None
    retail.lua("S.flush()")
    retail.restart()
    done = retail.call("order", again)
    assert (done["ok"], done["tech"]) == (True, "Mining")
    assert retail.call("order", again) == done | {"replayed": True}
    assert retail.sent == 1


def test_a_connection_lost_while_sending_is_made_again_and_nothing_sent_twice(retail):
    retail.standin.hang_up_after = b'"send"'
    assert retail.call("order", RESEARCH)["ok"]
    assert retail.sent == 1


def test_no_step_of_a_talk_is_taken_twice_when_its_answer_is_lost(retail):
    retail.standin.hang_up_after = b'"step":2'  # the request that proposes the deal
    silk = {"side": "get", "kind": "resource", "name": "Silk", "amount": 1}
    order = {"to": "civ", "id": 1, "action": "propose_deal", "args": {"items": [silk]}}
    replies = [retail.call("order", order | {"action_id": "gift"}) for _ in range(2)]
    assert (retail.standin.hang_up_after, retail.sent) == (None, 1)
    assert replies[-1]["outcome"] == "declined"


def test_an_order_from_before_a_crash_is_not_confirmed_by_the_loaded_game(retail):
    unit = retail.lua("return S.me().units[1].id")
    assert retail.order("unit", "move", unit, x=6, y=7)["ok"]
    retail.lua("S.silent = true")
    order = {"to": "unit", "id": unit, "action": "mission", "args": {"mission": "fortify"}}
    assert retail.call("order", order | {"action_id": "a"})["ok"] is None
    retail.standin.crash()
    assert retail.call("order", order | {"action_id": "a"})["ok"] is None


def test_a_batch_stops_at_an_unknown_order(retail):
    retail.lua("S.silent = true")
    reply = retail.finish(50, orders=[RESEARCH, RESEARCH], skip_idle=True)
    assert (reply["ok"], reply["ended"], reply["skipped"]) == (True, False, 1)
    assert reply["results"][0]["action_id"]
    assert retail.sent == 1


def test_an_order_waits_while_the_game_is_processing(retail):
    retail.lua("S.processing = true")
    assert retail.call("order", RESEARCH)["code"] == "game_unavailable"
    assert retail.sent == 0


def test_another_game_or_an_earlier_turn_starts_a_new_run(retail):
    order = RESEARCH | {"action_id": "a"}

    def run():
        return retail.match.store.settings()["run"]

    assert retail.call("order", order)["ok"]
    first = run()
    retail.standin.reload()
    assert (retail.call("order", order)["replayed"], run()) == (True, first)
    runs = {first}
    for load in ("S.new_world(4242) S.world.turn = 40", "S.new_world(7)"):
        retail.lua(load)
        retail.standin.reload()
        assert "replayed" not in retail.call("order", order)
        runs.add(run())
    assert len(runs) == 3


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text(st.sampled_from("'\"\\]]=\n\r\0019aé😀 -") | st.characters(codec="utf-8")),
    st.integers(1, 60),
)
def test_any_text_reaches_the_lua_and_returns_as_text(text, times):
    lua = LuaRuntime(encoding=None)
    seat = lua.table()
    lua.execute(program.program().chunks["base/json.lua"].encode(), seat)
    value = {"text": text * times, "n": [1, -2.5, True]}
    pieces = program.literals(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
    assert max(map(len, pieces)) <= 702
    arrived = b"".join(lua.eval(piece.encode()) for piece in pieces)
    assert json.loads(seat[b"to_json"](seat[b"from_json"](arrived))) == value


def test_every_declared_fact_and_verb_is_implemented(retail):
    retail.status()
    lacking = retail.lua(
        """local seat, lacking = S.in_game().Civseat, {}
        for name in pairs(seat.declared.facts) do
          if not seat.facts[name] then table.insert(lacking, name) end
        end
        for name, declared in pairs(seat.declared.verbs) do
          local verb = seat.verbs[name] or {}
          local listed = verb.offers or not declared.offers
          if not (verb.check and verb.send and verb.confirm and listed) then
            table.insert(lacking, name)
          end
        end
        return table.concat(lacking, " ")"""
    )
    assert lacking == ""


def test_every_name_in_the_lua_is_in_the_games_api():
    """Also on the paths that no test takes."""
    tables = {**api()["engine"], **api()["enums"], **api()["methods"], "GameInfo": api()["tables"]}
    methods = {
        name for kind in (*api()["methods"], "Controls", "ContextPtr") for name in tables[kind]
    }
    names = program.api_names()
    assert len(names) > 300
    split = (re.split("[.:]", name) for name in names)
    assert [
        (root, key) for root, key in split if key not in (tables[root] if root else methods)
    ] == []


@pytest.mark.parametrize(
    ("misuse", "complaint"),
    [
        ("Players[0]:GetGoldd()", "Player has no GetGoldd"),
        ("Players[0]:GetGold(1)", "takes 0 arguments, not 1"),
        ("local _ = MissionTypes.MISSION_FLY", "MissionTypes has no MISSION_FLY"),
        ("local _ = GameInfo.Units[0].Price", "Units has no column Price"),
        ("Players[0]:Units()(Players[0]):CanMoveOrAttackInto(nil, 0, 0)", "CanMoveOrAttackInto"),
        ("for _ in (Players[0]:Units()) do end", "without its player"),
        ("Players[0]:Units()(Players[0]):IsInvisible(0, false, true)", "needs 0 or 1"),
        ("Players[0]:GetCapitalCity():CanTrain(0, false, false, false, false)", "needs 0 or 1"),
    ],
)
def test_the_stand_in_raises_on_what_the_api_lacks(misuse, complaint):
    game = StandIn(listening=False)
    game.run(f"pcall(S.in_game().loadstring({misuse!r}))")
    assert complaint in game.violations
    game.close()
