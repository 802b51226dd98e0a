"""One game, played by sending offered calls at random, with checks on every reply."""

import random
from collections import Counter

from citar.engine import movement

from civseat.core.surface import Call
from civseat_commands.contract.checks import objects, refused, require
from harness import contract
from playouts.offers import kind, offered
from properties.fog_text import FogWatch

READS_A_TURN = 6
RESTART_CHANCE = 0.004  # before each call
ROUNDS_A_TURN = 40  # of waiting or settling the todo; a turn that takes more is stuck
PLAYER_IDS = {"civ": False, "city_state": True}  # whether the ids are those of minors


class Playout:
    def __init__(self, session, seats, seed):
        self.session, self.dice = session, random.Random(seed)
        self.watches = [FogWatch(seat) for seat in range(seats)]
        self.sent, self.calls, self.restarts = Counter(), 0, 0
        self.played = set()
        operations = contract().surface.operations.values()
        self.reads = [
            read for read in operations if read.category == "query" and "citar" not in read.gaps
        ]

    def play(self, last_turn=None):
        """Each seat's last briefing, once the game is over for all, or the last turn is."""
        rounds, ended = Counter(), {}
        while len(ended) < len(self.watches):
            for seat in sorted(set(range(len(self.watches))) - set(ended)):
                briefing = self.call(seat, "turn", {"action": "wait"})
                turn = briefing["turn"]
                if "game_over" in briefing or (last_turn and turn > last_turn):
                    ended[seat] = briefing
                    continue
                rounds[turn, seat] += 1
                require(rounds[turn, seat] < ROUNDS_A_TURN, "stuck-turn", str(briefing))
                if briefing["my_turn"] or "todo" in briefing:
                    self.take_part(seat, briefing)
        return [ended[seat] for seat in sorted(ended)]

    def take_part(self, seat, briefing):
        """Play at random, then settle the todo. A second go in the same turn only settles it."""
        if (occasion := (seat, briefing["turn"], briefing["my_turn"])) not in self.played:
            self.played.add(occasion)
            self.send_one(seat, offered({}, briefing))
            for _ in range(READS_A_TURN if briefing["my_turn"] else 1):
                self.send_one(seat, self.read(seat))
            briefing = self.call(seat, "turn", {"action": "status"})
            while (grave := self.graver(offered({}, briefing))) and self.dice.random() < 0.8:
                self.send_one(seat, grave)
                briefing = self.call(seat, "turn", {"action": "status"})
        if "game_over" not in briefing:
            self.settle_todo(seat, briefing)

    def graver(self, offers):
        """The attacks and the answers, which the todo's own calls always pass over."""
        return [offer for offer in offers if offer[0] == "answer" or "attack" in kind(*offer)]

    def settle_todo(self, seat, briefing):
        todo = briefing.get("todo", ())
        batch = {
            "answers": [entry["answer"] for entry in todo if "answer" in entry],
            "orders": [entry["call"] for entry in todo if "call" in entry],
        }
        if briefing["my_turn"]:
            call = {"action": "finish", "turn": briefing["turn"], "skip_idle": True, **batch}
        else:
            call = {"action": "play", **batch}
        self.call(seat, "turn", call)

    def read(self, seat):
        """The offers of one random read. Those of a unit or a rival come up most."""
        weights = [6 if "id" in read.passed else 1 for read in self.reads]
        (read,) = self.dice.choices(self.reads, weights)
        values = dict(read.example or {}) | {"detail": self.dice.choice(["summary", "full"])}
        values.pop("mission", None)
        if "id" in read.arguments.get("required", ()):
            if not (ids := self.ids(seat, read)):
                return []
            values["id"] = self.dice.choice(ids)
        if "mission" in read.passed and self.dice.random() < 0.3:
            values["mission"] = self.dice.choice(["paradrop", "air_sweep", "rebase"])
        call = Call(read, values).wire()
        return offered(call, self.call(seat, read.tool, call))

    def ids(self, seat, read):
        what = read.selected["what"]
        listing = {"unit": "units", "city": "cities", "options": "spies"}.get(what, "civs")
        rows = objects(self.call(seat, "inspect", {"what": listing}))
        wanted = PLAYER_IDS.get(what, False)
        return [row["id"] for row in rows if "id" in row and row.get("minor", False) == wanted]

    def send_one(self, seat, offers):
        """Send one offer, by preference of a kind that has seldom been sent."""
        if not offers:
            return
        kinds = [kind(*offer) for offer in offers]
        alike = Counter(kinds)
        weights = [1 / alike[name] / (1 + self.sent[name]) for name in kinds]
        ((tool, call),) = self.dice.choices(offers, weights)
        self.sent[kind(tool, call)] += 1
        reply = self.call(seat, tool, call)
        if self.dice.random() < 0.7:  # such as a counter-offer
            self.send_one(seat, offered(call, reply))

    def call(self, seat, tool, call):
        """The reply, which is well formed, refuses nothing and gives nothing away."""
        if self.dice.random() < RESTART_CHANCE:
            self.session.restart()
            self.restarts += 1
        self.calls += 1
        reply = self.session.beside(seat).call(tool, call)
        game = self.session.game
        refusal = next(filter(refused, objects(reply)), None)
        require(not refusal, "refused-offer", f"{refusal} for {call}")
        leaks = self.watches[seat].leaks(game, tool, call, reply)
        require(not leaks, "fog", f"{leaks} in the reply to {call}: {reply}")
        if contract().operation(tool, call).category != "query":
            check_units(game)
        return reply


def check_units(game):
    for unit in game.s.units.values():
        require(unit.hp > 0, "living-dead", str(unit))
        rule = game.udef(unit)
        if not movement.is_air(rule):
            alike = [
                other
                for other in game.units_at(unit.idx)
                if not movement.is_air(game.udef(other))
                if game.udef(other)["_military"] == rule["_military"]
            ]
            require(len(alike) == 1, "stacked", str(alike))
