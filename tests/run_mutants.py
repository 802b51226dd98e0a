"""How many mutants of the embedded game's bridge the generated tests kill.

uv run python tests/run_mutants.py [--mutants 300] [--seed 1] [--seconds 4]
"""

import argparse
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import civseat_citar
from civseat_commands.contract.machine import DRAW_ONLY
from civseat_generated import properties
from mutation.measuring import measure
from scenario_games import Rehearsal, saved


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--mutants", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=4, help="of tests for each mutant")
    options = parser.parse_args()
    root = Path(civseat_citar.__file__).parent
    # The scenarios are the tests' input, and no part of what a call does.
    paths = [path for path in sorted(root.rglob("*.py")) if "scenarios" not in path.parent.name]
    for path in paths:
        words = path.relative_to(root.parent).with_suffix("").parts
        import_module(".".join(words).removesuffix(".__init__"))
    rehearsal = Rehearsal("citar")
    for scenario in rehearsal.scenarios:
        saved(scenario)
    # Hypothesis reads every loaded module at its first draw, which each fork would repeat.
    settings(DRAW_ONLY, max_examples=20)(given(st.text())(lambda text: None))()

    def run(test):
        rehearsal.next_test()
        with suppress(pytest.skip.Exception):
            test(rehearsal)

    found = vars(properties).items()
    tests = {name: partial(run, test) for name, test in found if name.startswith("test_")}
    measure(root, paths, tests, options.mutants, options.seed, options.seconds)


if __name__ == "__main__":
    main()
