"""Play varied games to their natural end by sending offered calls at random.

python tests/playouts/random_player.py --games 10 --seed 1

Game n of a run has the seed S + n, so --games 1 --seed S+n plays it again. A game fails on an
internal error, a refused offer, a stuck turn, a leak through the fog or a broken rule of units.
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from citar.engine.rules import get_rules

from harness import Session
from playouts.arsenal import arm
from playouts.playout import Playout


def game_options(seed):
    rules, dice = get_rules(), random.Random(seed)
    size = dice.choice(["duel"] * 7 + ["small"])
    civs = dice.choice([2, 2, 2, 3, 3, 4])
    return {
        "seed": seed,
        "map_size": size,
        "map_type": dice.choice(list(rules.const["map_types"])),
        # Consecutive seeds go through every era and every difficulty.
        "era": rules.era_list[seed % len(rules.era_list)],
        "difficulty": list(rules.difficulties)[seed * 3 % len(rules.difficulties)],
        "speed": "Quick",
        "civs": civs,
        "seats": min(civs, dice.choice([1, 1, 1, 2, 2, 3])),
    }


def start(folder, seed):
    """The game of a seed. Those of odd seeds start armed and at war."""
    options = game_options(seed)
    session = Session(folder, wait=0, **options)  # each wait moves one rival, whatever the clock
    if seed % 2:
        session.stage(arm)
    return Playout(session, options["seats"], seed)


def ending(briefing):
    over = briefing.get("game_over")
    return f"{'won' if over['won'] else 'lost'} ({over['how']})" if over else "unfinished"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, help="stop each game after this turn")
    args = parser.parse_args()
    sent, failures = Counter(), 0
    for seed in range(args.seed, args.seed + args.games):
        folder, began = Path(tempfile.mkdtemp(prefix="playout-")), time.process_time()
        playout, failed = start(folder, seed), False
        try:
            outcome = ", ".join(map(ending, playout.play(args.turns)))
        except Exception:
            outcome, failed = f"FAILED, and kept in {folder}", True
            traceback.print_exc(limit=-3)
        print(
            f"{' '.join(f'{name}={value}' for name, value in game_options(seed).items())}:",
            f"turn {playout.session.game.turn}, {outcome}; {playout.calls} calls,",
            f"{playout.restarts} restarts, {time.process_time() - began:.0f} s of CPU",
            flush=True,
        )
        playout.session.close()
        if not failed:
            shutil.rmtree(folder)
        sent, failures = sent + playout.sent, failures + failed
    print(f"{failures} of {args.games} games failed. Offers sent singly, of {len(sent)} kinds:")
    print(", ".join(f"{name} {count}" for name, count in sorted(sent.items())))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
