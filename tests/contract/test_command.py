import json
import sys
from xml.etree import ElementTree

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
