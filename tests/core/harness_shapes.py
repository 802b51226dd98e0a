"""The shapes of calls that prompts for the civ-v-linux-mcp harness lead to, and the fate of each.

`times` counts a shape among the 160 calls of four sessions that the harness's authors published.
A shape with 0 stood only inside a batch, or is only documented. The counts are model-labelled.
A word that begins with $ stands for something in the test's game.
"""

from typing import NamedTuple

ACCEPTED = "accepted"
RULE = "refused by a rule of the game"
LACKED = "understood, but only the retail game has it"
MENDED = "mended by its example"
TOLD = "told what to send instead"


class Shape(NamedTuple):
    fate: str
    times: int
    tool: str
    sent: dict
    meant: object  # the plain call, which for MENDED is the example; for TOLD, words of the refusal


def order(to, action, id=None, /, **args):
    return (
        {"to": to, "action": action} | ({"id": id} if id else {}) | ({"args": args} if args else {})
    )


def mission(unit, name, **args):
    return order("unit", "mission", unit, mission=name, **args)


def row(call, tool="order"):
    return {"tool": tool, "args": call}


def read(times, what, view=None, fate=ACCEPTED, meant=None, **more):
    sent = {"what": what} | ({"view": view} if view else {}) | more
    return Shape(fate, times, "inspect", sent, sent if meant is None else sent | meant)


def spelled(fate, times, unit, said, word, **args):
    return Shape(fate, times, "order", mission(unit, said, **args), mission(unit, word, **args))


def verb(fate, times, where, sent, meant):
    plain = meant if fate == TOLD else order(*where, **meant)
    return Shape(fate, times, "order", order(*where, **sent), plain)


def deal(fate, times, action, *pairs, **more):
    sent, meant = ([pair[at] for pair in pairs] for at in (0, 1))
    return verb(fate, times, ("civ", action, "$civ"), {"items": sent, **more}, {"items": meant})


def term(said, kind, mine, name=None, **more):
    """One item of a deal in both spellings."""
    theirs = {"type": said, "from_us": mine, **more}
    ours = {"side": "give" if mine else "get", "kind": kind, **more}
    if name:
        theirs["resource"], ours["name"] = name, name
    return theirs, ours


def treaty(said, kind):
    return {"type": said, "from_us": True}, {"side": "both", "kind": kind}


def finish(times, sent, meant):
    diary = dict.fromkeys(
        ("tactical", "strategic", "tooling", "planning", "hypothesis"), "(write this)"
    )
    plain = {"action": "finish", "turn": "$turn", "diary": diary}
    if isinstance(meant, str):
        return Shape(TOLD, times, "turn", {"action": "finish"} | sent, meant)
    return Shape(MENDED, times, "turn", {"action": "finish"} | sent, plain | meant)


STATUS = {"action": "status"}
SLEEP, ROWS = mission("$artist", "sleep"), [row(mission("$artist", "MISSION_SLEEP"))]
QUIET = {"args": {"skip_quiet_turns": 3}, "notes": "new"}
NOTE = {"action": "remember", "args": {"tag": "plan", "text": "a note"}}
STEPS = {"action": "give_order", "args": {"unit_id": "$unit", "steps": [{"kind": "heal"}]}}
STOP, GO_ON = {"stop_on_refusal": True}, {"stop_on_refusal": False}
NOTED, STEPPED = row(NOTE, "notebook"), row(STEPS, "notebook")
RECALL, CANCEL = {"action": "recall"}, {"action": "cancel_order", "args": {"order_id": 1}}
MARBLE = term("RESOURCES", "resource", True, "RESOURCE_MARBLE", amount=1)
COPPER = term("RESOURCES", "resource", False, "RESOURCE_COPPER", amount=1)
GOLD = term("GOLD", "gold", True, amount=10)
PLOT = {"x": "$x", "y": "$y"}
ROUTE = order("unit", "trade_route", "$unit", dest_x="$x", dest_y="$y", trade_type=0)
BALLOT = {"votes": [{"resolution_id": 15, "direction": "enact", "num_votes": 1, "choice": "yes"}]}
EMBARGO = {"resolution_type": "RESOLUTION_PLAYER_EMBARGO", "choice": "$civ"}
TITHE = ["BELIEF_TITHE", "BELIEF_PAGODAS"]
FAITH = {"religion": "Buddhism", "beliefs": ["Tithe", "Pagodas"]}
CITY = "$city"

