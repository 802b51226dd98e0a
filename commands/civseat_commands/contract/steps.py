"""Small checks that each ask one thing. Any of them can be run again on a fresh server."""

from dataclasses import dataclass
from typing import Any, Protocol

from civseat.core.suggestions import placeholders
from civseat.core.surface import Json, Operation
from civseat_commands.contract.checks import Breach, objects, refused, require
from civseat_commands.contract.subject import Sent, Subject
from civseat_commands.contract.survey import listed

# The refusals that a call earns for its form alone, beside those for a bad selector.
FORM = {"unknown_argument", "misplaced_argument", "wrong_type", "out_of_range", "too_large"}
FORM |= {"unknown_choice"}
STATE = ("empire", "units", "cities", "civs")
MOST_CALLS_A_TURN = 30


class Step(Protocol):
    def run(self, subject: Subject) -> None: ...


@dataclass
class Expect:
    """A call earns this refusal, or with none given, no refusal of its form."""

    operation: str
    call: Json
    code: str | None = None

    def run(self, subject: Subject) -> None:
        operation = subject.contract.surface.operations[self.operation]
        selectors = subject.contract.surface.tools[operation.tool].selectors
        reply = subject.call(operation.tool, self.call)
        earned = reply["code"] if refused(reply) else None
        if subject.game in operation.gaps or self._names_a_gap(subject.game, operation):
            right = earned == "unsupported" or (self.code and earned == self.code)
        elif self.code:
            right = earned == self.code
        else:
            right = earned not in {*FORM, *selectors.values(), "unsupported"}
        wanted = self.code or "no refusal of its form"
        require(right, "refusal-code", f"wanted {wanted}, and got {reply}")
        if earned:
            self._advice(subject, operation, reply, bad_selector=earned in selectors.values())
            self._example(subject, operation, reply)

    def _names_a_gap(self, game: str, operation: Operation) -> bool:
        shapes = objects(operation.arguments)
        lacking = [word for shape in shapes for word in shape.get("x-lacking", {}).get(game, ())]
        sent = (
            v
            for holder in objects(self.call)
            for k, v in holder.items()
            if k not in operation.selected
        )
        return any(value in lacking for value in sent)

    def _advice(
        self, subject: Subject, operation: Operation, reply: Json, bad_selector: bool
    ) -> None:
        choices = reply.get("choices")
        if bad_selector:
            siblings = subject.contract.surface.operations.values()
            family = (operation.tool, operation.path[:-1])
            names = {op.path[-1] for op in siblings if (op.tool, op.path[:-1]) == family}
            right = choices and set(choices) == names and choices[0] == operation.path[-1]
            require(right, "refusal-choices", f"wanted {sorted(names)}, nearest first: {reply}")
        elif reply["code"] == "unknown_choice":
            require(choices, "refusal-choices", f"no choices in {reply}")
        elif reply["code"] == "unknown_id" and "id" in self.call and "hint" in reply:
            lists = (listed(subject.contract, subject.call, s) for s in operation.shapes.values())
            live = {value for values in lists for value in values or ()}
            require(live >= set(choices or ()), "refusal-choices", f"not all are listed: {reply}")
        if "accepts" in reply:
            right = reply["accepts"] == operation.accepts
            require(right, "refusal-accepts", f"wanted {operation.accepts}: {reply}")

    def _example(self, subject: Subject, operation: Operation, refusal: Json) -> None:
        if "example" in refusal:
            reply = subject.call(operation.tool, refusal["example"])
            require(not refused(reply), "example-works", f"{refusal['example']} earned {reply}")
        elif operation.category == "query" and not operation.arguments.get("required"):
            lacking = subject.game in operation.gaps
            require(lacking, "example-given", f"the plain read would work: {refusal}")


def _state(subject: Subject) -> list[Any]:
    briefing = subject.call("turn", {"action": "status"})
    return [briefing, *(subject.call("inspect", {"what": what}) for what in STATE)]


