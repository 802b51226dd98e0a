"""What a model pays in bytes."""

import json

from harness import DIARY, Session, contract


def test_the_tool_definitions_fit_in_9400_bytes():
    listed = {"tools": [tool.listing for tool in contract().surface.tools.values()]}
    assert len(json.dumps(listed, separators=(",", ":"), ensure_ascii=False).encode()) <= 9400


def test_finish_averages_at_most_900_bytes_over_the_first_ten_turns(tmp_path):
    session, sizes = Session(tmp_path, seed=8), []
    briefing = session.status()
    while briefing["turn"] <= 10:
        briefing = session.settle_todo(briefing, "finish", turn=briefing["turn"], diary=DIARY)
        sizes.append(len(json.dumps(briefing, separators=(",", ":"))))
    session.close()
    assert sum(sizes) / 10 <= 900
