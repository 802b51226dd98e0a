import pytest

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
