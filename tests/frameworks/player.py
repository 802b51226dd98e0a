"""What the stand-in model does: a few turns, with two mistakes in a row in one tool."""

import json

DIARY = {
    name: f"My {name} note."
    for name in ("tactical", "strategic", "tooling", "planning", "hypothesis")
}
# What a model must be told before it could play as this one does.
TOLD = ["Civilization", "status", "finish", "todo", "example", "Needs all of", *DIARY]
TOLD += ["research(tech)", "mission(mission", "found|"]


def play():
    """Yields each call and is sent its reply."""
    briefing = yield "turn", {"action": "status", "detail": "full"}
    assert briefing.get("turn") == 1, briefing
    units = yield "inspect", {"what": "units"}
    settler = next(unit["id"] for unit in units if unit["type"] == "Settler")
    orders = []
    for mistake in (
        {"to": "empire", "action": "research", "args": {"tech": "Potery"}},
        {"to": "unit", "id": settler, "action": "mission", "args": {"mission": "foundd"}},
    ):
        refusal = yield "order", mistake
        assert refusal["code"] == "unknown_choice", refusal
        orders.append(refusal["example"])
    for _ in range(3):  # a finish leaves the turn open if it brings up a decision
        finish = {"action": "finish", "turn": briefing["turn"], "skip_idle": True, "diary": DIARY}
        briefing = yield "turn", finish | {"orders": orders}
        assert briefing["ok"] and len(briefing.get("results", ())) == len(orders), briefing
        orders = [need["call"] for need in briefing.get("todo", ()) if need["need"] == "production"]
        if briefing["turn"] == 3:
            break
    assert briefing["turn"] == 3, briefing
    diary = yield "get_diary", {}
    assert json.dumps(diary).count("My hypothesis note.") == 2, diary