READS = [
    read(1, "cities"),
    read(2, "civs"),
    read(7, "league"),
    read(1, "city_states", meant={"what": "civs"}),
    read(1, "city_state", fate=MENDED, meant={"view": "summary", "id": "$city_state"}),
    read(1, "screen", "spaceship"),
    read(3, "screen", "culture"),
    read(3, "city", "production", id=CITY),
    read(5, "city", "production", id=CITY, item="UNIT_SS_BOOSTER", meant={"item": "SS Booster"}),
    read(1, "civ", "trade_catalog", id="$civ"),
    read(3, "city_state", "full", id="$city_state"),
    read(5, "city_state", "summary", id="$city_state"),
    read(6, "unit", "actions", id="$unit"),
    read(
        1,
        "unit",
        "targets",
        id="$merchant",
        mission="MISSION_TRADE",
        meant={"mission": "trade_mission"},
    ),
    read(3, "unit", "tactical", id="$unit", radius=1),
    read(1, "units", "actions", id=["$worker", "$merchant"]),
    read(2, "units", "actions", id=["$worker", "$merchant"], detail="summary"),
    read(2, "map", "index"),
    read(2, "options", "research"),
    read(1, "options", "policies"),
    read(2, "options", "trade_routes", LACKED, id="$unit"),
    read(1, "options", "trade_routes", LACKED, id="$unit", limit=40, meant={"limit": None}),
    read(0, "map", "frontier", MENDED, id="$unit", meant={"id": None}),
    read(
        0,
        "compare",
        kind="research",
        args={"candidates": ["TECH_BANKING"]},
        meant={"kind": "tech", "args": {"names": ["TECH_BANKING"]}},
    ),
    Shape(ACCEPTED, 0, "state", {"what": "units"}, {"what": "units"}),
    Shape(
        ACCEPTED,
        0,
        "reference",
        {"book": "rules", "section": "techs", "find": "wheel"},
        {"kind": "techs", "search": "wheel", "book": "rules"},
    ),
    Shape(
        ACCEPTED,
        2,
        "reference",
        {"book": "playbook", "section": "diplomacy"},
        {"book": "playbook", "kind": "diplomacy"},
    ),
    Shape(ACCEPTED, 5, "turn", STATUS, STATUS),
    Shape(ACCEPTED, 12, "turn", {"action": "wait"}, {"action": "wait"}),
    Shape(ACCEPTED, 0, "turn", {"action": "wait", "timeout_seconds": 60}, {"action": "wait"}),
    Shape(ACCEPTED, 4, "turn", {"action": "briefing", "since": "turn"}, STATUS),
    Shape(ACCEPTED, 2, "turn", {"action": "briefing", "detail": "digest"}, STATUS),
]

