"""The hook that runs the generated property tests against the real engine."""

import pytest

from civseat.clients.contract.probe import LiveProbe
from civseat_generated.properties import *  # noqa: F403
from harness import contract


@pytest.fixture(params=["start", "war"])
def live(request, staged):
    probe = LiveProbe(contract(), staged(request.param).send, "citar", examples=8, seed=1)
    probe.look_around()
    return probe
