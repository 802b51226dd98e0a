"""One run of the whole contract."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter

from civseat_commands.contract.checks import Contract, require
from civseat_commands.contract.machine import play_turns
from civseat_commands.contract.probe import LiveProbe
from civseat_commands.contract.servers import Server
from civseat_commands.contract.shrinking import shrink
from civseat_commands.contract.steps import Failure, take
from civseat_commands.contract.subject import Subject
from civseat_generated import properties

Open = Callable[[], AbstractContextManager[Server]]


@dataclass(frozen=True)
class Plan:
    seed: int
    writes: bool
    fresh_games: bool  # each opening of the server starts the same game anew
    game: str | None = None  # by default, known by the server's instructions
    examples: int = 5
    walks: int = 8
    most_failures: int = 5


@dataclass
class Case:
    name: str
    seconds: float
    failure: Failure | None = None
    shrunk: bool = False


@dataclass
class Results:
    cases: list[Case] = field(default_factory=list)
    outcomes: dict[str, Counter[str]] = field(default_factory=dict)  # for every operation
    gaps: set[str] = field(default_factory=set)
    calls: int = 0

    @property
    def failed(self) -> list[Case]:
        return [case for case in self.cases if case.failure]


@dataclass
class Listing:
    """tools/list and the instructions are the spec's."""

    server: Server

    def run(self, subject: Subject) -> None:
        surface = subject.contract.surface
        found = {tool["name"]: tool for tool in self.server.tools}
        require(found.keys() == surface.tools.keys(), "tools-list", f"the tools are {[*found]}")
        for name, tool in surface.tools.items():
            for part, wanted in tool.listing.items():
                got = found[name].get(part)
                require(got == wanted, "tools-list", f"the {part} of {name} is {got}")
        told = self.server.instructions
        require(told == surface.instructions[subject.game], "instructions", f"they are {told}")


def run(open_server: Open, plan: Plan, on_case: Callable[[int, int], None]) -> Results:
    contract, results = Contract("civseat_generated"), Results()
    operations = contract.surface.operations
    with open_server() as server:
        games = contract.surface.instructions
        known = (game for game, text in games.items() if text == server.instructions)
        game = plan.game or next(known, next(iter(games)))
        probe = LiveProbe(contract, server.send, game, plan.examples, plan.seed, plan.writes)
        subject = probe.subject
        cases: dict[str, Callable[[], None]] = {
            "tools/list": partial(take, subject, Listing(server)),
            "turns": partial(play_turns, subject, plan.seed, plan.walks, secrets.token_hex(3)),
            # Reads first: the others may wreck what those need.
            **{
                key: partial(getattr(properties, "test_" + key.replace("/", "_")), probe)
                for key in sorted(operations, key=lambda key: operations[key].category != "query")
            },
        }
        for name, test in cases.items():
            if len(results.failed) < plan.most_failures:
                results.cases.append(_case(name, test))
                on_case(len(results.cases), len(cases))
    results.outcomes = {key: subject.outcomes[key] for key in operations}
    results.gaps = {key for key in operations if game in operations[key].gaps}
    results.calls = len(subject.sent)

    @contextmanager
    def fresh() -> Iterator[Subject]:
        with open_server() as again:
            yield Subject(contract, again.send, game)

    for case in results.failed[:1] if plan.fresh_games else ():
        assert case.failure
        case.failure, case.shrunk = shrink(case.failure, fresh), True
    return results


def _case(name: str, test: Callable[[], None]) -> Case:
    start, case = perf_counter(), Case(name, 0)
    try:
        test()
    except Failure as failure:
        case.failure = failure
    return replace(case, seconds=perf_counter() - start)
