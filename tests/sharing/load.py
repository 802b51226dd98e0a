"""Many clients on one seat, over HTTP: python tests/sharing/load.py [CLIENTS] [CALLS]

Every client races to make the same purchases under the same action_ids, among reads, mistakes and
finishes. It fails on a server error or a double action, and prints the server's memory.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import anyio
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
import stages
from civseat_commands.connection import connect
from harness import Session
from sharing.serving import http_server

READS = [{"what": what} for what in ("units", "cities", "empire", "civs", "map", "untis")]
EXPECTED = {"claim_held", "not_my_turn", "wrong_turn", "unknown_object", "action_id_used"}
CALLS_A_TURN = 400
RICHES = 10**7


class Race:
    def __init__(self, calls, process):
        self.calls, self.made, self.turn = calls, 0, 1
        self.process = psutil.Process(process.pid)
        self.codes, self.acted, self.ended = Counter(), Counter(), set()
        self.memory, self.seconds = [], []

    async def client(self, url, token, minor):
        dice = random.Random(token)
        async with connect(url, "load", token) as server:
            while self.made < self.calls:
                self.made += 1
                if self.made % (self.calls // 10) == 0:
                    self.memory.append(round(self.process.memory_info().rss / 2**20))
                start = time.perf_counter()
                await self.one_call(server, dice, minor)
                self.seconds.append(time.perf_counter() - start)

    async def one_call(self, server, dice, minor):
        roll = dice.random()
        if self.made > self.turn * CALLS_A_TURN and roll < 0.5:
            todo = (await server.call("turn", {})).get("todo", ())
            finish = {"action": "finish", "turn": self.turn, "skip_idle": True}
            finish["answers"] = [entry["answer"] for entry in todo if "answer" in entry]
            finish["orders"] = [e["call"] for e in todo if "call" in e and e["need"] != "orders"]
            if finish["answers"]:
                finish = {"action": "play", "answers": finish["answers"]}
            reply = await server.call("turn", finish)
            self.turn = max(self.turn, reply.get("turn", 0))
        elif roll < 0.25:
            gift = {"to": "city_state", "id": minor, "action": "gift_gold", "args": {"amount": 250}}
            gift["action_id"] = f"gift-{self.made // 25}"
            reply = await server.call("order", gift)
            self.acted[gift["action_id"]] += reply["ok"] is True and not reply.get("replayed")
        elif roll < 0.3:
            reply = await server.call("turn", {"action": "release"})
        else:
            reply = await server.call("inspect", dice.choice(READS))
        self.codes[reply.get("code", "done") if isinstance(reply, dict) else "done"] += 1


def rich_and_calm(game):
    stages.midgame(game)
    game.player(0).gold = RICHES
    return game.city_states()[0].id


def run(folder, clients, calls):
    session = Session(folder, "default", **stages.OPTIONS)
    minor = session.stage(rich_and_calm)
    session.close()
    tokens = [f"token-{number}" for number in range(clients)]
    with http_server(folder, ",".join(tokens)) as process:
        race = Race(calls, process)

        async def everyone():
            async with anyio.create_task_group() as group:
                for token in tokens:
                    group.start_soon(race.client, process.url, token, minor)

        anyio.run(everyone)
    assert process.errors == ""
    assert race.codes.keys() - EXPECTED == {"done"}, race.codes
    assert set(race.acted.values()) <= {0, 1}
    # The server's own account of what it did must agree with what the clients were told.
    session = Session(folder, "default")
    turns, gold = session.match.store.figures(0), session.status()["gold"]
    log = session.match.run(0).file("log_{run}.jsonl").read_bytes().splitlines()
    session.close()
    earned = sum(figures["gold_per_turn"] for figures in turns.values())
    assert round((RICHES + earned - gold) / 250) == race.acted.total() > 0
    assert list(turns) == list(range(1, len(turns) + 1))
    assert [json.loads(line)["seq"] for line in log] == list(range(len(log)))
    return race


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        began = time.perf_counter()
        result = run(Path(scratch), *map(int, sys.argv[1:] or (16, 20000)))
    print(f"{result.made} calls in {time.perf_counter() - began:.0f} s, to turn {result.turn}")
    print(f"{result.acted.total()} purchases, each once; replies: {dict(result.codes)}")
    print(f"median call {statistics.median(result.seconds) * 1000:.0f} ms")
    print(f"the server's memory after each tenth, MiB: {result.memory}")
