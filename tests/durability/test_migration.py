"""Games of format 1 that were stopped in mid-turn, as that release wrote them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from civ5.session import RetailSession
from civseat.store.connection import StoreError
from civseat.store.database import Store
from civseat_commands.cli import main
from harness import DIARY, Session

FIXTURE = Path(__file__).parent.parent / "fixtures/format-1-stopped"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "data")


def sql(data, name, statement):
    with closing(sqlite3.connect(data / f"games/{name}.sqlite", isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_a_game_that_format_1_could_not_resume_opens_with_all_its_orders(data):
    """Its last order was legal only since a read had refreshed the engine's happiness."""
    with closing(Session(data, "unopenable")) as session:
        briefing, cities = session.status(), session.inspect("cities")
        assert (briefing["turn"], briefing["happiness"]) == (42, -7)
        assert (cities[0]["id"], cities[0]["producing"]) == (24, "Settler")
        assert not {"Varanasi", "Pataliputra"} & {city["name"] for city in cities}
        migrated = session.state()
        session.restart()
        assert session.state() == migrated
    assert sql(data, "unopenable", "PRAGMA user_version") == [(2,)]


def test_a_game_that_stopped_between_two_rivals_goes_on_from_there(data):
    with closing(Session(data, "mid-round")) as session:
        (warrior,) = session.inspect("units")
        assert [warrior[key] for key in ("id", "x", "y", "doing")] == [2, 37, 14, "explore"]
        assert (session.game.s.current, session.status()["my_turn"]) == (2, False)
        briefing = session.call("turn", {"action": "wait"})
        assert (briefing["turn"], briefing["gold"]) == (3, 6)


def test_a_migrated_file_has_the_tables_of_a_new_one(data, start):
    def columns(folder, name):
        query = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        return sorted(sql(folder, name, query))

    with closing(Session(data, "mid-round")) as session:
        session.status()
    assert columns(data, "mid-round") == columns(start.files.data, "test")


def test_a_migration_that_fails_leaves_format_1(data, monkeypatch):
    def full(*arguments):
        raise StoreError("the disk is full")

    with closing(Session(data, "mid-round")) as session:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", full)
            assert session.status()["code"] == "game_unavailable"
        assert sql(data, "mid-round", "PRAGMA user_version") == [(1,)]
        assert session.status()["turn"] == 2


def test_an_order_that_is_refused_today_is_told_and_the_rest_are_kept(data):
    sql(data, "unopenable", """UPDATE steps SET arguments = '{"id":999}' WHERE id = 197""")
    with closing(Session(data, "unopenable")) as session:
        assert "now undone: city governor" in session.status()["news"][-1]
        assert session.inspect("cities")[0]["producing"] == "Settler"


@pytest.mark.parametrize(
    "damage",
    ["SET arguments = '['", "SET kind = 'what'", "SET id = id + 1"],
)
def test_a_damaged_step_is_named_with_the_rewind_that_mends_it(data, damage):
    sql(data, "unopenable", f"UPDATE steps {damage} WHERE id = 199")
    with closing(Session(data, "unopenable")) as session:
        assert session.status()["err"].endswith("civseat games rewind unopenable 42")
    assert main(["games", "rewind", "unopenable", "42", f"--data-dir={data}"]) == 0
    with closing(Session(data, "unopenable")) as session:
        assert session.status()["happiness"] == -20


def test_the_retail_games_diary_is_kept(data):
    with closing(RetailSession(data)) as session:
        session.lua("S.world.turn = 51")
        assert session.call("get_diary", {})["entries"][0]["reflections"] == DIARY
    assert sql(data, "civ5-egypt-4242", "PRAGMA user_version") == [(2,)]