UNITS = [
    verb(ACCEPTED, 1, ("unit", "move", "$unit"), PLOT, PLOT),
    spelled(ACCEPTED, 0, "$unit", "MISSION_FORTIFY", "fortify"),
    spelled(ACCEPTED, 0, "$artist", "MISSION_SLEEP", "sleep"),
    spelled(ACCEPTED, 0, "$worker", "AUTOMATE_BUILD", "automate"),
    spelled(ACCEPTED, 0, "$unit", "AUTOMATE_EXPLORE", "explore"),
    spelled(ACCEPTED, 0, "$unit", "MISSION_ALERT", "fortify"),
    spelled(ACCEPTED, 1, "$scientist", "MISSION_DISCOVER", "discover"),
    spelled(ACCEPTED, 0, "$artist", "MISSION_GOLDEN_AGE", "golden_age"),
    spelled(RULE, 1, "$merchant", "MISSION_TRADE", "trade_mission"),
    spelled(RULE, 0, "$artist", "MISSION_HURRY", "hurry"),
    spelled(RULE, 0, "$artist", "MISSION_SPACESHIP", "spaceship"),
    spelled(RULE, 0, "$unit", "COMMAND_WAKE", "wake"),
    spelled(RULE, 0, "$unit", "COMMAND_CANCEL", "wake"),
    spelled(RULE, 0, "$archer", "MISSION_RANGE_ATTACK", "attack", **PLOT),
    spelled(LACKED, 0, "$artist", "MISSION_GIVE_POLICIES", "treatise"),
    spelled(LACKED, 0, "$artist", "MISSION_CREATE_GREAT_WORK", "great_work"),
    Shape(
        ACCEPTED,
        0,
        "order",
        mission("$worker", "BUILD_ROAD"),
        mission("$worker", "build", build="Road"),
    ),
    Shape(
        RULE,
        0,
        "order",
        mission("$worker", "MISSION_BUILD", build="BUILD_FARM", **PLOT),
        mission("$worker", "build", build="Farm", **PLOT),
    ),
    Shape(
        ACCEPTED,
        0,
        "order",
        mission("$unit", "MISSION_MOVE_TO", **PLOT),
        order("unit", "move", "$unit", **PLOT),
    ),
    Shape(TOLD, 0, "order", mission("$worker", "MISSION_ROUTE_TO", **PLOT), "build Road"),
    Shape(TOLD, 0, "order", mission("$prophet", "MISSION_FOUND_RELIGION"), "order empire religion"),
    Shape(LACKED, 0, "order", ROUTE, order("unit", "trade_route", "$unit", **PLOT, kind="gold")),
    Shape(TOLD, 1, "order", order("unit", "produce", "$unit"), "it belongs to city"),
    Shape(ACCEPTED, 0, "order", ROWS[0] | {"choose": "mission"}, SLEEP),
]

CITIES_AND_EMPIRE = [
    verb(ACCEPTED, 0, ("city", "produce", CITY), {"item": "PROCESS_RESEARCH"}, {"item": "Science"}),
    verb(ACCEPTED, 0, ("city", "produce", CITY), {"item": "PROCESS_WEALTH"}, {"item": "Gold"}),
    verb(ACCEPTED, 0, ("city", "produce", CITY), {"item": "UNIT_WORKER"}, {"item": "Worker"}),
    verb(ACCEPTED, 0, ("city", "purchase", CITY), {"item": "BUILDING_WALLS"}, {"item": "Walls"}),
    verb(RULE, 0, ("city", "purchase", CITY), {"item": "BUILDING_PAGODA"}, {"item": "Pagoda"}),
    verb(RULE, 0, ("city", "dequeue", CITY), {"position": 2}, {"index": 1}),
    verb(
        TOLD,
        0,
        ("city", "specialist", CITY),
        {"building": "BUILDING_MARKET", "add": True},
        "Merchant",
    ),
    verb(
        LACKED,
        0,
        ("city", "sell_building", CITY),
        {"building": "BUILDING_MARKET"},
        {"item": "Market"},
    ),
    verb(ACCEPTED, 0, ("city", "governor", CITY), {"avoid": True}, {"avoid_growth": True}),
    verb(TOLD, 0, ("city", "governor", CITY), {"automatic": True}, "naming a focus"),
    verb(RULE, 0, ("city", "status", CITY), {"action": "unraze"}, {"status": "stop_razing"}),
    verb(ACCEPTED, 0, ("empire", "research"), {"tech": "TECH_BANKING"}, {"tech": "Banking"}),
    verb(ACCEPTED, 0, ("empire", "research"), {"tech": "TECH_LASERS"}, {"tech": "Lasers"}),
    verb(ACCEPTED, 0, ("empire", "policy"), {"policy": "POLICY_BRANCH_HONOR"}, {"policy": "Honor"}),
    verb(RULE, 0, ("empire", "ideology"), {"branch": "POLICY_BRANCH_ORDER"}, {"ideology": "Order"}),
    verb(
        ACCEPTED,
        0,
        ("empire", "religion"),
        {"religion": "RELIGION_BUDDHISM", "beliefs": TITHE, "city": CITY, "custom_name": "Way"},
        FAITH | {"name": "Way"},
    ),
    verb(ACCEPTED, 0, ("empire", "religion"), FAITH | {"city_x": "$x", "city_y": "$y"}, FAITH),
    verb(
        RULE,
        0,
        ("empire", "enhance_religion"),
        {"religion": "RELIGION_BUDDHISM", "belief4": TITHE[0], "belief5": TITHE[1]},
        {"beliefs": FAITH["beliefs"]},
    ),
    verb(LACKED, 0, ("empire", "faith_purchase"), {"kind": "nothing", "index": 0}, {}),
]

