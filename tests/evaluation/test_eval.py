"""civseat eval and civseat results."""

import csv
import json
import multiprocessing
import re
import subprocess
import sys
import threading
from contextlib import asynccontextmanager, contextmanager

import anyio
import duckdb
import pytest

from civseat import __version__
from civseat.errors import SetupError
from civseat_commands.cli import main
from civseat_commands.evaluation import cluster, games, suites, workers
from civseat_commands.playing.table import Terms
from evaluation.stand_in import KEY, MODEL, TOKENS_IN, follow_todo


@pytest.fixture
def out(tmp_path):
    return tmp_path / "runs"


@pytest.fixture
def evaluate(out, capsys):
    def run(suite, *more):
        status = main(["eval", suite, "--out", str(out), "--jobs", "1", "--player", *more])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def in_process(monkeypatch):
    """Spares a test the seconds that a worker takes to import Inspect."""

    class Thread:
        jobs = 1

        async def play(self, *work):
            return await anyio.to_thread.run_sync(games.play, *work)

    @asynccontextmanager
    async def hired(jobs):
        yield Thread()

    monkeypatch.setattr(workers, "processes", hired)


def rows(out):
    return [json.loads(line) for line in (out / "games.jsonl").read_bytes().splitlines()]


def turns_recorded(out, row):
    (diary,) = (out / "records").glob(f"diary_*_{row['settings']['run']}.jsonl")
    return [r["turn"] for r in map(json.loads, diary.read_bytes().splitlines()) if r["is_agent"]]


def test_baselines_play_the_same_start_and_load_as_one_table(evaluate, suite, out, in_process):
    status, told = evaluate(suite(), "script", "idle")
    assert (status, "cannot tell" in told) == (0, True)
    scores = {row["seats"][0]["player"]: row["seats"][0]["score"] for row in rows(out)}
    assert min(scores["bot"], scores["script"]) > scores["idle"]
    table = list(csv.DictReader((out / "results.csv").read_text("utf-8").splitlines()))
    assert {row["player"]: int(row["score"]) for row in table} == scores
    links = re.findall(r'href="(reports/.*?)"', (out / "results.html").read_text("utf-8"))
    assert [(out / link).is_file() for link in links] == [True] * 3
    query = (
        "SELECT count(DISTINCT run), count(DISTINCT (civ, settings)), any_value(settings.map_size)"
    )
    files = f"'{out}/records/diary_*_????????.jsonl'"
    assert duckdb.sql(f"{query} FROM {files} WHERE is_agent").fetchall() == [(3, 1, "duel")]

    before = rows(out)
    assert (evaluate(suite(), "script", "idle")[0], rows(out)) == (0, before)
    status, told = evaluate(suite(turns=3), "script")
    assert (status, rows(out)) == (2, before)
    assert "turns is 2 there, and 3 here" in told


def test_money_is_asked_for_capped_and_counted_over_every_attempt(
    evaluate, suite, out, provider, in_process
):
    paid = suite(turns=5), MODEL, "--price", "1000,0"  # a dollar a call
    assert "$" in evaluate(*paid, "--dry-run")[1]
    assert "--max-cost USD, or --yes" in evaluate(*paid)[1]
    assert (out.exists(), provider.requests) == (False, [])

    for _ in range(2):
        assert (evaluate(*paid, "--max-cost", "2")[0], provider.answered) == (1, 2)
    assert [row["status"] for row in rows(out)] == ["unfinished", "finished"]

    provider.plan = [follow_todo, *[503] * 9]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("civseat_commands.playing.provider.PATIENCE", {"max_retries": 0})
        status, told = evaluate(*paid, "--yes")
    assert (status, rows(out)[0]["status"], "Failed games" in told) == (1, "failed", True)
    assert not any(KEY.encode() in p.read_bytes() for p in out.rglob("*") if p.is_file())

    provider.plan = []
    assert evaluate(*paid, "--max-cost", "50")[0] == 0
    assert rows(out)[0]["seats"][0]["cost"] == provider.answered
    assert turns_recorded(out, rows(out)[0]) == [1, 2, 3, 4, 5]


