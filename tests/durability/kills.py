"""Kill a real server at random moments, and compare its game with one that was left alone.

python tests/durability/kills.py --kills 200
"""

import argparse
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from civseat.core.surface import Surface
from civseat.seat.saved_table import SavedTable
from civseat.store.folder import GameFiles
from civseat_citar.game import Citar

GAME = ["--seed=11", "--map-size=duel", "--map-type=pangaea", "--civs=3", "--speed=Quick"]
FIELDS = ("tactical", "strategic", "tooling", "planning", "hypothesis")
STATUS = "turn", {"action": "status"}


class Server:
    """`civseat serve`, spoken to in raw JSON lines."""

    def __init__(self, folder):
        command = [sys.executable, "-m", "civseat", "serve", f"--data-dir={folder}", *GAME]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids = count(1)
        client = {"name": "kills", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        self.write("initialize", hello, id=0)
        assert "result" in self.read()
        self.write("notifications/initialized", {})

    def write(self, method, params, **id):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **id}
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def read(self):
        return json.loads(self.process.stdout.readline())

    def send(self, tool, arguments, **more):
        id = next(self._ids)
        self.write("tools/call", {"name": tool, "arguments": arguments, **more}, id=id)
        return id

    def call(self, tool, arguments):
        id = self.send(tool, arguments)
        while (message := self.read()).get("id") != id:
            pass
        return json.loads(message["result"]["content"][0]["text"])

    def kill(self):
        """True if a reply had been written."""
        self.process.kill()
        return self.process.communicate()[0].endswith(b"\n")

    def close(self):
        if self.process.returncode is None:
            self.process.communicate()


class Played(NamedTuple):
    kind: str
    call: tuple[str, dict]
    reply: dict
    seconds: float
    steps_before: int
    steps_after: int


def rows(folder, sql):
    path = GameFiles(folder, "default").database
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql).fetchall()


def steps(folder):
    return [kind for (kind,) in rows(folder, "SELECT kind FROM steps ORDER BY id")]


def next_call(briefing, number):
    """Take the briefing's suggestions, in each way of sending them by turns."""
    todo = briefing.get("todo", ())
    answers = [entry["answer"] for entry in todo if "answer" in entry]
    orders = [entry["call"] for entry in todo if "call" in entry]
    batch = {"answers": answers, "orders": orders}
    if not briefing["my_turn"]:
        return "answers", "turn", {"action": "play", "answers": answers}
    diary = dict.fromkeys(FIELDS, f"call {number}")
    finish = {"action": "finish", "turn": briefing["turn"], "diary": diary}
    if orders and number % 4 == 0:
        return "order", "order", orders[0]
    if orders and number % 4 == 1:
        return "batch", "turn", {"action": "play", **batch}
    if orders and number % 4 == 2:
        return "blocked finish", "turn", finish | {"orders": orders[:-1]}
    if number % 3 == 0:
        return "quiet finish", "turn", finish | batch | {"skip_idle": True, "quiet_turns": 3}
    return "finish", "turn", finish | batch | {"skip_idle": True}


def play_undisturbed(folder, turns):
    script = []
    with closing(Server(folder)) as server:
        while (briefing := server.call(*STATUS))["turn"] <= turns and "game_over" not in briefing:
            assert len(script) < 20 * turns, briefing
            kind, tool, arguments = next_call(briefing, len(script))
            call = tool, arguments | {"action_id": f"call-{len(script)}"}
            before, began = len(steps(folder)), time.perf_counter()
            reply = server.call(*call)
            seconds = time.perf_counter() - began
            assert reply["ok"], (call, reply)
            script.append(Played(kind, call, reply, seconds, before, len(steps(folder))))
    return script


def moment(played, stored, answered):
    """Where a kill fell, by the steps that reached the store."""
    assert played.steps_before <= len(stored) <= played.steps_after, played
    if answered:
        assert len(stored) == played.steps_after, f"an answered call was lost: {played}"
        return "answered"
    new = stored[played.steps_before :]
    if not new:
        return "nothing stored"
    if len(stored) == played.steps_after:
        return "stored, not answered"
    if new.count("end_turn") > 1:
        return "in a quiet turn"
    return "mid-round" if new[-1] in ("end_turn", "advance") else "mid-batch"


def unmarked(reply):
    if isinstance(reply, dict):
        return {key: unmarked(value) for key, value in reply.items() if key != "replayed"}
    return list(map(unmarked, reply)) if isinstance(reply, list) else reply


def play_with_kills(folder, script, kills, seed):
    chance, moments = random.Random(seed), Counter()
    doomed = Counter(chance.choices(range(len(script)), k=kills))
    server = Server(folder)
    try:
        server.call(*STATUS)
        for number, played in enumerate(script):
            for _ in range(doomed[number]):
                server.send(*played.call)
                time.sleep(chance.uniform(0, 1.1) * played.seconds)
                answered = server.kill()
                moments[played.kind, moment(played, steps(folder), answered)] += 1
                server = Server(folder)
                if chance.random() < 0.9:  # or else a second kill falls in the resumption
                    server.call(*STATUS)
            reply = server.call(*played.call)
            assert unmarked(reply) == played.reply, (played, reply)
    finally:
        server.close()
    return moments


def outcome(folder):
    """The whole game as it resumes, every snapshot and step, and the diary."""
    surface = Surface.load("civseat_generated")
    with closing(SavedTable(surface, "citar", Citar({}), GameFiles(folder, "default"))) as table:
        found = {"game": table._step(table.game.snapshot)}
    for name in ("snapshots", "steps", "diary", "news", "figures"):
        found[name] = rows(folder, f"SELECT * FROM {name}")
    (diary,) = (folder / "records").glob(f"diary_*_{'[0-9a-f]' * 8}.jsonl")
    lines = diary.read_text(encoding="utf-8").splitlines()
    found["diary rows"] = [json.loads(line) | {"timestamp": None} for line in lines]
    return found


def run(folder, kills, turns, seed):
    """The moments that were hit. Fails if the two games differ."""
    script = play_undisturbed(folder / "undisturbed", turns)
    moments = play_with_kills(folder / "killed", script, kills, seed)
    expected, found = outcome(folder / "undisturbed"), outcome(folder / "killed")
    assert all(expected[name] for name in ("steps", "diary", "diary rows"))
    different = [name for name in expected if found[name] != expected[name]]
    assert not different, different
    return script, moments


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--turns", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script, moments = run(Path(folder), options.kills, options.turns, options.seed)
    for (kind, when), hits in sorted(moments.items()):
        print(f"{hits:4}  {kind}: {when}")
    print(f"{moments.total()} kills in {len(script)} calls: the same game, replies and diary")


if __name__ == "__main__":
    main()
