"""Each kind of step: whether a unit is done with it, and one act towards it.

An act returns True if the unit may have more to do this turn.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from civseat.seat.hexes import Place
from civseat.seat.notebook import tactics
from civseat.seat.notebook.book import FULL_HEALTH, Member, Order
from civseat.seat.notebook.field import CITY_RANGE, Field, Pause, at
from civseat.seat.notebook.tactics import approach, attack, go, health, recovers, rest
from civseat.seat.policy.blows import firing_plots
from civseat_generated import records as r

CIVILIAN_STEPS = ("found", "build", "work")
FAR = 6  # plots from a target, beyond which a unit only marches
USUAL_MOVES = 2
STAGING = 3  # plots from a city, just out of its range


class Task(NamedTuple):
    """One unit at its order's current step."""

    field: Field
    order: Order
    member: Member
    unit: r.Unit

    @property
    def step(self) -> r.Step:
        """The order's, except that soldiers escort the civilians of their group."""
        step = self.order.steps[0]
        if step.kind not in CIVILIAN_STEPS or not self.member.escorts:
            return step
        wards = (m.id for m in self.order.members if not m.escorts and m.id in self.field.units)
        if (ward := next(wards, None)) or step.x is None:
            return r.Step(kind="escort", unit_id=ward)
        return r.Step(kind="move", x=step.x, y=step.y)  # to the city that its settler has founded

    @property
    def goal(self) -> Place:
        if self.step.x is not None and self.step.y is not None:
            return self.step.x, self.step.y
        if not self.member.post:
            site = self.field.panel(self.unit).site if self.step.kind == "found" else None
            self.member.post = at(site or self.unit)
        return self.member.post

    @property
    def away(self) -> int:
        return self.field.gap(at(self.unit), self.goal)

    @property
    def radius(self) -> int:
        group = [member for member in self.order.members if member.id in self.field.units]
        size = len(group) if self.step.x is not None else 1
        usual = sum(size > most for most in (self.step.kind != "gather", 4, 12, 24))
        return usual if self.step.radius is None else self.step.radius

    def moved(self, did: bool) -> bool:
        if did:
            self.member.progress = self.field.turn
        return did

    def mission(self, mission: r.Mission, build: str | None = None) -> r.Json:
        reply = self.field.do(r.UnitMission(id=self.unit.id, mission=mission, build=build))
        if "stopped" in reply:
            raise Pause(reply["stopped"])
        return reply


def is_done(task: Task) -> bool:
    field, _, member, unit = task
    match task.step.kind:
        case "move" | "gather":
            # It goes on to its post while others are outside, lest it wall them off.
            group = (field.units[m.id] for m in task.order.active() if m.id in field.units)
            inside = (field.gap(at(other), task.goal) <= task.radius for other in group)
            return task.away <= task.radius and (member.post == at(unit) or all(inside))
        case "build":
            return member.begun and not (unit.doing or "").startswith("build") and _built(task)
        case "heal":
            return health(unit) >= (task.step.hp or FULL_HEALTH)
        case "escort":
            ward = task.step.unit_id
            finished = any(other.id == ward and other.done for other in task.order.members)
            return ward not in field.units or (
                finished and field.gap(at(field.units[ward]), at(unit)) < 2
            )
        case "assault":
            if task.goal in map(at, field.units.values()):
                return True
            return not assault_target(field.atlas, task.goal)
    return member.done


def _built(task: Task) -> bool:
    offers = task.field.bridge.unit_mission_offers(id=task.unit.id)
    return not task.away and all(offer.build != task.step.build for offer in offers)


def assault_target(atlas: r.Atlas, place: Place) -> r.Site | None:
    return next((s for s in (*atlas.cities, *atlas.camps) if at(s) == place and not s.mine), None)


