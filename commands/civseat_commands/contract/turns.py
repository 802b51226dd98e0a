"""Ends a turn in the way that the spec's `contract.turns` gives."""

from dataclasses import dataclass

from civseat_commands.contract.behaviour import Act
from civseat_commands.contract.checks import Breach, Sent, objects, refused, require
from civseat_commands.contract.claims import Try, Turns
from civseat_commands.contract.clauses import brief
from civseat_commands.contract.scope import Scope, is_set
from civseat_commands.contract.subject import Subject

MOST_CALLS_A_TURN = 30


@dataclass
class Finish:
    """The suggested calls succeed together, and one turn ends, however often that is asked for."""

    turns: Turns

    def run(self, subject: Subject) -> None:
        turns, game = self.turns, Scope(self.turns, {}, subject.read, subject.read)
        turn, ending = game.value(turns.number), None
        for _ in range(MOST_CALLS_A_TURN):
            if game.value(turns.over):
                return
            if (mine := game.value(turns.mine)) and game.value(turns.number) != turn:
                break
            sent = _call(subject, game, turns.finish if mine else self._off_turn(game))
            reply = Act(sent).run(subject)
            refusal = next(filter(refused, objects(reply)), None)
            require(not refusal, "todo-succeeds", f"a suggested call earned {brief(refusal)}", sent)
            ending = sent if mine else ending
        else:
            raise Breach("turn-ends", f"turn {turn} is still open: {brief(reply)}", [sent])
        now = game.value(turns.number)
        require(now == turn + 1, "no-turn-skipped", f"turn {turn}, and then turn {now}")
        if ending:
            self._repeat(subject, game, ending, now)

    def _off_turn(self, game: Scope) -> Try:
        answer = self.turns.answer
        asked = answer and any(is_set(game.value(term)) for term in answer.args.values())
        return answer if answer and asked else self.turns.wait

    def _repeat(self, subject: Subject, game: Scope, ending: Sent, turn: int) -> None:
        """Neither the same call, nor another for the turn that has ended, ends this one."""
        finish = subject.contract.surface.operations[self.turns.finish.operation]
        values = subject.contract.values(finish, ending[1])
        required = {name: values[name] for name in finish.arguments.get("required", ())}
        for again in (ending, subject.contract.wire(finish.key, required)) if required else ():
            reply = subject.call(*again)
            right = game.value(self.turns.number) == turn and refused(reply) == (again != ending)
            complaint = f"a call for the turn that had ended gave {brief(reply)}"
            require(right, "no-turn-skipped", complaint, ending, again)


def _call(subject: Subject, game: Scope, tried: Try) -> Sent:
    return subject.contract.wire(tried.operation, game.arguments(tried))
