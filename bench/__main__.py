"""Measure civseat beside citar's own MCP server, and print the targets as Markdown."""

import argparse
import io
import sys
import time
from pathlib import Path

from bench.scenarios import DEFAULT_EARLY, SCENARIOS
from bench.sections import Bench
from bench.sizes import TOKENIZER, Sizes

HERE = Path(__file__).parent
PARTS = ("surface", "launch", *SCENARIOS)
QUICK_PARTS = ("surface", "launch", DEFAULT_EARLY.name)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, help="default: all")
    parser.add_argument("--quick", action="store_true", help="one early game, fewer samples")
    parser.add_argument("--turns", type=int, metavar="N", help="default: 10, or 5 with --quick")
    parser.add_argument("--tokenizer", default=TOKENIZER, help="default: %(default)s")
    cache = HERE.parent / ".bench_cache"
    parser.add_argument("--cache", type=Path, default=cache, help="where the late saves are kept")
    options = parser.parse_args()
    if options.turns is not None and options.turns < 1:
        parser.error("--turns must be 1 or more")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)

    began = time.monotonic()
    turns, rounds, launches = (5, 4, 1) if options.quick else (10, 12, 5)
    bench = Bench(options.cache, Sizes(options.tokenizer), options.turns or turns, rounds, launches)
    print(f"# civseat beside citar's MCP server\n\nTokens are those of {options.tokenizer}.\n")
    whole = {"surface": bench.surface, "launch": bench.launch}
    for part in options.only or (QUICK_PARTS if options.quick else PARTS):
        print(whole[part]() if part in whole else bench.game(SCENARIOS[part]))
    print((HERE / "method.md").read_text(encoding="utf-8"))
    print(f"The run took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
