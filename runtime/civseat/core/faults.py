"""What is wrong with the form of one call, and how much of its meaning could be kept."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from civseat.core.refusal import Refusal

MOST_FAULTS = 50  # past this a call is not worth mending, and each guess costs time


class Loss(Enum):
    """What a fault takes from the nearest call that can be read."""

    NONE = auto()  # what was meant is plain
    VALUE = auto()  # one argument: a read can do without it, and an order cannot
    MEANING = auto()  # no call is near enough to be an example


class Mark(NamedTuple):
    faults: int
    left_out: int
    abandoned: bool


class Faults:
    def __init__(self) -> None:
        self.refusals: list[Refusal] = []
        self.losses: list[Loss] = []
        self.left_out: list[str] = []
        self.abandoned = False  # the rest is not read, so there is no nearest call

    def __len__(self) -> int:
        return len(self.refusals)

    def add(
        self,
        code: str,
        path: str,
        choices: Sequence[object] = (),
        loss: Loss = Loss.VALUE,
        **blanks: object,
    ) -> None:
        reason = (code, {"name": path, **blanks})
        self.refusals.append(Refusal(reason, arg=path.rpartition(".")[2], choices=choices))
        self.losses.append(loss)
        self.abandoned |= len(self) > MOST_FAULTS

    def too_large(self, path: str, size: int, unit: str, most: int) -> None:
        self.add("too_large", path, size=size, unit=unit, most=most)

    def give_up(self) -> None:
        """The last fault leaves no call that is near enough to be an example."""
        self.losses[-1] = Loss.MEANING

    def mark(self) -> Mark:
        return Mark(len(self), len(self.left_out), self.abandoned)

    def rewind(self, mark: Mark) -> bool:
        """Forget what was noted since the mark. Returns whether there was a fault among it."""
        found = len(self) > mark.faults
        del self.refusals[mark.faults :], self.losses[mark.faults :], self.left_out[mark.left_out :]
        self.abandoned = mark.abandoned
        return found
