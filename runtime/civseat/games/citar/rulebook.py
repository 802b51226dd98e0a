"""The names that a caller may use for the engine's things."""

from collections.abc import Mapping

from citar.engine.cities import PERPETUAL
from citar.engine.rules import get_rules

from civseat.games.citar.seat import SeatBase


class Rulebook(SeatBase):
    def names(self, kind: str) -> Mapping[str, str]:
        tables = get_rules().tables()
        if kind == "item":
            return {name: name for name in (*tables["unit"], *tables["building"], *PERPETUAL)}
        return {name: name for name in tables[kind]}