def _walk(task: Task) -> bool:
    """Go to the very plot, at its escort's pace, or else round danger."""
    field, order, member, unit = task
    if escorts := _escorts(task):
        if not any(_can_follow(field, escort, unit) for escort in escorts):
            field.halt(unit)
            task.moved(field.gap(at(escorts[0]), at(unit)) > 1)  # the escort is on its way
            return False
    elif order.risk != "high" and member.resumed != field.turn and _detours(task):
        return at(field.units[unit.id]) == task.goal
    reply = task.field.do(r.UnitMove(id=task.unit.id, x=task.goal[0], y=task.goal[1]))
    return task.moved((reply["x"], reply["y"]) != at(task.unit))


def _can_follow(field: Field, escort: r.Unit, ward: r.Unit) -> bool:
    """Whether it has the moves, and is on the ward's plot or as near as it can stand."""
    room = field.free(escort, [at(ward)], field.afloat(ward))
    together = field.gap(at(escort), at(ward)) <= (0 if room else 1)
    return together and escort.moves >= min(ward.moves, USUAL_MOVES)


def _detours(task: Task) -> bool:
    """Take a civilian to a safe plot, if its way may end in danger. With none ahead, it pauses."""
    field, _, member, unit = task
    if field.fights(unit) or not (field.foes or field.atlas.camps):
        return False
    gap = partial(field.gap, task.goal)
    ahead = sorted((p for p in tactics.reach(field, unit) if gap(p) < task.away), key=gap)
    dangers = {plot: tactics.danger_at(field, plot) for plot in ahead}
    if not any(dangers.values()):
        return False
    # Each detour must end nearer than the last, lest the game's route undo it for ever.
    safe = [p for p in ahead if not dangers[p] and gap(p) < (member.nearest or task.away)]
    if not task.moved(go(field, unit, safe)):
        raise Pause(f"its way passes {next(filter(None, dangers.values()))}, and it has no escort")
    field.halt(unit := field.units[unit.id])
    member.nearest = gap(at(unit))
    return True


def _move(task: Task) -> bool:
    if not task.radius:
        return _walk(task)
    field, order, member, unit = task
    claimed = {other.post for other in order.active() if other is not member}
    plots = [p for p in tactics.room(field, unit, task.goal, task.radius) if p not in claimed]
    plots.sort(key=lambda p: (p != member.post, field.gap(p, task.goal), field.gap(p, at(unit))))
    for plot in plots[: tactics.GOALS_TRIED]:
        member.post = plot
        if plot == at(unit) or task.moved(go(field, unit, [plot])):
            return True
    member.post = None
    # With no room left, as near as it can get will do.
    task.member.done = task.away <= task.radius + 2
    return False


def _found(task: Task) -> bool:
    if task.away:
        return _walk(task)
    task.member.done = True  # stored with the founding, so that the settler is not taken for lost
    if city := task.mission("found").get("city"):
        task.field.tell(f"Order {task.order.id} founded {city['name']} (id {city['id']})")
    return False


def _build(task: Task) -> bool:
    if task.away:
        return _walk(task)
    if not task.member.begun or not (task.unit.doing or "").startswith("build"):
        task.member.begun = True
        task.member.done = "built" in task.mission("build", task.step.build)
    task.moved(True)
    return False


def _work(task: Task) -> bool:
    field, _, _, unit = task
    if field.foes and field.exposure(unit, at(unit)) and not field.covered(unit):
        tactics.flee(field, unit)
    elif unit.doing != "automate":
        task.mission("automate")
    task.moved(True)
    return False


def _explore(task: Task) -> bool:
    field, order, member, unit = task
    if not recovers(field, member, unit, order.risk):
        member.done = not task.moved(rest(field, unit, "explore"))
    return False


def _escort(task: Task) -> bool:
    field, order, _, unit = task
    ward = field.units[task.step.unit_id or 0]
    bound_for = re.fullmatch(r"move to \((\d+),(\d+)\)", ward.doing or "")
    if bound_for and ward.moves and ward.id not in field.book.held():
        # The game would make the ward's long move only after its escort had gone.
        go(field, ward, [(int(bound_for[1]), int(bound_for[2]))])
        ward = field.units.get(ward.id, ward)
    if at(ward) != at(unit):
        plots = field.free(unit, field.around(at(ward), 1), field.afloat(ward))
        plots.sort(key=lambda plot: (plot != at(ward), field.gap(plot, at(unit))))
        if task.moved(go(field, unit, plots)):
            return True
    task.moved(field.gap(at(ward), at(unit)) <= 1)
    field.halt(unit)
    return bool(field.range(unit)) and attack(field, unit, order.risk)