@contextmanager
def meanwhile(ready, act):
    """Acts once, as soon as `ready` gives something."""
    over, acted = threading.Event(), []

    def look():
        while not (acted or over.wait(0.01)):
            if found := ready():
                acted.append(act(found))

    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        over.set()
    assert acted


def test_a_killed_worker_loses_nothing(evaluate, suite, out):
    def begun():
        return games.Pairing(1, None, ("bot",)).ledger(out).turns_played >= 2

    with meanwhile(begun, lambda _: multiprocessing.active_children()[0].kill()):
        assert evaluate(suite(turns=8), "bot")[0] == 0
    assert turns_recorded(out, rows(out)[0]) == list(range(1, 9))


def test_versus_swaps_the_seats_and_rates_the_players(evaluate, suite, out, provider, in_process):
    status, told = evaluate(suite("seats: 2"), MODEL, "idle")
    assert status == 0
    seats = [[(seat["player"], seat["leads"]) for seat in row["seats"]] for row in rows(out)]
    assert seats == [[(MODEL, True), ("idle", False)], [("idle", False), (MODEL, True)]]
    assert re.search(rf"{MODEL} +\+\d+ .*\n idle +-\d+", told)


def test_a_cluster_goes_on_when_one_of_its_two_workers_is_killed(evaluate, suite, out):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(n_workers=0, **options) as local:
        address = local.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--nthreads", "1"]
        processes = {name: subprocess.Popen([*command, "--name", name]) for name in "ab"}

        def busy():
            return [each.name for each in [*local.scheduler.workers.values()] if each.processing]

        try:
            local.wait_for_workers(2, timeout=120)
            with meanwhile(busy, lambda names: processes[names[0]].kill()):
                assert evaluate(suite(), "bot", "--cluster", address)[0] == 0
        finally:
            for process in processes.values():
                process.kill()
                process.wait()
    assert turns_recorded(out, rows(out)[0]) == [1, 2]


def test_a_models_game_travels_whole_from_leg_to_leg(suite, provider):
    work = suites.load(suite(turns=6)), games.Pairing(1, None, (MODEL,)), Terms(seconds=0)
    first, bundle = cluster.play_leg(*work, {}, __version__)
    second, _ = cluster.play_leg(*work, bundle, __version__)
    assert (first.status, second.status, second.turns) == ("unfinished", "finished", 6)
    assert second.seats[0].usage.input_tokens == provider.answered * TOKENS_IN


def test_a_suite_is_an_inspect_task(suite, provider, tmp_path):
    import inspect_ai

    arguments = {"name": suite(), "data_dir": str(tmp_path)}
    (log,) = inspect_ai.eval(
        "civseat/suite", MODEL, task_args=arguments, log_dir=str(tmp_path / "logs"), display="none"
    )
    assert log.status == "success"
    (score,) = log.samples[0].scores.values()
    assert score.value["score"] > 10
    assert "bot's" in score.answer
    assert log.stats.model_usage[MODEL].output_tokens == provider.answered * 100
    assert "score_ratio" in log.results.scores[0].metrics


def test_the_shipped_suites_load():
    names = [suites.load(path.stem).name for path in sorted(suites.SHIPPED.glob("*.yaml"))]
    assert names == ["duel100", "full", "smoke", "tactics", "versus"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("seat: 2", "the nearest is 'seats'"),
        ("seats: 3", "1 or 2"),
        ("turns: 9", "duplicate key"),
        ("scenarios: [seige]", "siege"),
    ],
)
def test_a_fault_in_a_suite_is_told_with_its_line(suite, line, words):
    with pytest.raises(SetupError, match=rf"tiny.yaml:5: .*{words}"):
        suites.load(suite(line))
