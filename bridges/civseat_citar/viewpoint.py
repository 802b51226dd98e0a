"""The first argument of every function of the bridge: one player, and what it may know."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from citar.engine import tiles, tools, visibility
from citar.engine.game import ActionError, Game
from citar.engine.state import City, Player, Tile, Unit

from civseat.bridge import Refusal, off_map
from civseat_citar.engine import Engine
from civseat_generated import records as r
from civseat_generated import refusals as why


def tidy(number: float) -> int | float:
    """Round to one decimal, and return an int if the result is whole."""
    rounded = round(number, 1)
    return int(rounded) if rounded == int(rounded) else rounded


def yields(stats: Mapping[str, float]) -> r.Yields:
    return r.Yields(
        **{name: tidy(stats.get(name, 0)) or None for name in r.Yields.__struct_fields__}
    )


def effects(entry: r.Json | None) -> list[str]:
    """What a rule's entry does, in the engine's words without its markup."""
    texts = (text for text in (entry or {}).get("uniques", ()) if "for AI decisions" not in text)
    plain = (re.sub(r"[\[\]<>{}]", "", text) for text in texts if "hidden from users" not in text)
    # Some put a whole phrase into the blank of "in [...] cities".
    return [re.sub(r" in (in .*?cit(?:y|ies).*?) cities", r" \1", text) for text in plain]


@dataclass
class Viewpoint:
    engine: Engine
    pid: int
    rulebook: list[r.Rule] = field(default_factory=list, init=False)  # built on first use

    @property
    def game(self) -> Game:
        return self.engine.game

    @property
    def me(self) -> Player:
        return self.game.player(self.pid)

    @property
    def visible(self) -> set[int]:
        return visibility.visible_tiles(self.game, self.pid)

    def own_unit(self, id: int, arg: str = "id") -> Unit:
        unit = self.game.unit(id)
        if unit is None or unit.owner != self.pid:
            raise Refusal(why.unknown_id(kind="unit", id=id), arg=arg)
        return unit

    def unit_ids(self) -> set[int]:
        return {unit.id for unit in self.game.player_units(self.pid)}

    def new_unit(self, ids_before: set[int]) -> Unit | None:
        """The first unit that the seat has gained since it had those ids."""
        return self.game.unit(min(self.unit_ids() - ids_before, default=-1))

    def own_city(self, id: int, arg: str = "id") -> City:
        city = self.game.city(id)
        if city is None or city.owner != self.pid:
            raise Refusal(why.unknown_id(kind="city", id=id), arg=arg)
        return city

    def index(self, x: int, y: int) -> int:
        grid = self.game.grid
        if not grid.in_bounds(x, y):
            raise off_map(x, y, grid.width, grid.height)
        return grid.idx(x, y)

    def xy(self, index: int) -> tuple[int, int]:
        return self.game.grid.xy(index)

    def spot(self, index: int) -> r.Spot:
        x, y = self.xy(index)
        return r.Spot(x=x, y=y)

    def knows(self, pid: int) -> bool:
        return self.game.has_met(self.pid, pid) or self.game.is_barbarian(pid)

    def name_of(self, pid: int) -> str:
        return self.game.player(pid).name if self.knows(pid) else "an unmet player"

    def sees(self, unit: Unit) -> bool:
        return visibility.unit_visible_to(self.game, self.pid, unit)

    def knows_city(self, city: City) -> bool:
        return city.idx in self.visible or "c" in self.me.memory.get(city.idx, ())

    def known_resource(self, tile: Tile) -> str | None:
        return tile.resource if tiles.resource_visible(self.game, self.pid, tile.resource) else None

    def notebook(self, topic: str) -> r.Json:
        """Return this player's notes on a topic, creating them. A read must not call this."""
        notes: r.Json = self.engine.notes.setdefault(topic, {}).setdefault(str(self.pid), {})
        return notes

    def masked(self, text: str) -> str:
        """The engine's text without the names of players and cities that the seat has not found."""
        pattern, owners = self.game._name_index()

        def mask(match: re.Match[str]) -> str:
            owner, kind = owners[match[0]]
            if self._part_of_another_name(match):
                return match[0]
            if kind != "t":
                return match[0] if self.knows(owner) else "an unmet player"
            cities = self.game.player_cities(owner)
            known = any(city.name == match[0] and self.knows_city(city) for city in cities)
            return match[0] if known else "an unseen city"

        masked: str = pattern.sub(mask, text) if pattern else text
        return masked

    def _part_of_another_name(self, match: re.Match[str]) -> bool:
        """To mask the Sydney of Sydney Opera House would tell that Sydney is in the game."""
        rules, spies = self.game.rules, (spy["name"] for spy in self.me.spies)
        return any(
            match.string.startswith(name, match.start() - name.index(match[0]))
            for name in chain(rules.buildings, rules.units, rules.terrains, rules.beliefs, spies)
            if match[0] in name
        )

    def clause(self, text: str) -> str:
        """Mask the engine's sentence and drop its full stop, to go inside one of ours."""
        return self.masked(text).rstrip(".")

    def forbid(self, reason: str | None, arg: str = "") -> None:
        """Refuse, if one of the engine's checks gave a reason."""
        if reason:
            raise Refusal(why.not_allowed(reason=self.clause(reason)), arg=arg)

    def execute(self, tool: str, **arguments: object) -> Any:
        """Run one of the engine's actions. If it fails, the whole order is rolled back."""
        try:
            return tools.execute(self.game, self.pid, tool, arguments)
        except ActionError as error:
            self.forbid(str(error))
