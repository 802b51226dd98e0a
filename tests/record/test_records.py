import json
import logging
from importlib.resources import files

import duckdb
import jsonschema
import pandas
import pytest

from civseat.recording import files as record_files
from harness import DIARY, contract
from stages import FOUND, add_unit, capital

KINDS = contract().surface.files


def path(session, kind):
    return session.opened.match.run(0).file(KINDS[kind])


def rows(session, kind):
    file = path(session, kind)
    return [json.loads(line) for line in file.read_bytes().splitlines()] if file.exists() else []


def tiles(session, kind):
    """Those of the last call."""
    seq = rows(session, "log")[-1]["seq"]
    found = (row for row in rows(session, "spatial") if (row["seq"], row["type"]) == (seq, kind))
    return {tuple(tile) for row in found for tile in row["tiles"]}


@pytest.mark.parametrize("stage", ["war", "retail"])
def test_every_file_fits_its_schema_and_loads_with_one_call(request, stage):
    session = request.getfixturevalue(stage)
    session.inspect("map")
    session.send("Inspect", {"What": ["\ud800", float("nan")], "what": 1})
    session.send("inspect", {"What": "units", "ID": "", "id": []})
    for _ in range(2):
        session.next_turn()
    for kind in KINDS:
        schema = json.loads((files("civseat_generated") / f"rows/{kind}.schema.json").read_bytes())
        written = rows(session, kind)
        assert written, kind
        for row in written:
            jsonschema.validate(row, schema)
        assert len(pandas.read_json(path(session, kind), lines=True)) == len(written)
        assert len(duckdb.read_json(str(path(session, kind))).fetchall()) == len(written)
    assert min(map(len, rows(session, "diary"))) >= 95
    assert len({tuple(row) for row in rows(session, "diary") if not row["is_agent"]}) == 1


def test_a_blocked_finish_gives_one_row_with_its_reflections_joined(start):
    blocked = start.finish(1, orders=[FOUND], diary=DIARY | {"tactical": "first"})
    start.restart()
    start.settle_todo(
        blocked, "finish", turn=1, diary=DIARY | {"tactical": "second"}, quiet_turns=1
    )
    diary = rows(start, "diary")
    assert [(row["turn"], row["pid"]) for row in diary] == [
        (t, p) for t in (1, 2) for p in range(3)
    ]
    written, quiet = (row for row in diary if row["is_agent"])
    assert written["reflections"] == DIARY | {"tactical": "first | second"}
    assert quiet["reflections"] is None
    assert (written["cities"], written["current_research"] != "NONE") == (1, True)
    founded, unchanged = (row for row in rows(start, "cities") if row["pid"] == 0)
    assert founded["city"] == start.inspect("cities")[0]["name"]
    assert (founded["buildings"], unchanged["buildings"]) == (["Palace"], None)


def test_the_log_has_every_call_whole_and_goes_on_after_a_restart(start):
    status = start.send("turn", {}).text
    start.restart()
    start.send("order", {"to": "unit", "action": "fly"})
    start.finish(
        1,
        orders=[
            FOUND,
            {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "skip"}},
            FOUND,
        ],
    )
    read, refused, batch = rows(start, "log")
    assert [row["seq"] for row in (read, refused, batch)] == [0, 1, 2]
    assert (read["result"], read["result_summary"], read["category"]) == (
        status,
        status[:200],
        "query",
    )
    assert (refused["type"], refused["success"], refused["code"]) == (
        "error",
        False,
        "unknown_action",
    )
    assert (refused["params"], refused["category"]) == ({"to": "unit", "action": "fly"}, "action")
    assert (read["operation"], refused["operation"]) == ("turn/status", None)
    outcomes = [(order["success"], order["suggested"]) for order in batch["orders"]]
    assert (batch["category"], outcomes) == ("turn", [(True, True), (True, False), (False, True)])


def test_a_finish_is_logged_under_the_turn_that_it_ended(start):
    start.finish(1, skip_idle=True)
    assert rows(start, "log")[-1]["turn"] == 1
    assert {row["turn"] for row in rows(start, "spatial") if row["type"] == "peripheral"} == {2}


def test_the_end_of_the_game_is_logged_once(start):
    start.stage(lambda game: game.s.config.update(turn_limit=1))
    over = start.finish(1, skip_idle=True)["game_over"]
    start.restart()
    start.status()
    (row,) = (row for row in rows(start, "log") if row["type"] == "game_over")
    assert (row["outcome"]["winner_civ"], row["outcome"]["is_defeat"]) == (
        over["winner"],
        not over["won"],
    )


