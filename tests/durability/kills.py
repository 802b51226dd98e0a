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
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from civseat.store.folder import GameFiles

GAME = ["--seed=11", "--map-size=duel", "--map-type=pangaea", "--civs=3", "--speed=Quick"]
FIELDS = ("tactical", "strategic", "tooling", "planning", "hypothesis")
STATUS = "turn", {"action": "status"}


class Server:
    """`civseat serve`, spoken to in raw JSON lines."""

    def __init__(self, folder, *wrapper):
        command = [sys.executable, "-m", "civseat", "serve", f"--data-dir={folder}", *GAME]
        self.process = subprocess.Popen(
            [*wrapper, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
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


class Stored(NamedTuple):
    """How far the game in the file has got."""

    revision: int
    turn: int
    turns_ended: int


class Played(NamedTuple):
    kind: str
    call: tuple[str, dict]
    reply: dict
    seconds: float
    before: Stored
    after: Stored


def rows(folder, sql):
    path = GameFiles(folder, "default").database
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql).fetchall()


def stored(folder):
    return Stored(
        *rows(folder, "SELECT revision, turn, (SELECT count(*) FROM figures) FROM state")[0]
    )


def next_call(briefing, number, ways):
    """Take the briefing's suggestions, in each way of sending them by turns."""
    todo = briefing.get("todo", ())
    answers = [entry["answer"] for entry in todo if "answer" in entry]
    orders = [entry["call"] for entry in todo if "call" in entry]
    batch = {"answers": answers, "orders": orders}
    if not briefing["my_turn"]:
        return "answers", "turn", {"action": "play", "answers": answers}
    diary = dict.fromkeys(FIELDS, f"call {number}")
    finish = {"action": "finish", "turn": briefing["turn"], "diary": diary}
    way = next(ways) if orders else None
    if way == "order":
        return way, "order", orders[0]
    if way == "batch":
        return way, "turn", {"action": "play", **batch}
    if way == "blocked finish":
        return way, "turn", finish | {"orders": orders[:-1]}
    if number % 3 == 0:
        return "quiet finish", "turn", finish | batch | {"skip_idle": True, "quiet_turns": 3}
    return "finish", "turn", finish | batch | {"skip_idle": True}


def play_undisturbed(folder, turns):
    script, ways = [], cycle(("order", "blocked finish", "batch", "finish"))
    with closing(Server(folder)) as server:
        while (briefing := server.call(*STATUS))["turn"] <= turns and "game_over" not in briefing:
            assert len(script) < 20 * turns, briefing
            kind, tool, arguments = next_call(briefing, len(script), ways)
            call = tool, arguments | {"action_id": f"call-{len(script)}"}
            before, began = stored(folder), time.perf_counter()
            reply = server.call(*call)
            seconds = time.perf_counter() - began
            assert reply["ok"], (call, reply)
            script.append(Played(kind, call, reply, seconds, before, stored(folder)))
    return script


def moment(played, found, answered):
    """Where a kill fell, by what reached the store."""
    assert played.before <= found <= played.after, played
    if answered:
        assert found == played.after, f"an answered call was lost: {played}"
        return "answered"
    if found == played.before:
        return "nothing stored"
    if found == played.after:
        return "stored, not answered"
    ended = found.turns_ended - played.before.turns_ended
    if ended > 1:
        return "in a quiet turn"
    return "mid-round" if ended or played.kind == "answers" else "mid-batch"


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
                moments[played.kind, moment(played, stored(folder), answered)] += 1
                server = Server(folder)
                if chance.random() < 0.9:  # or else a second kill falls in the resumption
                    server.call(*STATUS)
            reply = server.call(*played.call)
            assert unmarked(reply) == played.reply, (played, reply)
    finally:
        server.close()
    return moments


def outcome(folder):
    """The whole game, every snapshot, and the diary."""
    found = {}
    for name in ("state", "snapshots", "diary", "news", "figures"):
        found[name] = rows(folder, f"SELECT * FROM {name}")
    (diary,) = (folder / "records").glob(f"diary_*_{'[0-9a-f]' * 8}.jsonl")
    lines = diary.read_text(encoding="utf-8").splitlines()
    found["diary rows"] = [json.loads(line) | {"timestamp": None, "run": None} for line in lines]
    return found


def run(folder, kills, turns, seed):
    """The moments that were hit. Fails if the two games differ."""
    script = play_undisturbed(folder / "undisturbed", turns)
    moments = play_with_kills(folder / "killed", script, kills, seed)
    expected, found = outcome(folder / "undisturbed"), outcome(folder / "killed")
    assert all(expected[name] for name in ("state", "diary", "diary rows"))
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