DIPLOMACY = [
    verb(ACCEPTED, 3, ("city_state", "gift_gold", "$city_state"), {"amount": 500}, {"amount": 500}),
    verb(
        RULE, 0, ("city_state", "gift_unit", "$city_state"), {"unit_id": "$unit"}, {"unit": "$unit"}
    ),
    deal(ACCEPTED, 1, "propose_deal", MARBLE, COPPER),
    deal(
        ACCEPTED,
        0,
        "propose_deal",
        MARBLE,
        term("GOLD_PER_TURN", "gold_per_turn", False, amount=2),
        ask_counter=True,
    ),
    deal(ACCEPTED, 1, "negotiate", COPPER),
    deal(ACCEPTED, 0, "negotiate", GOLD, term("ALLOW_EMBASSY", "embassy", False), mode="equalize"),
    deal(RULE, 0, "propose_deal", term("OPEN_BORDERS", "open_borders", False)),
    deal(RULE, 0, "propose_deal", treaty("DEFENSIVE_PACT", "defensive_pact")),
    deal(RULE, 0, "propose_deal", treaty("RESEARCH_AGREEMENT", "research_agreement")),
    deal(RULE, 0, "propose_deal", treaty("PEACE_TREATY", "peace")),
    deal(LACKED, 0, "propose_deal", term("VOTE_COMMITMENT", "vote", False)),
    deal(LACKED, 0, "propose_deal", term("THIRD_PARTY_PEACE", "peace_with", False)),
    verb(
        TOLD,
        0,
        ("civ", "propose_deal", "$civ"),
        {"items": [{"type": "CITIES", "from_us": True, "city_id": 7}]},
        "you can offer",
    ),
    verb(
        TOLD,
        0,
        ("civ", "propose_deal", "$civ"),
        {"items": [{"type": "THIRD_PARTY_WAR", "from_us": True, "other": 3}]},
        "can offer",
    ),
    verb(TOLD, 0, ("league", "vote"), BALLOT, "resolution"),
    verb(
        LACKED,
        0,
        ("league", "propose"),
        EMBARGO,
        {"resolution": "RESOLUTION_PLAYER_EMBARGO", "choice": "$civ"},
    ),
    verb(
        LACKED,
        0,
        ("league", "propose"),
        {"resolution_type": "RESOLUTION_ARTS_FUNDING", "choice": -1},
        {"resolution": "RESOLUTION_ARTS_FUNDING"},
    ),
    verb(
        TOLD,
        0,
        ("spy", "move", 1),
        {"target_player_id": 1, "target_city_id": 7, "as_diplomat": True},
        "the city's x and y",
    ),
    verb(
        ACCEPTED,
        0,
        ("spy", "move", 1),
        {"target_player_id": -1, "target_city_id": -1},
        {"recall": True},
    ),
    Shape(ACCEPTED, 4, "answer", {"choice": "accept"}, {"id": "$question", "choice": "accept"}),
    Shape(ACCEPTED, 2, "answer", {"choice": "refuse"}, {"id": "$question", "choice": "reject"}),
    Shape(ACCEPTED, 0, "answer", {"choice": "leave"}, {"id": "$question", "choice": "reject"}),
    Shape(TOLD, 5, "answer", {"choice": 1}, "reject"),
]

