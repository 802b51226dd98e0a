"""Each game's scenarios as servers in this process, for the contract's checks."""

import shutil
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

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
        session.status()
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
    "citar": (embedded, CHECKED, "siege", Effort()),
    "civ5": (
        stand_in,
        STAND_IN_SCENARIOS,
        "usual",
        Effort(of_a_kind=1, of_a_kind_in_all=1, near_misses=1),
    ),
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

    def proves(self, operation):
        operation = contract().surface.operations[operation]
        results = runner.Results(contract(), [operation], self.game)
        for scenario in self.scenarios if self.game not in operation.gaps else ():
            self.fresh(scenario, results.tally).proves(operation.key)
        if self.game not in operation.gaps and operation.key not in results.tally.confirmed:
            raise runner.never_succeeded(results.tally, operation.key)
        return results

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
