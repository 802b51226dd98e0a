"""What the ids in orders stand for, and where the seat's units were, as far as the records say."""

import re
from collections import defaultdict
from typing import Any

from civseat.surface import Json

Place = tuple[int, int]
UNIT_IN_TODO = re.compile(r"(.+?) \((\d+),(\d+)\)")


class Roster:
    def __init__(self) -> None:
        self._names: dict[tuple[str, int], str] = {}
        self._cities: dict[int, Place] = {}
        self._units: dict[int, dict[int, Place]] = defaultdict(dict)  # by turn, as it is played

    def name(self, kind: str, id: Any) -> str:
        known = self._names.get((kind, id)) if isinstance(id, int) else None
        if kind == "unit":
            return f"{known or 'Unit'} #{id}"
        return known or f"{kind.replace('_', '-').capitalize()} #{id}"

    def place(self, kind: str, id: Any, turn: int) -> Place | None:
        places = {"unit": self._units[turn], "city": self._cities}.get(kind, {})
        return places.get(id) if isinstance(id, int) else None

    def unit(self, id: int, type: str | None, place: Place, turn: int) -> None:
        self._units[turn][id] = place
        if type:
            self._names["unit", id] = type

    def city(self, id: int, name: str, place: Place) -> None:
        self._names["city", id], self._cities[id] = name, place

    def civ(self, id: int, name: str) -> None:
        self._names["civ", id] = name

    def learn(self, operation: str, reply: Any, turn: int) -> None:
        """From a reply. It has units that no turn's end has seen, and old records have no ids."""
        if isinstance(reply, dict) and "my_turn" in reply:
            for entry in reply.get("todo", ()):
                self._learn_todo(entry, reply["turn"])
            self.learn("", reply.get("units", []), reply["turn"])
            self.learn("inspect/cities/", reply.get("cities", []), reply["turn"])
            return
        for row in reply if isinstance(reply, list) else [reply]:
            match row:
                case {"id": int(id), "type": str(type), "x": int(x), "y": int(y)}:
                    self.unit(id, type, (x, y), turn)
                case {"id": int(id), "name": str(name), "x": x, "y": y} if "/cities/" in operation:
                    self.city(id, name, (x, y))
                case {"id": int(id), "name": str(name)} if "city_state" in operation:
                    self._names["city_state", id] = name

    def _learn_todo(self, entry: Json, turn: int) -> None:
        call, units = entry.get("call", {}), entry.get("units", {})
        if call.get("to") == "unit" and not units:
            units = {call["id"]: entry.get("about", "")}
        for id, about in units.items():
            if found := UNIT_IN_TODO.match(about):
                self.unit(int(id), found[1], (int(found[2]), int(found[3])), turn)
