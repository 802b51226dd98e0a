"""What a model pays over a window of turns."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    replies: list[str] = field(default_factory=list)  # one a tool call
    trips: Counter[int] = field(default_factory=Counter)  # by turn

    def round_trip(self, turn: int, replies: list[str]) -> None:
        self.trips[turn] += 1
        self.replies += replies
