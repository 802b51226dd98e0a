"""One run of the whole contract."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from time import perf_counter

from civseat.surface import Operation
from civseat_commands.contract import attempts, machine, survey
from civseat_commands.contract.behaviour import Still
from civseat_commands.contract.checks import Breach, Contract
from civseat_commands.contract.form import Listing
from civseat_commands.contract.probe import LiveProbe
from civseat_commands.contract.servers import Server
from civseat_commands.contract.shrinking import shrink
from civseat_commands.contract.steps import Failure, Reading, take
from civseat_commands.contract.subject import Subject, Tally

Open = Callable[[str], AbstractContextManager[Server]]  # is given a scenario, or ""
Progress = Callable[[str, int, int], None]  # is told what is being tested, and how much is done
LISTING, STILLNESS, WALK = "tools/list", "reads change nothing", "a random walk"


@dataclass(frozen=True)
class Plan:
    seed: int
    writes: bool
    fresh_games: bool = False  # each opening of the server starts the same game anew
    scenarios: Sequence[str] = ()  # with any, an operation that never succeeds is a failure
    only: Sequence[str] = ()  # the keys of the operations to test; by default, all
    game: str | None = None  # by default, known by the server's instructions
    package: str = "civseat_generated"
    drastic: bool = True  # whether the verbs marked so are sent
    form: bool = True  # whether drawn and malformed calls are sent
    turns: bool = True  # whether turns are ended
    effort: attempts.Effort = field(default_factory=attempts.Effort)
    examples: int = 3
    walks: int = 2
    most_failures: int = 5
    halt: Callable[[], bool] = lambda: False  # asked between cases; those left are not reached


@dataclass
class Case:
    name: str
    seconds: float = 0
    failure: Failure | None = None
    shrunk: bool = False


@dataclass
class Results:
    contract: Contract
    operations: list[Operation]  # those that were to be tested
    game: str = ""
    cases: dict[str, Case] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)

    @property
    def failed(self) -> list[Case]:
        return [case for case in self.cases.values() if case.failure]


def run(open_server: Open, plan: Plan, progress: Progress = lambda *_: None) -> Results:
    return _Run(open_server, plan, progress).whole()


def never_succeeded(tally: Tally, key: str) -> Failure:
    outcomes = tally.outcomes[key]
    seen = ", ".join(f"{code} {count} times" for code, count in outcomes.items())
    if outcomes["done"]:
        complaint = f"no success of {key} changed what its effects name ({seen})"
    else:
        complaint = f"{key} never succeeded in any scenario ({seen or 'it was never called for'})"
    return Failure(
        Breach("never-succeeds", complaint),
        None,
        [],
        [tally.last_sent[key]] if key in tally.last_sent else [],
    )


class _Run:
    def __init__(self, open_server: Open, plan: Plan, progress: Progress) -> None:
        self._open_server, self._plan, self._progress = open_server, plan, progress
        self._contract = Contract(plan.package)
        every = self._contract.surface.operations.values()
        self._results = Results(
            self._contract, [o for o in every if o.key in (plan.only or [o.key])]
        )
        self._operations = [op for op in self._results.operations if self._allowed(op)]
        # By verb, the scenarios that start with calls of it, the most promising first.
        self._offered_in: dict[str, list[str]] = defaultdict(list)
        self._scenario = ""
        self._done = 0

    def _allowed(self, operation: Operation) -> bool:
        plan = self._plan
        if operation.category == "turn":
            return plan.turns
        return plan.drastic or not operation.drastic

    def whole(self) -> Results:
        plan, results = self._plan, self._results
        for number, scenario in enumerate(plan.scenarios or [""]):
            if self._stopped:
                break
            with self._game(scenario, results.tally) as probe:
                self._play(probe, first=number == 0)
        if plan.scenarios and plan.writes:
            self._reach_the_rest()
        for case in results.failed[:1] if plan.fresh_games else ():
            self._shrink(case)
        return results

    @property
    def _stopped(self) -> bool:
        """A server with other tools than the spec's cannot be asked anything."""
        failures = [case.failure.breach.rule for case in self._results.failed if case.failure]
        plan = self._plan
        return len(failures) >= plan.most_failures or "tools-list" in failures or plan.halt()

    @contextmanager
    def _game(self, scenario: str, tally: Tally) -> Iterator[LiveProbe]:
        plan, results, self._scenario = self._plan, self._results, scenario
        with self._open_server(scenario) as server:
            games = self._contract.surface.instructions
            known = (game for game, text in games.items() if text == server.instructions)
            results.game = results.game or plan.game or next(known, next(iter(games)))
            subject = Subject(
                self._contract, server.send, results.game, plan.writes, tally, server.rewind
            )
            if LISTING not in results.cases:
                self._case(
                    LISTING, partial(take, subject, Listing(server.tools, server.instructions))
                )
            yield LiveProbe(subject, plan.seed, plan.examples, plan.walks, plan.effort)

    def _play(self, probe: LiveProbe, first: bool) -> None:
        plan, subject = self._plan, probe.subject
        reads = [op for op in self._operations if op.category == "query"]
        if first:
            self._case(STILLNESS, partial(_stillness, subject, reads))
        for read in reads:
            self._case(read.key, partial(probe.proves, read.key))
        for verb in self._in_order(subject) if plan.writes else ():
            self._case(verb.key, partial(probe.proves, verb.key))
        if plan.writes and plan.turns and not plan.only:
            walks = plan.walks if first else 0
            self._case(WALK, partial(machine.walk, subject, self._operations, plan.seed, walks))
        if first and plan.form:
            self._case(STILLNESS, probe.look_around)
            tests = import_module(f"{plan.package}.properties")
            for operation in sorted(self._operations, key=lambda op: op.category != "query"):
                test = getattr(tests, "test_" + operation.key.replace("/", "_"))
                self._case(operation.key, partial(test, probe))

    def _in_order(self, subject: Subject) -> list[Operation]:
        """Verbs with few calls go first and drastic ones last, so that little is used up early."""
        counts: dict[str, int] = {}

        def count(verb: Operation) -> None:
            acts = [act for kind in attempts.found(subject, verb).values() for act in kind]
            counts[verb.key] = len(acts)
            if any(act.must_succeed for act in acts):
                self._offered_in[verb.key].insert(0, self._scenario)
            elif acts:
                self._offered_in[verb.key].append(self._scenario)

        turns = self._contract.claims.turns
        # The walk ends a turn in any case, unless only some operations are tested.
        skipped = turns.finish.operation if turns and not self._plan.only else ""
        verbs = [op for op in self._operations if op.category != "query" and op.key != skipped]
        for verb in verbs:
            self._case(verb.key, partial(count, verb), counts=False)
        return sorted(verbs, key=lambda v: (v.category == "turn", v.drastic, counts.get(v.key, 0)))

    def _reach_the_rest(self) -> None:
        """Give a fresh game to each verb whose chance other calls took. Then none may be left."""
        results, tally = self._results, self._results.tally
        for operation in self._operations:
            key = operation.key
            if results.game in operation.gaps or key in tally.confirmed or self._stopped:
                continue
            case = results.cases.setdefault(key, Case(key))
            for scenario in self._offered_in[key]:
                if key not in tally.confirmed and not case.failure:
                    with self._game(scenario, tally) as probe:
                        self._case(key, partial(probe.proves, key))
            if key not in tally.confirmed and not case.failure:
                case.failure = never_succeeded(tally, key)

    def _case(self, name: str, test: Callable[[], object], counts: bool = True) -> None:
        if self._stopped or (case := self._results.cases.setdefault(name, Case(name))).failure:
            return
        games = len(self._plan.scenarios or [""]) + self._plan.form
        total = games * (len(self._operations) + 1)
        self._done += counts
        self._progress(f"{self._scenario} {name}".strip(), min(self._done, total), total)
        start = perf_counter()
        try:
            test()
        except Failure as failure:
            case.failure, failure.scenario = failure, self._scenario
        case.seconds += perf_counter() - start

    def _shrink(self, case: Case) -> None:
        failure = case.failure
        if failure and failure.step and case.name != LISTING:

            @contextmanager
            def fresh() -> Iterator[Subject]:
                self._progress(f"shrinking the failure of {case.name}", 1, 1)
                with self._game(failure.scenario, Tally()) as probe:
                    yield probe.subject

            case.failure, case.shrunk = shrink(failure, fresh), True
            case.failure.scenario = failure.scenario


def _stillness(subject: Subject, reads: list[Operation]) -> None:
    """All the reads are tried at once, and only if something changed, one by one."""
    calls = take(
        subject, Reading(lambda s: [c for r in reads for c in survey.plain_reads(s, r.key)])
    )
    try:
        take(subject, Still(calls))
    except Failure:
        for sent in calls:
            take(subject, Still([sent]))
        raise
