"""civseat's orders and answers as calls of the peer's tools."""

from collections.abc import Mapping

from bench.wire import Call
from civseat.core.surface import Json
from civseat_citar.diplomacy.questions import KINDS

UNIT_ORDERS = ("fortify", "sleep", "wake", "heal", "explore", "automate", "pillage")
TOOLS = {  # those whose arguments have the same names there
    "move": "move_unit",
    "promote": "promote_unit",
    "produce": "set_production",
    "purchase": "buy",
    "buy_plot": "buy_tile",
    "strike": "city_attack",
    "research": "set_research",
    "policy": "adopt_policy",
    "pantheon": "found_pantheon",
}


def order(call: Json, ids: Mapping[int, int]) -> list[Call] | None:
    """None if the peer would need a further read for it; no call if it needs no order.

    `ids` holds the peer's id for each of ours.
    """
    args = call.get("args", {})
    if call["to"] == "units":  # the peer takes a call for each
        mission = {"to": "unit", "action": "mission", "args": {"mission": call["action"]} | args}
        each = [order(mission | {"id": id}, ids) for id in args["ids"]]
        return None if None in each else [one for calls in each for one in calls or ()]
    subject = {f"{call['to']}_id": ids.get(call["id"], call["id"])} if "id" in call else {}
    if call["action"] in TOOLS:
        return [Call(TOOLS[call["action"]], subject | args)]
    match args.get("mission"):
        case "skip":
            return []  # an idle unit does not hold up the peer's turn
        case "found":
            return [Call("found_city", subject)]
        case "attack":
            return [Call("attack", subject | {"x": args["x"], "y": args["y"]})]
        case mission if mission in UNIT_ORDERS:
            return [Call("unit_order", subject | {"order": mission})]
    return None


def answer(call: Json, ids: Mapping[int, int]) -> list[Call] | None:
    number, kind = divmod(call["id"], 100)
    match KINDS[kind]:
        case "deal":
            return []  # the peer's own offers are turned down as they come
        case "freed_civilian":
            unit = {"unit_id": ids.get(number, number)}
            return [Call("return_civilian", unit | {"keep": call["choice"] == "keep"})]
        case "free_tech":
            return [Call("choose_free_tech", {"tech": call["choice"]})]
        case "great_person":
            return [Call("choose_great_person", {"great_person": call["choice"]})]
    return None
