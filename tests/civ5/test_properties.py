"""What holds for the embedded game holds for the retail bridge, on the stand-in."""

import random

import anyio

from civseat_commands.cli import main
from civseat_commands.connection import connect, own_server
from properties.survey import offers, reads, survey

HIDDEN_CHANGES = """
for _, plot in pairs(S.world.plots) do
  if not plot.visible then
    plot.improvement, plot.route, plot.pillaged = S.ids.IMPROVEMENT_MINE, S.ids.ROUTE_ROAD, true
    if plot.owner == -1 then S.add_unit(S.BARBARIANS, "UNIT_ARCHER", plot.x, plot.y) end
    if not plot.seen then plot.terrain, plot.hills = S.ids.TERRAIN_DESERT, true end
    plot.feature = S.ids.FEATURE_JUNGLE
  elseif plot.resource == -1 then
    plot.resource, plot.undiscovered = S.ids.RESOURCE_URANIUM, true
  end
end
S.add_unit(S.ENEMY, "UNIT_SCOUT", 4, 8).invisible = true
S.add_unit(S.RIVAL, "UNIT_SCOUT", 6, 8).invisible = true
S.world.players[S.UNMET].name = "Renamed"
S.world.players[S.UNMET].cities[1].name = "Renamed"
"""


def test_a_read_is_one_round_trip_and_changes_nothing(retail):
    calls = list(reads(retail))
    before, slow = retail.state(), []
    for tool, call in calls:
        trips = retail.round_trips
        reply = retail.call(tool, call)
        refused = isinstance(reply, dict) and reply.get("ok") is False
        if retail.round_trips - trips > 1 and not refused:
            slow.append(call)
    assert len(calls) > 60
    # The briefing also asks about each idle settler's sites, and in full about each player met.
    assert [call for call in slow if call.get("action") != "status"] == []
    assert retail.state() == before


def test_offered_rows_succeed(retail):
    offered = offers(survey(retail))
    assert len(offered) > 25
    for calls in offered.values():
        for tool, call in random.Random(1).sample(calls, min(len(calls), 10)):
            with retail.trial():
                assert retail.call(tool, call)["ok"], call


def test_hidden_changes_show_in_no_read(retail):
    calls = list(reads(retail))
    before = survey(retail, calls)
    retail.lua(HIDDEN_CHANGES)
    for (_, call, old), (_, _, new) in zip(before, survey(retail, calls), strict=True):
        # That screen shows the best, the average and the worst of everybody.
        assert new == old or call.get("view") == "demographics", call


def test_a_todos_calls_succeed_together_turn_after_turn(retail):
    for turn in range(50, 54):
        briefing = retail.settle_todo(retail.status())
        assert all(result["ok"] for result in briefing.get("results", ())), briefing
        assert retail.next_turn()["turn"] == turn + 1


def test_wait_returns_when_the_rivals_have_moved(retail, monkeypatch):
    while (briefing := retail.status()).get("todo"):
        retail.settle_todo(briefing)
    with monkeypatch.context() as patch:
        patch.setitem(retail.match.surface.limits, "wait_seconds", 0)
        patch.setattr(retail.match.game, "advance", lambda: None)  # the rivals take their time
        assert not retail.finish(50)["my_turn"]
    assert retail.call("turn", {"action": "wait"})["turn"] == 51


def options(session):
    return [
        "--game=civ5",
        "--tuner={}:{}".format(*session.standin.address),
        f"--data-dir={session.files.data}",
    ]


def test_a_real_client_plays_through_the_tuner(retail):
    async def play():
        async with connect(own_server(options(retail)), "test") as server:
            research = {"to": "empire", "action": "research", "args": {"tech": "TECH_MINING"}}
            return await server.call("order", research)

    assert anyio.run(play)["tech"] == "Mining"


def test_the_doctor_checks_the_settings_the_names_and_every_read(retail, tmp_path, capfd):
    config = tmp_path / "config.ini"
    config.write_bytes(
        b"\xef\xbb\xbf[Debugging]\r\n; EnableTuner = 1\r\nEnableTuner=0\r\nLoggingEnabled = 1\r\n"
    )
    before = retail.state()
    assert main(["doctor", *options(retail), "--config", str(config)]) == 1
    report = capfd.readouterr().out
    (failure,) = (line for line in report.splitlines() if line.startswith("FAIL"))
    assert "set EnableTuner = 1" in failure
    for told in ("firewall", "API names exist", "reads answered at turn 50", "--game=civ5"):
        assert told in report
    assert retail.state() == before
    retail.lua("S.violations = {}")  # it looks for each method on every kind of object


def test_the_doctor_names_what_the_game_lacks(retail, monkeypatch, capfd):
    monkeypatch.setattr("civseat_civ5.doctor.api_names", lambda: ["Game.Fly", "Map.GetPlot"])
    monkeypatch.setattr("anyio.run", lambda *arguments: None)
    assert main(["doctor", *options(retail)]) == 1
    assert "the game lacks Game.Fly. " in capfd.readouterr().out
    retail.lua("S.violations = {}")
