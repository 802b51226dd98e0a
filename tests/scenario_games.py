"""Each game's scenarios as servers in this process, for the contract's checks."""

import shutil
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from civ5.session import RetailSession
from civ5.staging import STAND_IN_SCENARIOS, staged_stand_in
from civseat_citar.scenarios import CHECKED
from civseat_commands.contract import runner
from civseat_commands.contract.attempts import Effort
from civseat_commands.contract.probe import LiveProbe
from civseat_commands.contract.servers import Server
from civseat_commands.contract.subject import Subject, Tally
from harness import Session, contract


def served(session, rewind):
    # Looked up at each call, so that a test can put a fault into Session.send.
    send = lambda tool, call: session.send(tool, call)  # noqa: E731
    return Server(session.opened.tools, session.opened.instructions, send, rewind)


@cache
def saved(scenario):
    """A data folder that holds a shipped scenario's start. It is staged once."""
    folder = TemporaryDirectory()
    with closing(Session(Path(folder.name), scenario=scenario)) as session:
        session.state()
    return folder


@contextmanager
def embedded(scenario):
    with TemporaryDirectory() as folder:
        shutil.copytree(saved(scenario).name, folder, dirs_exist_ok=True)
        with closing(Session(Path(folder))) as game:
            yield served(game, partial(game.put_back, game.state()))


@contextmanager
def stand_in(scenario):
    standin = staged_stand_in(scenario)
    with TemporaryDirectory() as folder, closing(RetailSession(Path(folder), standin)) as game:
        game.lua("START = S.save()")
        yield served(game, lambda: (game.lua("S.restore(START)"), game.clear_notebook()))
        assert standin.violations == ""


# By game: how one is opened, its scenarios, the one for tests of form, and the calls of each verb.
GAMES = {
    "citar": (embedded, CHECKED, "siege", Effort(2, 3, 2, 6, reads=12)),
    "civ5": (
        stand_in,
        STAND_IN_SCENARIOS,
        "usual",
        Effort(1, 1, 1, 2, reads=4),
    ),
}

# By operation, words of the claims that the embedded game's scenarios need not put to the test.
RARE = {
    # These reads show it only after an order or a turn, as in the random walk.
    "inspect/city/screen": ["reply.locked"],
    "inspect/notifications/default": ["reply.news"],
    "inspect/unit/actions": ["wake"],
    "get_diary": ["reply.entries"],
    # These are the rivals' to decide, or take several orders.
    "order/civ/demand": ["`accepted` and"],
    "order/civ/friendship": ["unless `reply.outcome`"],
    "order/civ/peace": ["unless `reply.outcome`"],
    "order/city/status": ["is `puppet`"],
}


class Rehearsal:
    """The generated tests' probe of all of one game's scenarios. Each test finds them as new."""

    def __init__(self, game):
        self.game = game
        self._open, self.scenarios, self._for_form, self._effort = GAMES[game]
        self._games = {}
        self._form, self._stale = None, True

    def fresh(self, scenario, tally):
        if scenario in self._games:
            subject, held = self._games[scenario]
            if subject.acted and not subject.rewind():
                held.close()
                del self._games[scenario]
        if scenario not in self._games:
            held = ExitStack()
            server = held.enter_context(self._open(scenario))
            subject = Subject(contract(), server.send, self.game, rewind=server.rewind)
            self._games[scenario] = subject, held
        subject.tally = tally
        return LiveProbe(subject, seed=1, examples=6, walks=1, effort=self._effort)

    def proves(self, key):
        tally = Tally()
        if self.game in contract().surface.operations[key].gaps:
            pytest.skip("this game lacks it, and the test of its form holds it to that")
        for scenario in self.scenarios:
            self.fresh(scenario, tally).proves(key)
        if key not in tally.confirmed:
            raise runner.never_succeeded(tally, key)
        # The stand-in's few units and rules cannot meet every claim's conditions.
        untested = tally.untested(contract(), key, self.game) if self.game == "citar" else []
        missed = [says for says in untested if not any(map(says.__contains__, RARE.get(key, ())))]
        assert not missed, f"no scenario puts these to the test: {missed}"

    def plays(self):
        self.fresh(self._for_form, Tally()).plays()

    def __getattr__(self, name):
        """The tests of form, which one scenario is enough for."""
        if self._form is None:
            self._form = self.fresh(self._for_form, Tally())
            self._form.look_around()
        elif self._stale:
            self._form.subject = self.fresh(self._for_form, Tally()).subject
        self._stale = False
        return getattr(self._form, name)

    def next_test(self):
        self._stale = True

    def close(self):
        for _, held in self._games.values():
            held.close()
