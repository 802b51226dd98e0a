"""What a model pays in bytes."""

import json

import pytest

from harness import DIARY, Session, contract


@pytest.mark.parametrize("game", contract().surface.instructions)
def test_the_tool_list_and_the_instructions_fit_in_9000_bytes(game):
    surface = contract().surface
    listed = {"tools": [tool.listing for tool in surface.tools.values()]}
    text = (
        json.dumps(listed, separators=(",", ":"), ensure_ascii=False) + surface.instructions[game]
    )
    assert len(text.encode()) <= 9000


def test_finish_averages_at_most_900_bytes_over_the_first_ten_turns(tmp_path):
    session, sizes = Session(tmp_path, seed=8), []
    briefing = session.status()
    while briefing["turn"] <= 10:
        briefing = session.settle_todo(briefing, "finish", turn=briefing["turn"], diary=DIARY)
        sizes.append(len(json.dumps(briefing, separators=(",", ":"))))
    session.close()
    assert sum(sizes) / 10 <= 900
