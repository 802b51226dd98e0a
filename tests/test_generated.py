"""The hook that runs the generated tests on the embedded game and on the retail stand-in."""

import pytest

from civseat_generated.properties import *  # noqa: F403
from scenario_games import GAMES, Rehearsal


@pytest.fixture(scope="module", params=GAMES)
def rehearsal(request):
    rehearsal = Rehearsal(request.param)
    yield rehearsal
    rehearsal.close()


@pytest.fixture
def live(rehearsal):
    rehearsal.next_test()
    return rehearsal
