"""The report: which run it picks, and what it tells the page."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import closing

import pytest

from civseat.core.surface import Surface
from civseat.store.database import Store
from civseat.store.folder import GameFiles, Run
from civseat_commands.cli import main
from harness import DIARY

FILES = Surface.load("civseat_generated").files


def run_of(session):
    settings = session.match.settings
    return Run(session.files.data, settings["civ"], settings["seed"], settings["run"])


def report(session, *arguments):
    data = session.files.data
    page = data / "page.html"
    assert main(["report", *arguments, f"--data-dir={data}", f"--out={page}"]) == 0
    return page


def embedded(page):
    """The page's entries: the head's fields, and each other kind by turn."""
    found = re.search(r'type="application/json">(.*?)</script>', page.read_text(encoding="utf-8"))
    data = defaultdict(dict)
    for kind, turn, value in json.loads(found[1]):
        if turn is None:
            data.update(value if kind == "head" else {kind: value})
        else:
            data[kind][turn] = data[kind].get(turn, []) + value if type(value) is list else value
    return data


def calls(data):
    kinds = ("turn", "action", "query")
    return sum(effort.get(kind, 0) for effort in data["effort"].values() for kind in kinds)


def rows(session, kind):
    lines = run_of(session).file(FILES[kind]).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_a_game_in_play_is_reported_beside_its_records(midgame, capsys):
    midgame.next_turn()
    assert main(["report", "--name=test", f"--data-dir={midgame.files.data}"]) == 0
    page = run_of(midgame).file("report_{run}.html")
    assert capsys.readouterr().out == f"{page}\n"
    data, log = embedded(page), rows(midgame, "log")
    (civs,) = data["civs"].values()
    assert [name for _, name, *_ in civs] == [row["civ"] for row in rows(midgame, "diary")]
    assert calls(data) == len(log)
    assert sum(turn["bytes"] for turn in data["effort"].values()) == sum(
        len(row["result"].encode()) for row in log
    )
    assert data["notes"] == []
    assert midgame.status()["my_turn"]


def test_the_engine_and_the_chart_library_are_not_imported(start):
    start.status()
    script = (
        "import sys; from civseat_commands.cli import main; assert main(sys.argv[1:]) == 0;"
        "assert not {'citar', 'plotly'} & set(sys.modules)"
    )
    arguments = ["report", "--name=test", f"--data-dir={start.files.data}"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)


def test_a_refusal_counts_once_alone_or_in_a_batch(start):
    call = {"to": "unit", "id": 99999, "action": "disband"}
    refusal = start.call("order", call)
    start.call("turn", {"action": "play", "orders": [call]})
    start.call("inspect", {"what": "city", "id": 99999})
    often, once = embedded(report(start, "--name=test"))["refusals"]
    assert often == {
        "operation": "order/unit/disband",
        "code": refusal["code"],
        "count": 2,
        "same": 2,
        "turn": start.status()["turn"],
        "err": refusal["err"],
    }
    assert (once["operation"], once["count"]) == ("inspect/city/screen", 1)


def test_refusals_in_a_batch_are_grouped_by_the_order_at_fault(midgame):
    city, unit = midgame.inspect("cities")[0]["id"], midgame.inspect("units")[0]["id"]
    research = {"to": "empire", "action": "research", "args": {"tech": "Potery"}}
    fortify = {"to": "unit", "id": unit, "action": "mission", "args": {"mission": "fortfy"}}
    skip = fortify | {"args": {"mission": "skip"}}

    def produce(item):
        return {"to": "city", "id": city, "action": "produce", "args": {"item": item}}

    batches = [[research], [produce("Librari")], [fortify], [skip, fortify]]
    for orders in batches + [[skip] * n + [produce("Monumnet")] for n in range(5)]:
        assert midgame.finish(1, orders=orders)["ok"] is False
    groups = embedded(report(midgame, "--name=test"))["refusals"]
    assert [(g["operation"], g["count"], g["same"], g["err"].split("'")[1]) for g in groups] == [
        ("order/city/produce", 6, 5, "Monumnet"),
        ("order/unit/mission", 2, 2, "fortfy"),
        ("order/empire/research", 1, 1, "Potery"),
    ]


def test_each_order_of_a_batch_has_its_own_result_and_a_repeat_adds_none(start):
    def mission(id, name):
        return {"to": "unit", "id": id, "action": "mission", "args": {"mission": name}}

    start.status()
    orders = [mission(2, "found"), mission(2, "skip"), mission(1, "found")]
    for _ in range(2):
        start.finish(1, orders=orders, stop_on_refusal=False, action_id="once", diary=DIARY)
    data = embedded(report(start, "--name=test"))
    lines = [line for line in data["orders"][1] if not line.get("read")]
    assert [(line["who"], line["what"], "refused" in line) for line in lines] == [
        ("Warrior #2", "found", True),
        ("Warrior #2", "skip", True),
        ("Settler #1", "found", False),
    ]
    assert lines[2]["result"] == f"founded {start.inspect('cities')[0]['name']}"
    assert (data["draft"], data["diary"]) == ({1: DIARY}, {})


def test_news_comes_from_the_log_when_the_save_is_gone(war):
    told = [war.next_turn().get("news", []) for _ in range(2)]
    run = run_of(war)
    war.opened.close()
    shutil.rmtree(run.data / "games")
    news = embedded(report(war, "--run", run.id))["news"]
    assert all(told)
    assert {*told[0], *told[1]} <= {text for turn in news.values() for (text,) in turn}


def test_a_call_of_any_shape_leaves_the_page_whole(start):
    odd = [None, 7, "[[", "{}", [[]], [{"x": "1"}], {"x": [], "y": 1}, {"id": {}}, True, 10**30]
    names = ("id", "ids", "unit_id", "city_id", "steps", "x", "mission", "args")
    for value in odd:
        orders = [
            {"to": to, "action": action, "args": dict.fromkeys(names, value)}
            for to, action in (("unit", "move"), ("units", "attack"), ("notebook", "plan"))
        ]
        for row in orders:
            start.send("order", row)
            start.send("turn", {"action": "play", "orders": json.dumps([row])})
        start.send("turn", {"action": "finish", "turn": 9, "orders": value, "diary": value})
        start.send("inspect", value)
    data = embedded(report(start, "--name=test"))
    refused = sum(not row["success"] for row in rows(start, "log"))
    assert sum(group["count"] for group in data["refusals"]) >= refused > 60


def test_a_torn_line_is_skipped_and_mentioned(start, capsys):
    start.next_turn()
    whole = len(rows(start, "log"))
    with run_of(start).file(FILES["log"]).open("ab") as log:
        log.write(b'{"game": "\xc3')
    data = embedded(report(start, "--name=test"))
    assert calls(data) == whole
    (note,) = data["notes"]
    assert f"skipped line {whole + 1}" in note
    assert note in capsys.readouterr().err


def test_a_run_is_found_by_its_id_without_its_save(start):
    start.next_turn()
    run = run_of(start)
    start.opened.close()
    shutil.rmtree(run.data / "games")
    data = embedded(report(start, "--run", run.id))
    start.restart()
    assert (data["run"], data["civ"], len(data["diary"])) == (run.id, run.civ, 1)


def test_the_retail_game_takes_its_latest_run(retail):
    retail.status()
    for civ in ("aztecs", "zulus"):
        with closing(Store(GameFiles(run_of(retail).data, f"civ5-{civ}-1").database)) as store:
            store.set(game="civ5", civ=civ, seed=1, run="old")
        log = Run(run_of(retail).data, civ, 1, "old").file(FILES["log"])
        log.touch()
        os.utime(log, (1e9, 1e9))
    data = embedded(report(retail, "--game", "civ5"))
    assert data["run"] == run_of(retail).id
    assert calls(data)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--name=other"], "the latest games there: test"),
        (["--name=../test"], "cannot name a game"),
        (["--run", "*"], "no run '*'"),
        (["--game", "civ5"], "no civ5 run"),
        (["--game", "civ5", "--name=test"], "does not apply"),
    ],
)
def test_a_run_that_is_not_there_is_told_in_a_line(start, capsys, arguments, said):
    assert main(["report", *arguments, f"--data-dir={start.files.data}"]) == 2
    assert said in capsys.readouterr().err


def test_play_ends_by_naming_its_report(tmp_path):
    command = ["play", "--turns=2", "--map-size=duel", "--seed=3", f"--data-dir={tmp_path}"]
    output = subprocess.check_output([sys.executable, "-m", "civseat", *command], encoding="utf-8")
    (page,) = tmp_path.rglob("*.html")
    assert output.endswith(f"Report: {page}\n")
    assert len(embedded(page)["seat"]) == 2
    assert f" in {calls(embedded(page))} calls " in output
    (spatial,) = tmp_path.rglob("spatial_*")
    assert b"deliberate_scan" not in spatial.read_bytes()  # the closing map is not the player's
