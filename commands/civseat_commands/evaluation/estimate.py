"""What the rest of a run is likely to take. It is a rough guide, for duels at Quick speed."""

from collections import Counter
from collections.abc import Sequence

from civseat_commands.evaluation import statistics
from civseat_commands.evaluation.folder import Folder
from civseat_commands.evaluation.games import Pairing
from civseat_commands.playing.players import Player
from civseat_commands.playing.usage import Usage

# A model that plays as sparingly as the script. Others take up to WORDIEST times as much.
CALLS_A_TURN, OUTPUT_A_CALL, WORDIEST = 0.35, 400, 8
SECONDS_A_CALL = 10  # assumed
SPREADS = 0.24, 0.37  # of the log of the ratio of scores, between like players and unlike ones


def _input_tokens(turns: int) -> float:
    return 1300 * turns + 9 * turns**2


def _engine_seconds(turns: int) -> float:
    return 0.5 + 0.06 * turns + 8 * (turns / 100) ** 3


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def describe(folder: Folder, todo: Sequence[Pairing], seeds: int, jobs: int) -> list[str]:
    suite, prices = folder.manifest.suite, folder.manifest.prices
    tokens: Counter[str] = Counter()
    calls: Counter[str] = Counter()
    seconds = 0.0
    for pairing in todo:
        done = min(pairing.ledger(folder.path).turns_played, suite.turns)
        seconds += _engine_seconds(suite.turns) - _engine_seconds(done)
        for player in pairing.players:
            if Player.named(player).is_model:
                tokens[player] += round(_input_tokens(suite.turns) - _input_tokens(done))
                calls[player] += round(CALLS_A_TURN * (suite.turns - done))
    lines = [f"{suite.name}: {len(todo)} games of {suite.turns} turns to play, {jobs} at a time."]
    for player, count in tokens.items():
        used = Usage(input_tokens=count, output_tokens=calls[player] * OUTPUT_A_CALL)
        money = f"price unknown (give --price {Player.named(player).name}=INPUT,OUTPUT)"
        if price := prices.get(player):
            money = f"${price.of(used):,.2f} to ${price.of(used) * WORDIEST:,.2f} before caching"
        lines.append(
            f"{player}: {count:,} to {count * WORDIEST:,} tokens in, {used.output_tokens:,} to"
            f" {used.output_tokens * WORDIEST:,} out; {money}."
        )
    at_once, thinking = max(1, min(jobs, len(todo))), calls.total() * SECONDS_A_CALL
    time = f"Time, if these are duels: about {_duration((seconds + thinking) / at_once)}"
    if thinking:
        most = _duration((seconds + thinking * WORDIEST) / at_once)
        time += f" to {most}, at {SECONDS_A_CALL} s a model call"
    lines.append(f"{time}.")
    if seeds < statistics.FEWEST_SEEDS:
        lines.append(
            f"It takes {statistics.FEWEST_SEEDS} seeds to detect any gap; this has {seeds}."
        )
    else:
        low, high = (statistics.smallest_gap(seeds, spread) for spread in SPREADS)
        lines.append(f"Smallest gap in score that {seeds} seeds detect: {low:.0%} to {high:.0%}.")
    return lines
