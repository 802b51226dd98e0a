"""Two games get the same orders. One is read in full and restarted before each; the other never.

python tests/durability/twins.py --games 6 --calls 300

They must give the same replies and save the same bytes, and a loaded game must equal a live one.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from harness import Session, contract
from properties.survey import reads

ORDERS_A_TURN = 3


class Twins:
    def __init__(self, folder, stage=None, **options):
        # With no wait, each call moves one rival, so the restarts fall between rivals too.
        self.plain = Session(folder / "plain", wait=0, **options)
        self.plain.stage(stage or (lambda game: None))
        self.plain.restart()
        self.shaken = Session(shutil.copytree(folder / "plain", folder / "shaken"), wait=0)
        self.sent = Counter()

    def close(self):
        self.plain.close()
        self.shaken.close()

    def read_all(self):
        """Restart the one twin, and make every read of it. Returns the calls that they offer."""
        self.shaken.restart()
        assert_same_objects(self.shaken, self.plain)
        before, offers = self.shaken.state(), []
        for tool, call in list(reads(self.shaken)):
            offers += contract().offered(json.loads(self.shaken.send(tool, call).text))
        assert self.shaken.state() == before, "a read changed the game"
        return offers

    def call(self, tool, call):
        reply = self.plain.send(tool, call).text
        assert self.shaken.send(tool, call).text == reply, call
        assert self.shaken.state() == self.plain.state(), call
        self.sent[contract().operation(tool, call).key] += 1
        return json.loads(reply)

    def order(self, to, action, id=None, **args):
        self.read_all()
        return self.call("order", {"to": to, "id": id, "action": action, "args": args})

    def play(self, calls, seed):
        """Random offers, by preference of a seldom sent kind, and then the turn's suggestions."""
        dice, given = random.Random(seed), Counter()
        for _ in range(calls):
            offers, briefing = self.read_all(), self.shaken.status()
            if "game_over" in briefing:
                return
            given[turn := briefing["turn"]] += briefing["my_turn"]
            if offers and given[turn] <= ORDERS_A_TURN:
                kinds = [contract().operation(*offer).key for offer in offers]
                alike = Counter(kinds)
                weights = [1 / alike[kind] / (1 + self.sent[kind]) for kind in kinds]
                self.call(*dice.choices(offers, weights)[0])
            else:
                self.call("turn", suggested(briefing))

    def compare_reads(self):
        """No answer depends on what was asked before it, or on a restart."""
        self.shaken.restart()
        calls = list(reads(self.shaken))
        self.shaken.restart()
        backwards = [self.shaken.send(*call).text for call in reversed(calls)]
        for call, expected in zip(calls, reversed(backwards), strict=True):
            assert self.plain.send(*call).text == expected, call


def suggested(briefing):
    todo = briefing.get("todo", ())
    batch = {
        "answers": [entry["answer"] for entry in todo if "answer" in entry],
        "orders": [entry["call"] for entry in todo if "call" in entry],
    }
    if briefing["my_turn"]:
        return {"action": "finish", "turn": briefing["turn"], "skip_idle": True, **batch}
    return {"action": "play", **batch}


def assert_same_objects(loaded, live):
    """Equal bytes are not enough: JSON hides a tuple, a number as a key, and what is not saved."""
    one, other = loaded.match.game.engine, live.match.game.engine
    for name, value in vars(other.game.s).items():
        assert getattr(one.game.s, name) == value, name
    for name in ("_occ", "_vis", "_last_hap"):
        assert getattr(one.game, name) == getattr(other.game, name), name
    assert one.notes == other.notes
    for pid, bot in other.bots.items():
        assert vars(one.bots[pid]) | {"rng": None} == vars(bot) | {"rng": None}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--calls", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for seed in range(args.seed, args.seed + args.games):
        era = ("Ancient", "Medieval", "Industrial")[seed % 3]
        options = {"seed": seed, "era": era, "civs": 3 + seed % 2, "speed": "Quick"}
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Twins(Path(folder), map_size="duel", map_type="pangaea", **options)) as twins,
        ):
            twins.play(args.calls, seed)
            twins.compare_reads()
            done = f"{twins.sent.total()} calls of {len(twins.sent)} kinds"
            print(f"{options}: the same after {done}, at turn {twins.plain.game.turn}", flush=True)


if __name__ == "__main__":
    main()
