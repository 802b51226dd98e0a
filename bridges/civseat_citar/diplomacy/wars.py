"""Declaring war, on a rival or a city-state alike."""

from citar.engine import diplomacy
from citar.engine.state import Player

from civseat.bridge import Refusal
from civseat_citar.diplomacy.base import acquaintances
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan


def peace_from(pov: Viewpoint, other: Player) -> int | None:
    """The turn from which our war can end, if that is still to come."""
    relation = diplomacy.relation(pov.game, pov.pid, other.id)
    turn: int = relation["since"] + pov.game.rules.k["minimum_war_duration"]
    return turn if relation["war"] and turn > pov.game.turn else None


def require_war_length(pov: Viewpoint, other: Player) -> None:
    """Refuse an early peace, or a debtor could cancel its deals by a war and end it at once."""
    if turn := peace_from(pov, other):
        turns = pov.game.rules.k["minimum_war_duration"]
        raise Refusal(why.war_too_short(turns=turns, turn=turn))


def require_war(pov: Viewpoint, other: Player) -> None:
    if not pov.game.at_war(pov.pid, other.id):
        pov.forbid(reasons.not_at_war(name=other.name), "id")
    require_war_length(pov, other)


def require_peace(pov: Viewpoint, other: Player) -> None:
    if pov.game.at_war(pov.pid, other.id):
        pov.forbid(reasons.at_war(name=other.name), "id")


def plan_war(pov: Viewpoint, other: Player) -> Plan[r.WarDeclared]:
    require_peace(pov, other)
    pov.forbid(diplomacy.can_declare_war(pov.game, pov.pid, other.id), "id")

    def plan() -> r.WarDeclared:
        before = enemies_of(pov, pov.pid)
        pov.execute("declare_war", player_id=other.id)
        new = [name for name in enemies_of(pov, pov.pid) if name not in before]
        return r.WarDeclared(enemies=new, peace_from=peace_from(pov, other))

    return plan


def enemies_of(pov: Viewpoint, pid: int) -> list[str]:
    return [p.name for p in acquaintances(pov) if pov.game.at_war(pid, p.id)]
