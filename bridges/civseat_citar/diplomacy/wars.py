"""Declaring war, on a rival or a city-state alike."""

from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import Refusal
from civseat_citar.diplomacy.base import DiplomacyBase
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


class Wars(DiplomacyBase):
    def peace_from(self, other: Player) -> int | None:
        """The turn from which our war can end, if that is still to come."""
        relation = diplomacy.relation(self.game, self.pid, other.id)
        turn: int = relation["since"] + self.game.rules.k["minimum_war_duration"]
        return turn if relation["war"] and turn > self.game.turn else None

    def require_war_length(self, other: Player) -> None:
        """Else a buyer on credit could cancel the debt by a war, and end the war at once."""
        if turn := self.peace_from(other):
            turns = self.game.rules.k["minimum_war_duration"]
            raise Refusal(why.war_too_short(turns=turns, turn=turn))

    def require_war(self, other: Player) -> None:
        if not self.game.at_war(self.pid, other.id):
            self.forbid(f"you are not at war with {other.name}", "id")
        self.require_war_length(other)

    def require_peace(self, other: Player) -> None:
        if self.game.at_war(self.pid, other.id):
            self.forbid(f"you are at war with {other.name}", "id")

    def plan_war(self, other: Player) -> Plan[r.WarDeclared]:
        self.forbid(diplomacy.can_declare_war(self.game, self.pid, other.id), "id")

        def plan() -> r.WarDeclared:
            before = self.enemies_of(self.pid)
            self.execute("declare_war", player_id=other.id)
            new = [name for name in self.enemies_of(self.pid) if name not in before]
            return r.WarDeclared(enemies=new, peace_from=self.peace_from(other))

        return plan

    def enemies_of(self, pid: int) -> list[str]:
        return [p.name for p in self.acquaintances() if self.game.at_war(pid, p.id)]
