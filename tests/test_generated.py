"""The hook that runs the generated property tests on the real engine and on the retail stand-in."""

import pytest

from civseat_commands.contract.probe import LiveProbe
from civseat_generated.properties import *  # noqa: F403
from harness import contract


@pytest.fixture(params=["start", "war", "retail"])
def live(request):
    session = request.getfixturevalue(request.param)
    probe = LiveProbe(contract(), session.send, session.kind, examples=8, seed=1)
    probe.look_around()
    return probe
