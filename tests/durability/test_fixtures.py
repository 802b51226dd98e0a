"""Every release must open these games. Add a fixture for a new format; never remake an old one."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from civseat_commands.cli import main
from harness import DIARY, Session

FIXTURES = Path(__file__).parent.parent / "fixtures"
SLEEP = {"to": "unit", "id": 2, "action": "mission", "args": {"mission": "sleep"}}


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FIXTURES / "format-1", tmp_path / "data")


def test_a_game_of_format_1_resumes_where_it_stopped(data):
    with closing(Session(data, "kept")) as session:
        briefing = session.status()
        assert (briefing["turn"], briefing["gold"]) == (3, 6)
        (city,) = session.inspect("cities")
        assert [city[key] for key in ("name", "x", "y", "producing")] == [
            "Vienna",
            36,
            14,
            "Monument",
        ]
        # Only a step after the last snapshot put it to sleep.
        assert session.inspect("units")[0]["doing"] == "sleep"
        again = session.call("order", SLEEP | {"action_id": "kept-order"})
        assert again == {"ok": True, "doing": "sleep", "replayed": True}
        entries = session.call("get_diary", {})["entries"]
        assert [(e["turn"], e["gold"], e["reflections"]) for e in entries] == [
            (1, 0, DIARY),
            (2, 3, DIARY),
        ]


def test_a_game_of_format_1_plays_on_into_its_records_and_report(data, capsys):
    with closing(Session(data, "kept")) as session:
        assert [session.next_turn()["turn"] for _ in range(2)] == [4, 5]
    diary = (data / "records/diary_austria_11_851f8a30.jsonl").read_text(encoding="utf-8")
    rows = map(json.loads, diary.splitlines())
    assert [row["turn"] for row in rows if row["is_agent"]] == [1, 2, 3, 4]
    page = data / "report.html"
    assert main(["report", "--name=kept", f"--data-dir={data}", f"--out={page}"]) == 0
    assert capsys.readouterr().err == ""
    assert "Austria" in page.read_text(encoding="utf-8")


def test_a_game_of_format_1_can_be_rewound(data):
    assert main(["games", "rewind", "kept", "2", f"--data-dir={data}"]) == 0
    with closing(Session(data, "kept")) as session:
        briefing = session.status()
        assert (briefing["turn"], briefing["gold"]) == (2, 3)
