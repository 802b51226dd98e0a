"""What a player paid for a game, from its tool log."""

import argparse
from pathlib import Path

import msgspec

from civseat_generated.records import LogRow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--war", type=int, nargs=2, metavar=("FROM", "TO"), help="its turns")
    options = parser.parse_args()
    rows = msgspec.json.Decoder(LogRow).decode_lines(options.log.read_bytes())
    turns, calls = max(row.turn for row in rows), [row for row in rows if row.type != "game_over"]
    finishes = [row for row in calls if row.operation == "turn/finish"]
    replied = sum(len(row.result.encode()) for row in calls)
    sent = sum(len(msgspec.json.encode(row.params)) for row in calls)
    left_open = sum('"ended":true' not in row.result for row in finishes)
    print(f"{turns} turns, {len(calls) / turns:.2f} calls a turn")
    if options.war:
        war = range(options.war[0], options.war[1] + 1)
        print(f"{sum(row.turn in war for row in calls) / len(war):.2f} calls a turn at war")
    print(f"{replied // turns} reply bytes and {sent // turns} bytes sent a turn")
    print(f"{left_open} of {len(finishes)} finishes did not end the turn")


if __name__ == "__main__":
    main()
