import pytest

from civ5.game_files import installed
from civ5.session import RetailSession
from civ5.standin import StandIn
from civseat_civ5 import orders


@pytest.fixture
def calm(retail, monkeypatch):
    """Nothing is left to decide but idle units, and the polls do not pause."""
    monkeypatch.setattr(orders.time, "sleep", lambda _: None)
    for _ in range(12):
        todo = [entry for entry in retail.status().get("todo", ()) if entry["need"] != "orders"]
        if not todo:
            return retail
        assert all(reply["ok"] for reply in retail.settle_todo({"todo": todo})["results"])
    raise AssertionError(todo)


@pytest.fixture
def real_data(tmp_path, monkeypatch):
    """A session on the stand-in with an installed game's database, text and screens."""
    if not installed():
        pytest.skip("CIV5_ASSETS names no installed game")
    monkeypatch.setattr(orders, "CONFIRM_SECONDS", 2.0)
    session = RetailSession(tmp_path, StandIn(files=installed()))
    yield session
    session.close()
    assert session.standin.violations == ""
