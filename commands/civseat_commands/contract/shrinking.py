"""The shortest calls that repeat a failure on a fresh game."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import count

from civseat_commands.contract.checks import Breach, Sent
from civseat_commands.contract.steps import Failure, take
from civseat_commands.contract.subject import Subject

MOST_GAMES = 20


def shrink(failure: Failure, fresh: Callable[[], AbstractContextManager[Subject]]) -> Failure:
    """Leave out ever smaller runs of the calls that led up to it, while it still fails alike."""
    games, step = count(1), failure.step
    assert step

    def repeat(calls: list[Sent]) -> Failure | None:
        with fresh() as subject:
            for call in calls:
                with suppress(Breach):
                    subject.call(*call)
            try:
                take(subject, step)
            except Failure as again:
                return again if again.breach.rule == failure.breach.rule else None
        return None

    best, size = failure, len(failure.before)
    while size:
        end = len(best.before)
        while end > 0 and next(games) <= MOST_GAMES:
            start = max(end - size, 0)
            best = repeat(best.before[:start] + best.before[end:]) or best
            end = min(start, len(best.before))
        size = min(size // 2, len(best.before))
    return best
