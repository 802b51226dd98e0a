"""A server in this process, called without a transport, and the checks on each of its replies."""

import asyncio
from contextlib import contextmanager
from copy import copy
from functools import cache, partial

from civseat import Caller, open_game_async
from civseat_commands.contract.checks import Contract

DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "noted")


@cache
def contract():
    return Contract("civseat_generated")


class Session:
    seat, client = 0, ""

    def __init__(self, folder, name="test", diary_required=False, **options):
        diary = "required" if diary_required else "optional"
        self._open = partial(open_game_async, name=name, data_dir=folder, diary=diary, **options)
        self._loop = asyncio.Runner()
        self.opened = self._open()
        self.files, self.kind = self.opened.match.files, self.opened.kind

    def send(self, tool, arguments):
        client = self.opened.seats[self.seat]
        return self._loop.run(client.send(tool, arguments, Caller(identity=self.client)))

    def beside(self, seat=0, client=""):
        """The same server, as another seat or another client sees it."""
        other = copy(self)
        other.seat, other.client = seat, client
        return other

    def call(self, tool, arguments):
        """The reply, which must fit its declared shape and size."""
        return contract().check(tool, arguments, *self.send(tool, arguments))

    def inspect(self, what, view=None, **more):
        return self.call("inspect", {"what": what} | ({"view": view} if view else {}) | more)

    def order(self, to, action, id=None, **args):
        subject = {} if id is None else {"id": id}
        return self.call("order", {"to": to, **subject, "action": action, "args": args})

    def refused(self, *order, **args):
        """An order's refusal, which must have left the game as it was."""
        before = self.state()
        reply = self.order(*order, **args)
        assert reply["ok"] is False, reply
        assert self.state() == before
        return reply

    def questions(self):
        return self.call("question", {})["questions"]

    def status(self, **more):
        return self.call("turn", {"action": "status", **more})

    def finish(self, turn, **more):
        return self.call("turn", {"action": "finish", "turn": turn, **more})

    def settle_todo(self, briefing, action="play", **more):
        """Send all of a briefing's suggestions in one batch."""
        todo = briefing.get("todo", ())
        answers = [entry["answer"] for entry in todo if "answer" in entry]
        orders = [entry["call"] for entry in todo if "call" in entry]
        return self.call("turn", {"action": action, "answers": answers, "orders": orders, **more})

    def next_turn(self):
        """Take every suggestion until my next turn begins. Returns its briefing."""
        briefing = self.status()
        turn = briefing["turn"]
        for _ in range(20):
            if "game_over" in briefing or (briefing["my_turn"] and briefing["turn"] > turn):
                return briefing
            finish = {"action": "finish", "turn": turn, "skip_idle": True, "diary": DIARY}
            briefing = self.settle_todo(briefing, **finish if briefing["my_turn"] else {})
        raise AssertionError(f"the turn will not end: {briefing}")

    @contextmanager
    def trial(self):
        """Whatever is played inside is taken back afterwards."""
        state = self.state()
        yield
        if self.state() != state:
            self.put_back(state)

    def put_back(self, state):
        match = self.match
        match.game.restore(state)
        match.store.save(match.game.turn(), state)
        self.clear_notebook()

    def clear_notebook(self):
        self.match.store._db.run("DELETE FROM notebook")

    @property
    def match(self):
        self._loop.run(self.opened.match.step(lambda: None))
        return self.opened.match

    @property
    def game(self):
        """The engine's game. A rollback or a restart replaces it."""
        return self.match.game.engine.game

    def state(self):
        """The whole game, random state and the bots' plans included."""
        return self.match.game.snapshot()

    def stage(self, change):
        """Change the engine's game directly, and store the result as if it had been played."""
        match = self.match
        match.game.begin("staging")
        result = change(self.game)
        self.game.clear_static()
        match.game.settle()
        match.store.save(match.game.turn(), match.game.snapshot(), begins_turn=True)
        return result

    def restart(self):
        self.opened.close()
        self.opened = self._open()

    def close(self):
        self.opened.close()
        self._loop.close()
