"""Every civilization's figures, for the records."""

from civseat.games.citar.seat import SeatBase
from civseat_generated import records as r

DIGITS = bytes.maketrans(b"\0\1", b"01")


class Ledger(SeatBase):
    def horizon(self) -> r.Horizon:
        plots = self.me.explored.translate(DIGITS)
        for index in self.visible:
            plots[index] = 50  # "2"
        return r.Horizon(width=self.game.grid.width, plots=plots.decode())

    def ledger(self) -> r.Ledger:
        raise NotImplementedError
