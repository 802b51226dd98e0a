"""Moving: routes are planned on the known map, and walked on the real one."""

from citar.engine import movement
from citar.engine.state import Unit

from civseat.bridge import Refusal
from civseat_citar.rows import unit_row
from civseat_citar.units.base import UnitBase, head_for, stand_down
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

LONGEST_JOURNEY = 200  # turns; the engine's own limit would refuse a walk across a large map
# The engine would go on with its own "goto" by the true map, and give up at the first obstacle.
MARCHING = "march"


class Moves(UnitBase):
    def unit_move_offers(self, *, id: int) -> list[r.UnitMoveOffer]:
        reach = sorted(movement.reachable_this_turn(self._known, self.own_unit(id)))
        return [r.UnitMoveOffer(id=id, x=x, y=y) for x, y in map(self.xy, reach)]

    def unit_move(self, order: r.UnitMove) -> Plan[r.UnitMoveDone]:
        unit, goal = self.own_unit(order.id), self.index(order.x, order.y)
        route = self._route(unit, goal)
        if isinstance(route, str):
            reason = self.clause(route)
            raise Refusal(
                why.no_path(unit=unit.type, x=order.x, y=order.y, reason=reason),
                instead=self._instead_of_move(unit, goal),
            )

        def plan() -> r.UnitMoveDone:
            first_new_id = self.game.s.next_id
            stand_down(unit)
            stopped = self._march(unit, route)
            now = self._after_ruins(unit, first_new_id)
            row, turns = unit_row(self, now), None
            if now.path:
                rest = now.path[now.path.index(now.idx) :]
                turns = max(1, movement.path_turns(self._known, now, rest) - 1)
            return r.UnitMoveDone(
                x=row.x,
                y=row.y,
                arrived=now.idx == goal,
                moves=row.moves,
                turns=turns,
                stopped=None if now.idx == goal else stopped,
            )

        return plan

    def resume_marches(self) -> None:
        """Go on with the long moves. Only the first call in each of the seat's turns does so."""
        game, now = self.game, [self.game.turn, self.pid]
        if game.s.phase != "playing" or self.engine.notes.get("marched") == now:
            return
        self.engine.notes["marched"] = now
        for unit in sorted(game.player_units(self.pid), key=lambda unit: unit.id):
            if unit.activity != MARCHING or not unit.path:
                continue
            goal, first_new_id = unit.path[-1], game.s.next_id
            on_course = unit.idx in unit.path
            route = unit.path[unit.path.index(unit.idx) :] if on_course else self._route(unit, goal)
            stopped = route if isinstance(route, str) else self._march(unit, route)
            after = self._after_ruins(unit, first_new_id)
            if stopped:
                stand_down(after)
                text = f"{after.type} #{after.id} stopped short of {game.fmt_xy(goal)}: {stopped}"
                game.emit("orders_interrupted", text, [self.pid], idx=after.idx, unit=after.id)

    def _instead_of_move(self, unit: Unit, goal: int) -> r.Verb | None:
        if self._flies(unit):
            return self._aimed_at(unit, "rebase", goal)
        for index in self.game.grid.neighbors(goal) if goal != unit.idx else ():
            # Only a unit or a city in the way makes the plot beside it the next best.
            taken = self._known.units_at(goal) or self._known.city_at(goal)
            if taken and unit.idx not in self.game.grid.neighbors(goal) and self._free(unit, index):
                x, y = self.xy(index)
                return r.UnitMove(id=unit.id, x=x, y=y)
        return None

    def _free(self, unit: Unit, index: int) -> bool:
        return bool(movement.can_stand(self._known, self.pid, self.game.udef(unit), index, unit))

    def _route(self, unit: Unit, goal: int) -> list[int] | str:
        """The plots from the unit's own to the goal, or why it cannot set out."""
        known, kind = self._known, self.game.udef(unit)
        if self._flies(unit):
            return "aircraft change base by the rebase mission"
        if goal == unit.idx:
            return "it is there already"
        if self.me.explored[goal]:
            if reason := movement.pass_reason(known, self.pid, kind, goal, unit):
                return str(reason)
            if (city := known.city_at(goal)) and city.owner != self.pid:
                return f"{city.name} is not your city"
            # A friend that holds a distant goal may have left by the time that the unit gets there.
            foreign = any(other.owner != self.pid for other in known.units_at(goal))
            if (foreign or self.game.grid.distance(unit.idx, goal) == 1) and (
                reason := movement.stack_reason(known, self.pid, kind, goal, unit.id)
            ):
                return str(reason)
        return movement.find_path(known, unit, goal, LONGEST_JOURNEY) or "no known way leads there"

    def _march(self, unit: Unit, path: list[int]) -> str | None:
        """Walk while the moves last, round what turns up. Returns why it gave up, if it did."""
        while True:
            foes = self._foes_in_sight()
            head_for(unit, path)
            done = movement.move_toward(self.game, unit, path[-1], continuing=True)
            if done["arrived"] or done["order_kept"]:
                unit.activity = MARCHING if done["order_kept"] else None
                return None
            if self.game.unit(unit.id) is None:
                return "it stopped at the ruins"
            if self._foes_in_sight() - foes:
                return "an enemy came into sight"
            path = path[path.index(unit.idx) :]
            if done["stopped"] == "enemy spotted":
                continue  # the engine also halts for a submarine that nobody has detected
            detour = self._route(unit, path[-1])
            if done["gave_up"] or isinstance(detour, str) or detour == path:
                return self.clause(done["stopped"])
            path = detour

    def _foes_in_sight(self) -> set[int]:
        return {
            unit.id
            for unit in self._known.s.units.values()
            if self.game.at_war(self.pid, unit.owner) and self.game.udef(unit)["_military"]
        }

    def _after_ruins(self, unit: Unit, first_new_id: int) -> Unit:
        """The unit under its old id, though ruins upgrade one by making another in its place."""
        game = self.game
        new = [mine for mine in game.player_units(self.pid) if mine.id >= first_new_id]
        if game.unit(unit.id) is not None or not new:
            return unit
        successor: Unit = game.s.units.pop(new[-1].id)
        successor.id = unit.id
        game.s.units[unit.id] = successor
        game._rebuild_occupancy()
        game.clear_static()
        return successor