def _gather(task: Task) -> bool:
    return _fights(task, task.away > task.radius + 1) or _move(task) or _fights(task)


def _fights(task: Task, in_passing: bool = False) -> bool:
    return task.moved(attack(task.field, task.unit, task.order.risk, in_passing=in_passing))


def _guard(task: Task) -> bool:
    field, _, _, unit = task
    # A guard whose plot is taken stands beside it.
    radius = task.radius or int(not field.free(unit, [task.goal], field.afloat(unit)))
    on_the_way = task.away > radius + 1
    if _fights(task, on_the_way):
        return True
    if task.away > radius and task.moved(approach(field, unit, task.goal, radius)):
        return True
    if on_the_way and _fights(task):  # it is held up
        return True
    task.moved(task.away <= radius + 2)
    rest(field, unit, "fortify", "sleep")
    return False


def _assault(task: Task) -> bool:
    field, order, member, unit = task
    target, shot = assault_target(field.atlas, task.goal), field.range(unit)
    assert target
    if target.name and target.owner not in field.enemies:
        raise Pause(f"you are not at war with {target.owner}")
    fit = tactics.fit(field, member, unit, order.risk)
    army = [t for t in _tasks(field) if t.step.kind == "assault" and t.goal == task.goal]
    waits = not field.fights(unit) or (bool(target.name) and not _assembled(army))
    if fit and shot and not waits and _step_into_range(task):
        return task.moved(True)
    # A wounded unit may still take the place.
    if (fit or not shot) and attack(field, unit, order.risk if fit else "low", task.goal):
        for each in army:
            each.member.progress = field.turn
        return True
    if recovers(field, member, unit, order.risk):
        member.post = None
        return False
    if waits:
        moved = task.away > STAGING and approach(field, unit, task.goal, STAGING, least=STAGING)
        task.moved(task.away <= STAGING + 1)
    elif not target.name and task.goal not in map(at, field.foes):
        moved = go(field, unit, [task.goal])
    else:
        moved = _close_in(task, army)
    if not task.moved(moved):
        rest(field, unit, "fortify")
    return moved


def _assembled(army: list[Task]) -> bool:
    """Whether two in three are close enough to go in together, or the fight has begun."""
    gaps = [task.away for task in army if not task.member.resting] or [0]
    return min(gaps) < STAGING or 3 * sum(gap <= STAGING + 1 for gap in gaps) >= 2 * len(gaps)


def _step_into_range(task: Task) -> bool:
    """Move to a plot from which it can still attack the target this turn."""
    field, _, member, unit = task
    ways = (
        firing_plots(field.bridge, field.bridge.unit_options(id=unit.id))
        if task.away <= FAR
        else []
    )
    plots = [(way.via.x, way.via.y) for way in ways if (way.x, way.y) == task.goal]
    member.post = plots[0] if plots else member.post
    return go(field, unit, plots)


def _close_in(task: Task, army: list[Task]) -> bool:
    """Go to a plot of its own from which to attack, and leave one for a unit that can capture."""
    field, _, member, unit = task
    within = field.range(unit) or 1
    offers = field.bridge.unit_mission_offers(id=unit.id) if 1 < task.away <= within else []
    if task.away == 1 or any((offer.x, offer.y) == task.goal for offer in offers):
        member.post = at(unit)
        return False
    others = [each for each in army if each.member is not member]
    claimed = {task.goal, at(unit), *(each.member.post for each in others)}
    plots = [p for p in tactics.room(field, unit, task.goal, within) if p not in claimed]
    plots = [plot for plot in plots if tactics.clear_shot(field, plot, task.goal)]
    near = tactics.reach(field, unit) if task.away <= FAR else []
    plots.sort(key=lambda p: (p not in near, p != member.post, field.gap(p, at(unit))))
    melee = [each for each in others if field.fights(each.unit) and not field.range(each.unit)]
    if within > 1 and melee and not any(each.member.post for each in melee):
        beside = [plot for plot in plots if field.gap(plot, task.goal) == 1]
        plots = [plot for plot in plots if plot not in beside[-1:]]
    for plot in plots[: tactics.GOALS_TRIED]:
        member.post = plot
        if go(field, unit, [plot]):
            return True
    member.post = None
    return task.away > within + 2 and approach(field, unit, task.goal, within + 2)


