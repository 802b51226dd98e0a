"""The other players' units that the seat can see."""

from citar.engine.state import Unit

from civseat_citar.rows import hp_if_hurt
from civseat_citar.seat import SeatBase
from civseat_generated import records as r


class Sight(SeatBase):
    def foreign_units(self) -> list[Unit]:
        here = (unit for index in sorted(self.visible) for unit in self.game.units_at(index))
        return [unit for unit in here if unit.owner != self.pid and self.sees(unit)]

    def sight(self) -> list[r.ForeignUnit]:
        return [self._foreign(unit) for unit in self.foreign_units()]

    def _foreign(self, unit: Unit) -> r.ForeignUnit:
        kind = self.game.udef(unit)
        x, y = self.xy(unit.idx)
        reach = kind["movement"] + (kind["range"] - 1 if kind["_ranged"] else 0)
        return r.ForeignUnit(
            type=unit.type,
            owner=self.name_of(unit.owner),
            x=x,
            y=y,
            hp=hp_if_hurt(unit),
            strength=kind["strength"] or None,
            ranged=kind["rangedStrength"] or None,
            reach=reach if kind["_military"] else None,
            hostile=self.game.at_war(self.pid, unit.owner),
        )
