"""Every call that a reply offers: whole calls, and those that its lists of choices stand for."""

from civseat_commands.contract.checks import objects
from harness import contract

# The arguments that make two calls of one verb different kinds of thing to try.
TELLING = ("mission", "build", "item", "status", "choice")


def offered(call, reply):
    """(tool, call) for each offer in the reply to a call."""
    offers = list(contract().offered(reply))
    if call.get("view") == "trade_catalog":
        offers += [("order", deal(call["id"], item, reply["items"])) for item in reply["items"]]
    for holder in objects(reply):
        for entry in holder.get("todo", ()):
            offers += alternatives(entry)
        for foe in holder.get("threats", ()):
            offers += attacks(foe)
    return offers


def deal(civ, item, catalog):
    peace = [other for other in catalog if other["kind"] == "peace" and other is not item]
    return {"to": "civ", "id": civ, "action": "propose_deal", "args": {"items": [*peace, item]}}


def attacks(foe):
    """The calls that a threat's hit_by stands for."""
    aim, blows = {"x": foe["x"], "y": foe["y"]}, foe.get("hit_by", ())
    alone = {"to": "unit", "action": "mission", "args": {"mission": "attack"} | aim}
    calls = [alone | {"id": blow["id"]} for blow in blows if "via" not in blow]
    if ids := [blow["id"] for blow in blows if "dies" not in blow]:
        calls.append({"to": "units", "action": "attack", "args": {"ids": ids} | aim})
    return [("order", call) for call in calls]


def alternatives(entry):
    """The calls that a todo's choices, builds and attacks stand for."""
    choices = entry.get("choices", ())
    if "answer" in entry:
        return [("answer", entry["answer"] | {"choice": choice}) for choice in choices]
    if "call" not in entry:
        return []
    call = entry["call"]
    aims = [{"x": aim["x"], "y": aim["y"]} for aim in entry.get("attacks", ())]
    if entry["need"] == "strike":
        return [("order", call | {"args": aim}) for aim in aims]
    if entry["need"] != "orders":
        first = next(iter(call["args"]))
        return [("order", call | {"args": call["args"] | {first: choice}}) for choice in choices]
    aimed = ("air_sweep", "paradrop", "nuke")  # their plots are in the view targets
    missions = [{"mission": name} for name in entry.get("missions", choices) if name not in aimed]
    missions += [{"mission": "build", "build": name} for name in entry.get("builds", ())]
    return [("order", call | {"action": "mission", "args": args}) for args in missions]


def kind(tool, call):
    """Such as "unit mission nuke" or "civ propose_deal give city"."""
    args = call.get("args", call)
    words = [call.get("to", tool), call.get("action"), *map(args.get, TELLING)]
    for item in args.get("items", ())[-1:]:
        words += [item["side"], item["kind"]]
    return " ".join(filter(None, words))