def _heal(task: Task) -> bool:
    if not tactics.flee(task.field, task.unit) and task.unit.doing != "heal":
        task.mission("heal")
    task.moved(True)
    return False


def _hold(task: Task) -> bool:
    missions: list[r.Mission] = ["sleep"] if task.step.mission == "sleep" else ["fortify", "sleep"]
    resting = task.moved(rest(task.field, task.unit, *missions))
    task.member.done = resting and task.step.mission != "alert"
    return False


ACTS: dict[r.StepKind, Callable[[Task], bool]] = {
    "move": _move,
    "found": _found,
    "build": _build,
    "work": _work,
    "explore": _explore,
    "escort": _escort,
    "gather": _gather,
    "guard": _guard,
    "assault": _assault,
    "heal": _heal,
    "hold": _hold,
}


def interruption(task: Task, foes_known: bool = False) -> str:
    """Why the unit must pause, if it must."""
    field, order, member, unit = task
    step, told, nerve = task.step, order.interrupt or r.Interrupt(), tactics.NERVE[order.risk]
    wary = step.kind in ("move", "found", "build") or step.mission == "alert"
    hurt = health(unit) < member.hp
    if told.hp_below and health(unit) < told.hp_below and (hurt or not foes_known):
        return f"it has {health(unit)} hp"
    pressed = step.kind in ("guard", "escort", "heal") and health(unit) < nerve.withdraws_below
    minds = wary or pressed or step.kind == "work"
    heeds = minds and (order.risk != "high" or (hurt and not field.fights(unit)))
    if hurt and (heeds if told.damaged is None else told.damaged):
        return f"it was hit, and has {health(unit)} hp"
    within = told.hostile_within
    if within is None:
        within = max(nerve.pauses_within, 2 * (step.mission == "alert")) if wary else 0
    near = [foe for foe in field.foes if field.gap(at(foe), at(unit)) <= within] if within else []
    if not near or foes_known or (step.kind == "found" and not task.away):
        return ""
    if told.hostile_within is None and order.risk == "medium" and _escorted(task):
        return ""
    return f"{near[0].owner} {near[0].type} at ({near[0].x},{near[0].y})"


def waylaid(task: Task) -> bool:
    """Whether a unit of an assault was hit out of its target's range, or in another city's."""
    field, order, member, unit = task
    if task.step.kind != "assault" or order.risk == "high" or health(unit) >= member.hp:
        return False
    others = (c for c in field.atlas.cities if c.owner in field.enemies and at(c) != task.goal)
    return task.away > CITY_RANGE or any(field.gap(at(c), at(unit)) <= CITY_RANGE for c in others)


def _escorted(task: Task) -> bool:
    """Whether a soldier is with it, or is about to follow it."""
    field, _, _, unit = task
    return field.covered(unit) or any(
        0 < escort.moves >= field.gap(at(escort), at(unit)) for escort in _escorts(task)
    )


def _escorts(task: Task) -> list[r.Unit]:
    return [each.unit for each in _tasks(task.field) if each.step.unit_id == task.unit.id]


def _tasks(field: Field) -> list[Task]:
    """Those of all units that are under orders."""
    return [
        Task(field, order, member, field.units[member.id])
        for order in field.book.orders
        for member in order.active()
        if order.steps and member.id in field.units
    ]
