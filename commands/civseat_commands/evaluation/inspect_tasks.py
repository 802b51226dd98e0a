"""The suites as tasks of Inspect AI, which finds them by the entry point inspect_ai."""

from collections.abc import Callable
from math import exp, log
from pathlib import Path
from secrets import token_hex
from statistics import fmean
from zlib import crc32

import msgspec
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver

# Inspect imports this module whenever it starts, so the rest of civseat is imported on first use.


@solver
def play_game(suite: str, rival: str, data_dir: str | None) -> Solver:
    from civseat.archive import data_folder
    from civseat_commands.evaluation import games, suites
    from civseat_commands.playing.players import BOT, Player
    from civseat_commands.playing.table import Table, Terms

    loaded = suites.load(suite)
    # A sample that is tried again resumes its game. Only `data_dir` lets a later eval do so too.
    base = Path(data_dir) if data_dir else data_folder(None) / "inspect" / token_hex(4)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        seed, scenario, seat = (state.metadata[key] for key in ("seed", "scenario", "seat"))
        model, names = get_model(), [rival] * loaded.seats
        names[seat] = str(model)
        # Samples run at once, and no two may share a game.
        folder = (
            base.absolute() / f"{loaded.name}-{crc32(names[seat].encode()):x}-{state.epoch}-{seat}"
        )

        async def play(pairing: games.Pairing, key: str) -> None:
            async with games.open_pairing(loaded, pairing, folder) as game:
                players = [Player.named(name) for name in pairing.players]
                table = Table(game, players, Terms(), models={str(model): model})
                try:
                    await table.play(loaded.turns, from_start=True)
                finally:  # a limit raises, and the game is then scored as it stands
                    state.store.set(key, msgspec.to_builtins(await games.scored(game, pairing)))

        if loaded.seats == 1:
            await play(games.Pairing(seed, scenario, (BOT,)), "bot")
        await play(games.Pairing(seed, scenario, tuple(names)), "game")
        return state

    return solve


@metric
def score_ratio() -> Metric:
    def geometric_mean(scores: list[SampleScore]) -> float:
        return exp(fmean(each.score.as_float() for each in scores))

    return geometric_mean


@scorer(metrics={"log_ratio": [score_ratio(), mean(), stderr(cluster="seed")], "[!l]*": [mean()]})
def game_score() -> Scorer:
    """Against the bot's score on the same seed, or with two seats against the rival's."""

    async def score(state: TaskState, target: Target) -> Score:
        game, place = state.store.get("game"), state.metadata["seat"]
        mine = game["seats"][place]
        other = state.store.get("bot", game)["seats"][place - 1]
        value = {"log_ratio": log(max(mine["score"], 1) / max(other["score"], 1))}
        value |= {key: float(mine[key]) for key in ("score", "won", "alive")}
        value |= {key: mine["usage"].get(key, 0) for key in ("refusals", "forced_turns")}
        told = f"{mine['score']} against {other['player']}'s {other['score']}"
        return Score(value=value, answer=told, metadata={"game": game})

    return score


def suite(
    name: str, seeds: int | None = None, rival: str = "bot", data_dir: str | None = None
) -> Task:
    """Any suite, by its name or file. `rival` takes the other seat, if there are two."""
    from civseat_commands.evaluation import games, suites
    from civseat_commands.playing.players import Player

    loaded = suites.load(name)
    pairings = games.pairings(loaded, ["model", "rival"][: loaded.seats], seeds or loaded.seeds)
    samples = [
        Sample(
            id=each.name,
            input=f"{loaded.doc} Seed {each.seed}.",
            metadata={
                "seed": each.seed,
                "scenario": each.scenario,
                "seat": each.players.index("model"),
            },
        )
        for each in pairings
    ]
    play = play_game(name, str(Player.named(rival)), data_dir)
    return Task(samples, solver=play, scorer=game_score(), version=loaded.version)


def _shipped(name: str) -> Callable[..., Task]:
    def shipped(seeds: int | None = None, rival: str = "bot", data_dir: str | None = None) -> Task:
        return suite(name, seeds, rival, data_dir)

    return shipped


def _register() -> None:
    names = [file.stem for file in (Path(__file__).parent / "suites").glob("*.yaml")]
    for name, make in ({name: _shipped(name) for name in names} | {"suite": suite}).items():
        make.__module__ = "civseat"  # Inspect names a task after its module's package
        task(name=name)(make)


_register()
