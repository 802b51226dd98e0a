"""Orders, their results and standing orders, in words."""

import re
from collections import Counter
from typing import Any

from civseat.surface import Json
from civseat_commands.report.roster import Place, Roster
from civseat_commands.report.sent import Sent
from civseat_generated.records import LogRow

LONGEST_LINE, LONGEST_LIST = 400, 5
# An argument whose value says enough without its name.
PLAIN = (
    "mission",
    "item",
    "tech",
    "policy",
    "promotion",
    "build",
    "belief",
    "text",
    "choice",
    "kind",
)
# What a result says that the order or the map has said already.
UNSAID = ("ok", "moves", "news", "arrived", "x", "y", "at", "doing", "gone", "call", "replayed")
ATTACKS = ("attack", "strike", "nuke", "air_sweep")


def place_in(fields: Any) -> Place | None:
    match fields:
        case {"x": int(x), "y": int(y)}:
            return x, y
    return None


def phrase(value: Any) -> str:
    """Any value of a call or a reply, without JSON's punctuation."""
    if isinstance(value, list):
        more = len(value) - LONGEST_LIST
        return ", ".join(map(phrase, value[:LONGEST_LIST])) + (f" and {more} more" * (more > 0))
    if not isinstance(value, dict):
        return str(value)
    place, said = place_in(value), []
    for name, inner in value.items():
        label, told = re.sub("_ids?$", "", name).replace("_", " "), phrase(inner)
        if inner is True:
            said.append(label)
        elif told and inner is not None and inner is not False and not (place and name in "xy"):
            said.append(told if name in PLAIN and isinstance(inner, str) else f"{label} {told}")
    return " ".join([", ".join(said), *(["({},{})".format(*place)] if place else [])]).strip()


def _steps(steps: Any) -> str:
    return ", then ".join(map(phrase, steps if isinstance(steps, list) else [steps]))


def _fight(fight: Json) -> str:
    took = f", took {fight['took']}" if fight["took"] else ""
    left = fight.get("outcome") or ("target_hp" in fight and f"{fight['target_hp']} hp left")
    return f"dealt {fight['dealt']} to {fight['target']}{took}" + (f": {left}" if left else "")


def _outcome(result: Json) -> str:
    match result:
        case {"code": code} if code:
            said: str = result.get("err") or code
            return f"{said} (nothing in this batch ran)" if "whole_batch" in result else said
        case {"fight": {"dealt": _} as fight}:
            return _fight(fight)
        case {"fight": dict(fights)}:
            return "; ".join(f"#{id} {_fight(fight)}" for id, fight in fights.items())
        case {"city": {"name": name}, "gone": True}:
            return f"founded {name}"
        case {"target": target, "damage": damage}:
            return f"dealt {damage} to {target}" + (": killed" if result.get("killed") else "")
        case {"arrived": False, "x": x, "y": y}:
            why = result.get("stopped") or ("turns" in result and _turns(result["turns"]) + " more")
            return f"got to ({x},{y})" + (f"; {why}" if why else "")
        case {"queue": queue, "turns": turns}:
            return _turns(turns) if len(queue) == 1 else f"queue: {phrase(queue)}"
    return phrase({name: value for name, value in result.items() if name not in UNSAID})


def _turns(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"


def _units(roster: Roster, ids: list[Any]) -> str:
    if len(ids) == 1:
        return roster.name("unit", ids[0])
    types = Counter(roster.name("unit", id).partition(" #")[0] for id in ids)
    return ", ".join(
        f"{count} \N{MULTIPLICATION SIGN} {type}" if count > 1 else type
        for type, count in types.items()
    )


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…"


def order(roster: Roster, sent: Sent, turn: int) -> Json:
    """One line of a turn's orders, with the plots for its arrow. The roster follows the order."""
    tool, *path = sent.operation.split("/")
    kind, verb = [*path, "", ""][:2] if tool == "order" else (tool, "".join(path))
    arguments, result = dict(sent.arguments), sent.result
    id, group = arguments.pop("id", None), arguments.pop("ids", arguments.pop("unit_id", None))
    if group is not None and kind in ("units", "notebook"):
        ids = group if isinstance(group, list) else [group]
        who, starts = _units(roster, ids), [roster.place("unit", each, turn) for each in ids]
    elif kind == "notebook" and "city_id" in arguments:
        who, starts = roster.name("city", arguments.pop("city_id")), []
    else:
        arguments |= {"unit": group}
        who = kind.capitalize() if id is None or tool != "order" else roster.name(kind, id)
        who = "New city" if (kind, id) == ("city", 0) else who
        starts = [roster.place(kind, id, turn)]
    steps = _steps(arguments.pop("steps")) if "steps" in arguments else ""
    act = (
        "" if verb == "mission" else verb.replace("_", " ").replace("give order", "standing order:")
    )
    aim, done = place_in(arguments), not result.get("code")
    attacks = verb in ATTACKS or arguments.get("mission") in ATTACKS
    if kind == "unit" and done and isinstance(id, int):
        stands = (
            place_in(result) or place_in(result.get("at")) or (verb == "move" and result and aim)
        )
        if stands:
            roster.unit(id, None, stands, turn)
    match result.get("city"):
        case {"id": int(city), "name": str(name), "x": int(x), "y": int(y)}:
            roster.city(city, name, (x, y))
    line = {
        "who": _clipped(who),
        "what": _clipped(" ".join(filter(None, [act, steps, phrase(arguments)]))),
        "result": _clipped(_outcome(result)),
        "refused": not done,
        "attack": attacks,
        "from": list(filter(None, starts)),
        "to": aim,
        "moved": kind == "unit" and done and verb == "move" and [id, place_in(result) or aim],
    }
    return {name: value for name, value in line.items() if value}


def other_call(row: LogRow, reply: Json) -> Json:
    """A read, or a call that was refused before any of its orders was looked at."""
    tool, *path = (row.operation or row.tool).split("/")
    asked = row.params if isinstance(row.params, dict) and row.category == "query" else {}
    rest = {name: value for name, value in asked.items() if value not in path}
    what = " ".join([*(word for word in path if word != "default"), phrase(rest)]).strip()
    line = {"who": tool, "what": _clipped(what), "read": row.category == "query"}
    return line | ({"refused": True, "result": _clipped(_outcome(reply))} if row.code else {})


def standing_orders(roster: Roster, desk: Json) -> list[Json]:
    """Those that are active or paused, from the notebook as the game's file keeps it."""
    lines = []
    for each in (each for each in desk.get("orders", ()) if "ended" not in each):
        members, city = each.get("members", []), each.get("city_id")
        if members:
            who, what = _units(roster, [m["id"] for m in members]), _steps(each.get("steps", []))
        else:
            who = roster.name("city", city) if city else "Plan"
            what = ": ".join(filter(None, [each.get("kind"), phrase(each.get("entries", []))]))
        paused = dict.fromkeys(part["paused"] for part in (each, *members) if part.get("paused"))
        what += f" ({each['purpose']})" if each.get("purpose") else ""
        lines.append({"id": each["id"], "who": who, "what": what, "paused": "; ".join(paused)})
    return lines