@dataclass
class Still:
    """A read or a refusal changes nothing."""

    sent: Sent

    def run(self, subject: Subject) -> None:
        operation = subject.contract.operation(*self.sent)
        before = _state(subject)
        reply = subject.call(*self.sent)
        if refused(reply):
            require(_state(subject) == before, "refusal-changes-nothing", f"after {reply}")
        elif operation and operation.category == "query":
            require(_state(subject) == before, "read-changes-nothing", f"after {self.sent}")


@dataclass
class Row:
    """A call that a read offers succeeds. Repeated under its action_id, it does not act again."""

    source: Sent
    sent: Sent
    action_id: str

    def run(self, subject: Subject) -> None:
        if self.sent not in subject.contract.offered(subject.call(*self.source)):
            return  # the game has moved on
        tool, call = self.sent[0], self.sent[1] | {"action_id": self.action_id}
        first = subject.call(tool, call)
        require(not refused(first), "row-succeeds", f"{self.source} offered it: {first}")
        if first["ok"]:
            before = _state(subject)
            again = subject.call(tool, call)
            require(_state(subject) == before, "never-twice", f"the repeat acted: {again}")
            same = all(again.get(name) == first[name] for name in first.keys() - before[0].keys())
            require(again.get("replayed") and same, "replay", f"{first} and then {again}")


@dataclass
class InSight:
    """Every foreign unit that a read shows stands on a plot that is in sight."""

    sent: Sent

    def run(self, subject: Subject) -> None:
        for shown in objects(subject.call(*self.sent)):
            require(not (shown.get("fog") and shown.get("units")), "fog", f"units in fog: {shown}")
            if shown.keys() >= {"type", "owner", "x", "y"}:
                read = {"what": "map", "x": shown["x"], "y": shown["y"], "radius": 0}
                plots = subject.call("inspect", read).get("plots", ())
                there = [unit["type"] for plot in plots for unit in plot.get("units", ())]
                require(shown["type"] in there, "fog", f"the map has no sight of {shown}")


@dataclass
class Finish:
    """A todo's calls succeed together, and finish ends one turn, however often it is sent."""

    def run(self, subject: Subject) -> None:
        briefing = subject.call("turn", {"action": "status"})
        turn, ending = briefing["turn"], None
        for _ in range(MOST_CALLS_A_TURN):
            if "game_over" in briefing:
                return
            if briefing["my_turn"] and briefing["turn"] != turn:
                break
            call = self._next(subject, briefing)
            briefing = subject.call("turn", call)
            done = briefing["ok"] and all(result["ok"] for result in briefing.get("results", ()))
            require(done, "todo-succeeds", f"{briefing}")
            ending = call if briefing.get("ended") else ending
        else:
            raise Breach("turn-ends", f"turn {turn} is still open: {briefing}")
        require(briefing["turn"] == turn + 1, "no-turn-skipped", f"{turn}, then {briefing['turn']}")
        if ending:
            again = subject.call("turn", ending)
            require(again.get("turn") == turn + 1, "no-turn-skipped", f"the repeat gave {again}")
            stale = subject.call("turn", ending | {"skip_idle": False})
            require(stale.get("code") == "wrong_turn", "no-turn-skipped", f"a stale one: {stale}")

    def _next(self, subject: Subject, briefing: Json) -> Json:
        todo = briefing.get("todo", ())
        answers = [entry["answer"] for entry in todo if "answer" in entry]
        if not briefing["my_turn"]:
            return {"action": "play", "answers": answers} if answers else {"action": "wait"}
        diary = subject.contract.surface.operations["turn/finish"].shapes["diary"]
        return {
            "action": "finish",
            "turn": briefing["turn"],
            "answers": answers,
            "orders": [entry["call"] for entry in todo if "call" in entry],
            "skip_idle": True,
            "diary": placeholders(diary),
        }


@dataclass
class Failure(Exception):
    """A breach, the step that found it, and the calls that had changed the game by then."""

    breach: Breach
    step: Step
    before: list[Sent]
    during: list[Sent]

    def __str__(self) -> str:
        return str(self.breach)


def take(subject: Subject, step: Step) -> None:
    acted, sent = len(subject.acted), len(subject.sent)
    try:
        step.run(subject)
    except Breach as breach:
        raise Failure(breach, step, subject.acted[:acted], subject.sent[sent:]) from None
