"""The scripted player on the stand-in, with its faults injected at random.

    cd tests && uv run python -m civ5.rough_game --turns 100 --seed 1

It fails if a turn will not end, an order lands twice, a turn passes unseen, or a crash costs more
than one turn. With CIV5_ASSETS it plays on that game's data and screens.
"""

import argparse
import logging
import random
import tempfile
from collections import Counter
from unittest import mock

import anyio

import civseat
from civ5.game_files import installed
from civ5.standin import StandIn
from civseat_civ5 import orders
from civseat_commands.player import game as player

MOST_CALLS_A_TURN = 10


class RoughStandIn(StandIn):
    """Besides the troubles of standin/upsets.lua, it crashes, hangs up and drops orders."""

    def __init__(self, seed, files=None, mishap_every=150):
        super().__init__(files=files)
        self.random, self.mishap_every = random.Random(seed), mishap_every
        self.mishaps, self.looks_until_loaded = Counter(), 0
        self.lua.eval(b"S.roughen")(lambda most: self.random.randint(1, most))

    def _answer(self, client, tag, payload):
        with self.lock:
            if payload == b"LSQ:" and self.looks_until_loaded:
                self.looks_until_loaded -= 1
                if not self.looks_until_loaded:
                    self.run("S.load(S.quick_save, 1e9)")
            elif b"Civseat.serve" in payload and self.run("return S.world.loading"):
                self.run(f"S.world.loading = {self.random.choice([1, 1e9])}")
            elif b"Civseat.serve" in payload:
                # More often as an order goes in, when most is at stake.
                odds = self.mishap_every // (10 if b'"send"' in payload else 1)
                if self.random.randrange(odds) == 0:
                    self._mishap(payload)
            super()._answer(client, tag, payload)
            self.run("S.silent = false")

    def _mishap(self, payload):
        kind = self.random.choice(["crash", "hang-up", "hang-up", "dropped order"])
        if kind == "crash":
            if self.run("return S.world.turn - S.quick_save.turn") > 1:
                self.run("table.insert(S.violations, 'a crash cost more than one turn')")
            self._drop_client()
            self.run("S.blank_interface(S.world) S.wipe(true)")
            self.looks_until_loaded = self.random.randint(1, 4)
        elif kind == "hang-up":
            self.hang_up_after = payload
        elif b'"send"' in payload or b'"finish"' in payload:
            self.run("S.silent = true")
        else:
            return
        self.mishaps[kind] += 1

    @property
    def struck(self):
        troubles = self.lua.eval(b"S.struck").items()
        return self.mishaps + Counter({name.decode(): count for name, count in troubles})


class Watched:
    """The game as the player calls it, with a check on each reply."""

    def __init__(self, game):
        self.game, self.calls, self.tries = game, 0, Counter()

    async def call(self, tool, arguments):
        reply = await self.game.call(tool, arguments)
        self.calls += 1
        assert "internal_error" not in str(reply), reply
        if reply.get("ok") and arguments.get("action") == "finish":
            turn = arguments["turn"]
            self.tries[turn] += 1
            assert self.tries[turn] <= MOST_CALLS_A_TURN, f"stalled: {arguments} {reply}"
            assert reply["ended"] == (reply["turn"] > turn), reply
            assert reply["turn"] <= turn + 1 + arguments.get("quiet_turns", 0), reply
        return reply


def rough_game(folder, turns, standin):
    """Plays, and returns how many calls it took."""

    async def run():
        tuner = "{}:{}".format(*standin.address)
        async with civseat.open_game_async(game="civ5", tuner=tuner, data_dir=folder) as game:
            watched = Watched(game)
            every, standin.mishap_every = standin.mishap_every, 10**9
            first = (await game.call("turn", {"action": "status"}))["turn"]

            def started(_):
                standin.mishap_every = every

            assert (await player.play(watched, turns, started))["turn"] >= first + turns
            return watched.calls

    try:
        with (
            mock.patch.object(orders, "CONFIRM_SECONDS", 1.0),
            mock.patch.object(player, "PAUSES", [0.01] * 30),
        ):
            calls = anyio.run(run)
    finally:
        standin.close()
    assert standin.violations == "", standin.violations
    return calls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable()  # each mishap would be logged
    standin = RoughStandIn(options.seed, installed())
    with tempfile.TemporaryDirectory() as folder:
        calls = rough_game(folder, options.turns, standin)
    landed = standin.run("return S.landed")
    print(f"{options.turns} turns in {calls} calls; {landed} orders landed, none twice; survived:")
    for name, count in standin.struck.most_common():
        print(f"{count:5} {name}")


if __name__ == "__main__":
    main()
