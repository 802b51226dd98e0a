"""The rules of the running game, and the names of the things in them."""

from collections.abc import Mapping

from civseat.games.citar.seat import SeatBase
from civseat.games.citar.spellings import vocabulary


class Rulebook(SeatBase):
    def names(self, kind: str) -> Mapping[str, str]:
        return vocabulary(kind)
