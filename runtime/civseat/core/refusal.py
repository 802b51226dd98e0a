"""The exception behind every refusal."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from civseat.core.surface import Call, Json

T = TypeVar("T")


class Refusal(Exception):
    """Nothing happened, for this reason: a code from the spec, and what fills its text's blanks.

    `arg` names the argument at fault. The choices and the example are found from the live game,
    unless the refuser knows better: `choices`, a `fix` to some arguments, or a verb to try
    `instead`. A `final` one would meet every other order too, so no example is looked for.
    """

    def __init__(
        self,
        reason: tuple[str, dict[str, object]],
        *,
        arg: str = "",
        choices: Sequence[object] = (),
        fix: Json | None = None,
        instead: object = None,
        final: bool = False,
    ) -> None:
        super().__init__(*reason)
        self.code, self.blanks = reason
        self.arg = arg
        self.choices = choices
        self.fix = fix
        self.instead = instead
        self.final = final
        self.call: Call | None = None  # set by the reader: the part of the input that is at fault


class Unavailable(Exception):
    """The game cannot be reached, so it is not asked for choices or an example either."""

    def __init__(self, reason: tuple[str, dict[str, object]]) -> None:
        super().__init__(*reason)
        self.refusal = Refusal(reason)


class Unconfirmed(Refusal):
    """Something may have happened, so this is no refusal. Its action_id finds out what."""

    def __init__(self, reason: tuple[str, dict[str, object]], action_id: str | None = None) -> None:
        super().__init__(reason)
        self.action_id = action_id


def legal(check: Callable[[T], object], candidates: Iterable[T]) -> list[T]:
    """The candidates that the check does not refuse."""
    passed = []
    for candidate in candidates:
        try:
            check(candidate)
        except Refusal:
            continue
        passed.append(candidate)
    return passed
