"""What the scripted player tells its notebook, and what it does about each open decision."""

from collections.abc import Mapping, Sequence

from civseat.surface import Json

Names = Mapping[str, Sequence[str]]  # what this game's rules have, by kind
KINDS = ("unit", "building", "wonder", "process", "tech", "policy", "promotion")
# What comes first in each list. The rest of the rules follow, in their own order.
CAPITAL = "Scout, Monument, Worker, Settler, Archer, Granary, Settler, Circus, Colosseum"
CITY = "Monument, Worker, Granary, Archer, Library, Circus, Colosseum, Composite Bowman"
TECHS = "Pottery, Mining, Archery, Animal Husbandry, Calendar, Writing, Masonry, Trapping"
POLICIES = "Tradition, Legalism, Landed Elite, Monarchy, Aristocracy"
LATER_GUARDS = "Crossbowman, Musketman, Rifleman, Infantry"
PLANNED = ("production", "research", "policy", "promotion", "strike")
CONTENT = 3  # happiness at which another city is affordable
SETTLER_EVERY = 12  # turns
RICH = 400


def note(action: str, **args: object) -> Json:
    return {"tool": "notebook", "action": action, "args": args}


def choose(call: Json, **args: object) -> Json:
    return call | {"args": args}


class Strategy:
    def __init__(self, names: Names, full_briefing: Json) -> None:
        self.names = names
        cities = full_briefing.get("cities", ())
        self.capital: int | None = next((c["id"] for c in cities if c.get("capital")), None)
        self.planned = any(order.get("strikes") for order in full_briefing.get("orders", ()))
        self.last_settler = 0
        self.last_turn: int | None = None

    def orders(self, briefing: Json) -> list[Json]:
        todo = [entry for entry in briefing.get("todo", ()) if "call" in entry]
        idle = (entry["call"]["id"] for entry in todo if entry["need"] == "production")
        self.capital = self.capital or next(idle, None)
        calls = []
        if self.capital and not self.planned:
            calls, self.planned = self._plans(), True
            todo = [entry for entry in todo if entry["need"] not in PLANNED]
        turn = briefing["turn"]
        if turn == self.last_turn:  # a unit that is idle again has paused, and would pause again
            todo = [entry for entry in todo if entry["need"] != "orders"]
        self.last_turn = turn
        calls += [call for entry in todo for call in self._decide(entry)]
        room = briefing["happiness"] > CONTENT and turn >= self.last_settler + SETTLER_EVERY
        if self.capital and room and briefing["gold"] >= RICH:
            self.last_settler = turn
            city = {"to": "city", "id": self.capital}
            calls.append(city | {"action": "purchase", "args": {"item": "Settler"}})
        return calls

    def _decide(self, entry: Json) -> list[Json]:
        call = entry["call"]
        if entry["need"] != "orders":
            return [call]
        ids, mission = call["args"].get("ids") or [call["id"]], call["args"].get("mission")
        if "units" in entry and mission in ("fortify", "skip"):
            steady = {"steps": [{"kind": "guard"}], "interrupt": {"damaged": False}}
            return [note("give_order", unit_id=ids, **steady)]
        if mission == "automate":
            return [note("give_order", unit_id=ids, steps=[{"kind": "work"}])]
        if mission == "explore":
            steps = [{"kind": "explore"}, {"kind": "guard"}]
            return [note("give_order", unit_id=id, steps=steps) for id in ids]
        if call["action"] == "move" and entry["about"].startswith("Settler"):
            return [note("give_order", unit_id=ids, steps=[{"kind": "found", **call["args"]}])]
        for gift in ("discover", "golden_age"):
            if gift in (entry.get("choices") or ()):
                return [choose(call, mission=gift)]
        if mission == "sleep" and entry.get("builds"):
            return [choose(call, mission="build", build=next(iter(entry["builds"])))]
        if mission == "sleep":  # under orders, so that no passing foe wakes the player
            steps = [{"kind": "hold", "mission": "alert"}]
            unmoved = {"hostile_within": 0, "damaged": False}
            return [note("give_order", unit_id=ids, steps=steps, interrupt=unmoved)]
        return [call]

    def _plans(self) -> list[Json]:
        items = [name for kind in ("unit", "building", "wonder") for name in self.names[kind]]
        wonders, buildings = list(self.names["wonder"]), list(self.names["building"])
        fillers = _first("Science, Research", self.names["process"])
        return [
            note("plan", city_id=self.capital, build=_known(CAPITAL, items) + wonders),
            note(
                "plan",
                build=_known(f"{CITY}, {LATER_GUARDS}", items) + buildings + fillers,
                research=_first(TECHS, self.names["tech"]),
                policies=_first(POLICIES, self.names["policy"]),
                promotions=[name for name in self.names["promotion"] if "Heal" not in name],
                strikes=True,
            ),
        ]


def _known(wanted: str, names: Sequence[str]) -> list[str]:
    return [name for name in wanted.split(", ") if name in names]


def _first(wanted: str, names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*_known(wanted, names), *names]))