def test_each_type_of_attention_gets_exactly_its_plots(midgame):
    def places(entries):
        return {(entry["x"], entry["y"]) for entry in entries}

    assert places(midgame.inspect("units")) == tiles(midgame, "peripheral")
    assert places(midgame.inspect("map", radius=1)["plots"]) == tiles(midgame, "deliberate_scan")
    known = midgame.game.player(0).explored

    def revealed():
        return {midgame.game.grid.xy(index) for index, seen in enumerate(known) if seen}

    scout = midgame.stage(lambda game: add_unit(game, "Scout", capital(game).idx, distance=7))
    scout, before = {"id": scout.id, **midgame.game.xy(scout.idx)}, revealed()
    midgame.inspect("map", "grid")
    assert tiles(midgame, "survey") == before
    moved = midgame.order("unit", "move", scout["id"], x=scout["x"], y=scout["y"] + 5)
    assert tiles(midgame, "deliberate_action") == {
        (scout["x"], scout["y"] + 5),
        (moved["x"], moved["y"]),
    }
    assert tiles(midgame, "discovery") == revealed() - before != set()
    midgame.stage(lambda game: add_unit(game, "Warrior", capital(game).idx, game.barbarian_id, 2))
    threats = midgame.status()["threats"]
    assert threats
    assert places(threats) <= tiles(midgame, "reactive")


def test_a_page_counts_only_the_plots_on_it(midgame):
    midgame.stage(lambda game: game.player(0).explored.__init__(b"\1" * game.grid.size))
    midgame.stage(
        lambda game: game.player(0).memory.update({i: {"f": []} for i in range(game.grid.size)})
    )
    page = midgame.inspect("map", radius=12)
    assert "next" in page
    assert tiles(midgame, "deliberate_scan") == {(plot["x"], plot["y"]) for plot in page["plots"]}


@pytest.mark.parametrize("scans", [False, True])
def test_sight_measures_what_the_model_never_looked_at(start, scans):
    foe = start.stage(
        lambda game: add_unit(game, "Warrior", game.unit(2).idx, game.barbarian_id, 1)
    )
    if scans:
        start.inspect("map", radius=5)
        start.restart()
    start.finish(1, skip_idle=True)
    (row,) = rows(start, "sight")
    assert row["n_visible"] == sum(last - first + 1 for _, first, last in row["visible"]) > 6
    assert (row["unshown"], row["never_shown"], row["unlooked"]) == (float(not scans),) * 3
    (threat,) = row["threats"]
    assert (threat["type"], threat["shown"], threat["looked"]) == (foe.type, scans, scans)


def test_get_diary_gives_my_own_turns_and_no_rivals(start):
    for _ in range(4):
        start.next_turn()

    def turns(**arguments):
        return [entry["turn"] for entry in start.call("get_diary", arguments)["entries"]]

    assert (turns(), turns(last_n=2), turns(turn=2)) == ([1, 2, 3, 4], [3, 4], [2])
    assert (turns(from_turn=2, to_turn=3), turns(from_turn=3), turns(to_turn=1)) == (
        [2, 3],
        [3, 4],
        [1],
    )
    assert turns(last_n=1, turn=0, from_turn=0, to_turn=0) == [4]
    (entry,) = start.call("get_diary", {"turn": 4})["entries"]
    (mine,) = (row for row in rows(start, "diary") if row["is_agent"] and row["turn"] == 4)
    assert entry == {name: mine[name] for name in entry}
    assert {"score", "gold", "reflections"} <= entry.keys()


def test_the_longest_diary_still_fits_a_reply_and_is_recorded_whole(start):
    long = dict.fromkeys(DIARY, "é\n" * 10000)
    start.finish(1, skip_idle=True, diary=long)
    (entry,) = start.call("get_diary", {})["entries"]
    assert entry["reflections"]["planning"].endswith("…")
    assert rows(start, "diary")[0]["reflections"] == long


def test_a_torn_last_line_is_reported_and_mended(start, caplog):
    start.next_turn()
    counts = {kind: len(rows(start, kind)) for kind in ("log", "diary")}
    files_before = {kind: path(start, kind) for kind in counts}
    start.restart()
    for file in files_before.values():
        with file.open("ab") as torn:
            torn.write(b'{"game":"to')
    with caplog.at_level(logging.WARNING):
        start.next_turn()
    assert caplog.text.count("torn") >= 2
    assert len(rows(start, "diary")) == 2 * counts["diary"]
    assert [row["seq"] for row in rows(start, "log")] == list(range(len(rows(start, "log"))))
    assert files_before["log"].with_suffix(".torn").read_bytes() == b'{"game":"to\n'


def test_a_full_disk_costs_no_turn_and_no_row(start, monkeypatch, caplog):
    def full(file, lines):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(record_files, "_append", full)
        assert start.finish(1, skip_idle=True)["turn"] == 2
    assert "No space left" in caplog.text
    start.finish(2, skip_idle=True)
    assert [row["turn"] for row in rows(start, "diary") if row["is_agent"]] == [1, 2]
    assert [row["turn"] for row in rows(start, "log")] == [1, 2]


def test_a_rewound_retail_game_starts_new_files(retail):
    retail.status()
    first = path(retail, "log")
    retail.lua("S.new_world(4242) S.world.turn = 40")
    retail.standin.reload()
    retail.status()
    assert path(retail, "log") != first
    assert [row["turn"] for row in rows(retail, "log")] == [40]