PLAY = {"action": "play", "orders": [SLEEP]}
REFUSE = row({"choice": "refuse"}, "answer")
REJECT = {"id": "$question", "choice": "reject"}
TURNS = [
    finish(2, {"actions": []}, {}),
    finish(1, {"notes": "new"}, {}),
    finish(1, {"actions": ROWS}, {"orders": [SLEEP]}),
    finish(7, {"actions": ROWS, "notes": "new"}, {"orders": [SLEEP]}),
    finish(1, {"actions": ROWS, "notes": "free text"}, {"orders": [SLEEP]}),
    finish(5, QUIET, {"quiet_turns": 3}),
    finish(12, {"actions": ROWS} | QUIET, {"orders": [SLEEP], "quiet_turns": 3}),
    finish(0, {"action": "end", "timeout_seconds": 9, "args": {"briefing": True}}, {}),
    finish(
        0,
        {"args": {"skip_quiet_turns": 3, "wake_on": ["war"]}},
        {"quiet_turns": 3, "wake_on": ["war"]},
    ),
    finish(2, {"actions": [*ROWS, NOTED], "notes": "new"}, {"orders": [SLEEP, NOTED]}),
    finish(2, {"actions": [STEPPED]} | QUIET, {"orders": [STEPPED], "quiet_turns": 3}),
    finish(4, {"actions": [row(order("league", "vote", **BALLOT))]} | QUIET, "resolution"),
    finish(5, {"actions": [row(ROUTE)]} | QUIET, "it is served by civ5"),
    finish(
        2, {"actions": [row(order("league", "propose", **EMBARGO))]} | QUIET, "it is served by civ5"
    ),
    finish(
        1,
        {"actions": [row(mission("$artist", "MISSION_CREATE_GREAT_WORK"))]} | QUIET,
        "it is served by civ5",
    ),
    Shape(ACCEPTED, 0, "turn", {"action": "play", "orders": ROWS}, PLAY),
    Shape(ACCEPTED, 2, "batch", {"actions": ROWS}, PLAY),
    Shape(
        ACCEPTED,
        0,
        "batch",
        {"actions": ROWS, "stop_on_refusal": True, "force": False},
        PLAY | STOP,
    ),
    Shape(ACCEPTED, 0, "batch", {"actions": [REFUSE, *ROWS]}, PLAY | {"answers": [REJECT]}),
    Shape(
        ACCEPTED,
        0,
        "batch",
        {"actions": [*ROWS, REFUSE]},
        PLAY | {"orders": [SLEEP, row(REJECT, "answer")]},
    ),
    Shape(ACCEPTED, 7, "batch", {"actions": ROWS, "stop_on_refusal": False}, PLAY | GO_ON),
    Shape(ACCEPTED, 2, "batch", {"actions": [*ROWS, STEPPED]}, PLAY | {"orders": [SLEEP, STEPPED]}),
    Shape(
        TOLD,
        0,
        "batch",
        {"actions": [*ROWS, row({"what": "units"}, "inspect")]},
        "send it by itself",
    ),
    Shape(ACCEPTED, 1, "notebook", RECALL, RECALL),
    Shape(ACCEPTED, 3, "notebook", NOTE, NOTE),
    Shape(ACCEPTED, 0, "notebook", STEPS, STEPS),
    Shape(RULE, 0, "notebook", CANCEL, CANCEL),
    Shape(TOLD, 1, "session", {"action": "load_latest"}, "so that no turn can be undone"),
]

SHAPES = READS + UNITS + CITIES_AND_EMPIRE + DIPLOMACY + TURNS
