import shutil
from pathlib import Path

import pytest

import scenario_games
from civ5.session import RetailSession
from civseat_civ5 import orders
from harness import Session


@pytest.fixture(scope="session")
def saved():
    """The data folder of a shipped scenario, made once."""
    return lambda scenario: Path(scenario_games.saved(scenario).name)


@pytest.fixture
def staged(saved, tmp_path_factory):
    """Opens a fresh copy of a staged game."""
    sessions = []

    def open_copy(stage, **more):
        folder = tmp_path_factory.mktemp("game")
        shutil.copytree(saved(stage), folder, dirs_exist_ok=True)
        sessions.append(Session(folder, **more))
        return sessions[-1]

    yield open_copy
    for session in sessions:
        session.close()


@pytest.fixture
def start(staged):
    return staged("start")


@pytest.fixture
def midgame(staged):
    return staged("midgame")


@pytest.fixture
def war(staged):
    return staged("war")


@pytest.fixture
def retail(tmp_path, monkeypatch):
    """A session on the stand-in for the retail game, whose API must never be misused."""
    monkeypatch.setattr(orders, "CONFIRM_SECONDS", 1.0)
    session = RetailSession(tmp_path)
    yield session
    session.close()
    assert session.standin.violations == ""
