"""Finds, anywhere in a reply, the name of an unmet player or unseen city, or an unexplored plot.

It reads the engine's true state and shares no code with the bridge's own masking.
"""

import json
import re

from citar.engine import visibility

from civseat_commands.contract.checks import objects

WRITTEN_PLOT = re.compile(r"\((\d+), ?(\d+)\)")
UNREVEALED = re.compile(r'"unrevealed": "[^"]*"')  # says only that the plots are unknown
RULES = ("buildings", "units", "terrains", "improvements", "policies", "promotions", "beliefs")


class FogWatch:
    """Watches one seat's replies, and remembers what the seat has seen or said itself."""

    def __init__(self, seat):
        self.seat = seat
        self.said = set()
        self.cities, self.seen_cities = set(), set()

    def leaks(self, game, tool, call, reply):
        self.said |= plots_in(call)
        if tool == "reference" or call.get("what") == "compare":
            return []  # the rules name every civilization, in the game or not
        if isinstance(reply, dict):  # Civ V's last screen names the winner
            reply = {key: value for key, value in reply.items() if key != "game_over"}
        explored = game.player(self.seat).explored
        plots = [
            f"the unexplored plot ({x},{y})"
            for x, y in sorted(plots_in(reply) - self.said)
            if game.grid.in_bounds(x, y) and not explored[game.grid.idx(x, y)]
        ]
        text, sent = json.dumps(reply, ensure_ascii=False), json.dumps(call, ensure_ascii=False)
        suspects = (name for name in self._secrets(game) if name in text and name not in sent)
        return plots + [f"the name {name}" for name in suspects if named(game, name, text)]

    def _secrets(self, game):
        me, visible = game.player(self.seat), visibility.visible_tiles(game, self.seat)
        for city in game.s.cities.values():
            self.cities.add(city.name)
            if city.idx in visible:
                self.seen_cities.add(city.name)
        self.seen_cities.update(seen["c"][0] for seen in me.memory.values() if "c" in seen)
        met, unmet = set(), set()
        for player in game.s.players:
            known = game.has_met(self.seat, player.id) or player.kind == "barbarian"
            (met if known else unmet).update(filter(None, (player.name, player.leader)))
        return sorted((unmet | self.cities) - met - self.seen_cities)


def named(game, name, text):
    """Whether the text holds the name on its own, and not as in Sydney Opera House."""
    for table in RULES:
        for entry in getattr(game.rules, table):
            if name in entry:
                text = text.replace(entry, "")
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)


def plots_in(value):
    """The plots that a call or a reply gives, as x and y or in its text."""
    text = UNREVEALED.sub("", json.dumps(value))
    plots = {(int(x), int(y)) for x, y in WRITTEN_PLOT.findall(text)}
    for holder in objects(value):
        if isinstance(holder.get("x"), int) and isinstance(holder.get("y"), int):
            plots.add((holder["x"], holder["y"]))
    return plots
