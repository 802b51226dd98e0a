"""What the parts that serve units share."""

from citar.engine import movement, units
from citar.engine.game import Game
from citar.engine.state import Unit

from civseat_citar.seat import SeatBase
from civseat_citar.units.known import known_world
from civseat_generated import records as r


def stand_down(unit: Unit) -> None:
    unit.activity, unit.goto, unit.path, unit.order_wait = None, None, None, 0


def head_for(unit: Unit, path: list[int]) -> None:
    unit.activity, unit.goto, unit.path = "goto", path[-1], path


def wait_out_turn(unit: Unit) -> None:
    """The engine's skip spends the moves, and so the healing. A move to here ends next turn."""
    if unit.activity is None:
        head_for(unit, [unit.idx])


class UnitBase(SeatBase):
    @property
    def _known(self) -> Game:
        return known_world(self)

    def _able(self, unit: Unit, ability: str) -> bool:
        return bool(units.unit_has(self.game, unit, ability))

    def _flies(self, unit: Unit) -> bool:
        return bool(movement.is_air(self.game.udef(unit)))

    def _aimed_at(self, unit: Unit, mission: r.Mission, index: int) -> r.UnitMissionOffer:
        x, y = self.xy(index)
        return r.UnitMissionOffer(id=unit.id, mission=mission, x=x, y=y)
