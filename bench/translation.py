"""civseat's orders and answers as calls of the peer's tools."""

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


def order(call: Json) -> list[Call] | None:
    """None if the peer would need a further read for it; no call if it needs no order."""
    args = call.get("args", {})
    subject = {f"{call['to']}_id": call["id"]} if "id" in call else {}
    if call["action"] in TOOLS:
        return [Call(TOOLS[call["action"]], subject | args)]
    match args.get("mission"):
        case "skip":
            return []  # an idle unit does not hold up the peer's turn
        case "found":
            return [Call("found_city", subject)]
        case "attack":
            return [Call("attack", subject | {"x": args["x"], "y": args["y"]})]
        case "build":
            return [Call("build_improvement", subject | {"improvement": args["build"]})]
        case "discover":
            return [Call("unit_action", subject | {"action": "hurry_research"})]
        case mission if mission in UNIT_ORDERS:
            return [Call("unit_order", subject | {"order": mission})]
    return None


def answer(call: Json) -> list[Call] | None:
    number, kind = divmod(call["id"], 100)
    match KINDS[kind]:
        case "deal":
            return []  # the peer's own offers are turned down as they come
        case "freed_civilian":
            return [Call("return_civilian", {"unit_id": number, "keep": call["choice"] == "keep"})]
        case "free_tech":
            return [Call("choose_free_tech", {"tech": call["choice"]})]
        case "great_person":
            return [Call("choose_great_person", {"great_person": call["choice"]})]
    return None
