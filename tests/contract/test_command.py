import json
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from civseat_commands.cli import main
from civseat_commands.connection import own_server


def test_a_named_server_gets_nothing_that_could_act(start, tmp_path, capfd):
    before, data = start.state(), start.files.data
    log = start.match.run(0).file("log_{run}.jsonl")
    start.restart()
    server = own_server([f"--data-dir={data}", "--name=test"])
    assert main(["contract", "--seed=2", f"--junit={tmp_path / 'j.xml'}", "--", *server]) == 0
    confirmed, unreached = capfd.readouterr().out.split("\nnot reached (")
    assert "order " not in confirmed.partition("unsupported")[0] and "order unit: move" in unreached
    assert start.state() == before
    rows = [json.loads(line) for line in log.read_bytes().splitlines()]
    assert {row["category"] for row in rows} == {"query"}
    assert {row["params"]["action"] for row in rows if row["tool"] == "turn"} == {"status"}
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("failures"), suite.get("skipped")) == ("0", unreached.partition(")")[0])


def test_a_server_that_does_not_start_is_one_line(capfd):
    assert main(["contract", "--", sys.executable, "-c", "pass"]) == 2
    assert capfd.readouterr().err.strip().startswith("civseat: cannot connect to the server")


@pytest.mark.parametrize(
    ("fault", "only", "complaint"),
    [
        ("research_costs_one_more", "options/research", "agreement: not so that for each row"),
        ("a_move_arrives_and_does_nothing", "unit move", "effect: not so that unit."),
        ("the_empire_is_frozen", "empire/research", "effect: not so that empire.research"),
        ("pop_is_negative", "inspect cities", "range: not inspect/cities/default at $[0].pop"),
        ("a_refusal_swaps_cost_and_purse", "city/purchase", "refusal.cost is price.cost"),
        ("another_unit_obeys", "unit/mission", "effect: not so that"),
    ],
)
def test_wrong_behaviour_is_caught_through_mcp(defence, capfd, fault, only, complaint):
    script = str(Path(__file__).with_name("planted_faults.py"))
    server = [sys.executable, script, fault, f"--data-dir={defence}", "--name=test"]
    assert main(["contract", "--seed=1", "--allow-writes", f"--only={only}", "--", *server]) == 1
    assert complaint in capfd.readouterr().out


@pytest.fixture
def defence(saved, tmp_path):
    return shutil.copytree(saved("defence"), tmp_path / "data")


def test_its_own_server_is_started_on_each_scenario(capfd):
    assert main(["contract", "--only=dequeue", "--scenario=religion", "--seed=1"]) == 0
    assert "confirmed (1)\n  order city: dequeue\n" in capfd.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--only", "unit/mvoe"], "the nearest is order/unit/move"),
        (["--scenario", "seige"], "neither a file nor one of siege, "),
        (["--scenario", "siege", "--", "server"], "needs {scenario}"),
        (["--spec", "spec"], "--spec needs a server"),
        (["--game", "chess"], "must be citar or civ5"),
    ],
)
def test_a_bad_option_is_told_before_any_server_starts(capfd, arguments, complaint):
    assert main(["contract", *arguments]) == 2
    assert complaint in capfd.readouterr().err
