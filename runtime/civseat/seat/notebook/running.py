"""Looks the standing orders over as a turn begins, and carries them out when it is finished.

Both may be repeated, in one turn or after a crash: what is left to do is read from the game.
"""

from civseat.match.saved import EngineFailure
from civseat.seat.notebook import lists
from civseat.seat.notebook.book import Book, Member, Order
from civseat.seat.notebook.field import Field, Pause, at
from civseat.seat.notebook.steps import ACTS, Task, interruption, is_done, waylaid
from civseat.seat.notebook.tactics import attack, danger_at, health
from civseat.seat.seat import Request
from civseat_generated import records as r

MOST_ACTS = 8  # of a unit in one step and turn
PATIENCE = 4  # turns without progress
NEW_UNITS = "new units"


def turn_began(request: Request) -> None:
    """Pause and end the orders that call for it, so that the briefing has their units."""
    if not (field := _field(request)):
        return
    book, desk, turn = field.book, field.book.desk, field.turn
    if desk.reviewed < turn:
        desk.wake = [entry for entry in desk.wake if entry[0] >= turn]
        for note in book.notes:
            if note.wake_turn is not None and note.wake_turn <= turn:
                note.wake_turn = None
                desk.wake.append((turn, f"note {note.note_id} is due"))
                field.tell(f"Note {note.note_id}: {note.text}")
        for order in book.orders:
            field.order_id = order.id
            if not order.kind:
                _review(field, order)
            elif order.city_id and all(c.id != order.city_id for c in field.bridge.cities()):
                book.end(order, "failed")
        _enlist_new_units(field)
        desk.reviewed = turn
    while desk.to_halt:
        if (unit := field.units.get(desk.to_halt.pop())) and unit.id not in book.held():
            field.halt(unit)
    field.save()


def turn_ending(request: Request) -> list[str] | None:
    """Carry out every standing order as far as it goes this turn.

    Returns the reasons why the turn should stay open, or None if nothing happened.
    """
    if not (field := _field(request)):
        return None
    told = len(field.book.wake_reasons(field.turn))
    _settle_decisions(field)
    _enlist_new_units(field)  # a policy may have granted one
    field.acted, settled = False, field.acted
    # An escort goes after the unit that it follows.
    marching = [order for order in field.book.orders if order.steps]
    for order in sorted(marching, key=lambda order: order.steps[0].kind == "escort"):
        field.order_id = order.id
        _run(field, order)
    if field.acted:  # a new city, or a promotion that a fight has earned
        _settle_decisions(field)
    field.tell_blows()
    field.save()
    return field.book.wake_reasons(field.turn)[told:] if settled or field.acted else None


def _field(request: Request) -> Field | None:
    book = Book(request.match.store, request.seat.number)
    due = book.orders or book.desk.to_halt or any(n.wake_turn is not None for n in book.notes)
    if due and (clock := request.seat.bridge.clock()).my_turn:
        return Field(request, book, clock.turn)
    return None


def _enlist_new_units(field: Field) -> None:
    """Those that take the same step share an order, so that they spread out and attack together."""
    book, turn = field.book, field.turn
    for plan in book.lists("new_units"):
        taken = {*plan.known, *(member.id for order in book.orders for member in order.members)}
        plan.known = sorted(field.units)
        for unit in [unit for unit in field.units.values() if unit.id not in taken]:
            role = field.panel(unit).role
            steps = [step for step in plan.for_new if lists.FOR_NEW_UNITS[step.kind] == role][:1]
            if steps and not field.sails(unit):
                shared = (o for o in book.orders if (o.steps, o.purpose) == (steps, NEW_UNITS))
                order = next(shared, None) or book.add()
                order.steps, order.purpose = steps, NEW_UNITS
                order.members.append(Member(unit.id, health(unit), turn, turn))
                field.tell(f"Order {order.id} ({steps[0].kind}) takes: {unit.type} #{unit.id}")


def _settle_decisions(field: Field) -> None:
    """One at a time, since each may change what the others offer."""
    book = field.book
    while any(order.kind and not order.paused for order in book.orders) and field.may_act:
        choice = next(lists.choices(field.bridge, book, field.bridge.decisions()), None)
        if not choice:
            return
        order, field.order_id = choice.order, choice.order.id
        started = order.started.setdefault(choice.city_id, []) if choice.entry else []
        started.append(choice.entry)
        before = set(field.units) if order.kind == "policies" else None
        try:
            field.do(choice.verb)
        except (Pause, EngineFailure) as error:
            started.pop()
            order.paused = _cause(error)
            _wake(field, order, f"paused: {order.paused}", field.turn)
            if isinstance(error, EngineFailure):
                raise
            continue
        if before is not None:
            _warn_of_arrivals(field, order, before)
        if choice.news:
            field.tell(f"{choice.news} (order {order.id})")
        if (
            choice.entry
            and choice.city_id == (order.city_id or 0)
            and not order.left(order.city_id)
        ):
            book.end(order, "completed")


def _warn_of_arrivals(field: Field, order: Order, before: set[int]) -> None:
    """A civilian that a policy grants would be taken before the model had seen it."""
    for unit in [unit for unit in field.units.values() if unit.id not in before]:
        alone = not field.fights(unit) and not field.covered(unit)
        if alone and (danger := danger_at(field, at(unit))):
            _wake(field, order, f"{_named(unit)} has arrived in reach of {danger}", field.turn)


def _review(field: Field, order: Order) -> None:
    _advance(field, order, field.turn)
    for member in order.active() if order.steps else ():
        task = Task(field, order, member, field.units[member.id])
        if member.done or task.unit.doing in ("automate", "explore"):
            member.progress = field.turn
        stalled = field.turn - member.progress > PATIENCE
        if reason := interruption(task) or (f"no progress in {PATIENCE} turns" if stalled else ""):
            _pause(task, reason, field.turn)
        elif waylaid(task):
            hit = f"{_named(task.unit)} was hit on its way, and has {health(task.unit)} hp"
            _wake(field, order, hit, field.turn)
        member.hp = health(task.unit)
    if not order.steps or not order.members:
        field.book.end(order, "failed" if order.steps else "completed")


def _advance(field: Field, order: Order, wake_at: int) -> bool:
    """Drop the units that are gone, and the steps that all have done. True if a step was."""
    gone = [member for member in order.members if member.id not in field.units]
    order.members = [member for member in order.members if member not in gone]
    if lost := [f"#{m.id}" for m in gone if not (m.done or m.paused)]:
        if [step.kind for step in order.steps] != ["explore"]:  # which leaves nothing to decide
            _wake(field, order, f"lost unit {', '.join(lost)}", wake_at)
    elif not order.members and any(member.done for member in gone):
        order.steps = []  # its last unit was used up, as it was told
    steps = len(order.steps)
    while order.steps and order.active():
        for member in order.active():
            member.done = member.done or is_done(Task(field, order, member, field.units[member.id]))
        if not all(member.done for member in order.active()):
            break
        step = order.steps.pop(0)
        for member in order.members:
            member.done, member.begun, member.post, member.progress = False, False, None, field.turn
            member.nearest = 0
        if step.kind == "assault":
            _wake(field, order, f"the assault on ({step.x},{step.y}) is over", wake_at)
    return len(order.steps) < steps


def _run(field: Field, order: Order) -> None:
    """An order that has no steps left keeps its units out of the todo until the next turn."""
    _advance(field, order, field.turn + 1)
    while order.steps:
        tasks = [Task(field, order, m, field.units[m.id]) for m in order.active()]
        for task in sorted(tasks, key=_precedence):
            if task.member.excused != field.turn:
                _take_turn(field, order, task.member)
        if not _advance(field, order, field.turn + 1):
            return


def _precedence(task: Task) -> tuple[bool, bool, int]:
    """Escorts go last, melee units after the ranged, and the front before the rear."""
    step, field = task.step, task.field
    melee = step.kind in ("assault", "guard") and not field.range(task.unit)
    away = 0 if step.x is None or step.y is None else field.gap(at(task.unit), (step.x, step.y))
    return step.kind == "escort", melee, away


def _take_turn(field: Field, order: Order, member: Member) -> None:
    known = set(map(at, field.foes)) if member.told == field.turn else None
    for _ in range(MOST_ACTS):
        unit = field.units.get(member.id)
        if not unit or not field.may_act:
            return
        task = Task(field, order, member, unit)
        member.hp = health(unit)
        # The game moves an automated unit as the turn begins, and this step may have to stop it.
        if not unit.moves and unit.doing != "explore":
            return
        try:
            if member.done or is_done(task):
                member.done = True
                field.halt(unit)
                if task.step.kind != "gather" or not attack(field, unit, order.risk):
                    return
            elif reason := interruption(
                task, known is not None and known >= set(map(at, field.foes))
            ):
                raise Pause(reason)
            elif not ACTS[task.step.kind](task):
                return
        except (Pause, EngineFailure) as error:
            member.done = False
            if isinstance(error, EngineFailure):  # the game cannot be touched until the next step
                member.paused = _cause(error)
                field.save()
                raise
            # A civilian that waited for the next turn would be taken.
            can_flee = unit.moves and not field.fights(unit) and field.exposure(unit, at(unit))
            _pause(task, _cause(error), field.turn + (not can_flee))
            return


def _cause(error: Exception) -> str:
    return "the engine failed on it" if isinstance(error, EngineFailure) else str(error)


def _pause(task: Task, reason: str, wake_at: int) -> None:
    field, order, member, _ = task
    member.paused, unit = reason, field.units[member.id]
    _wake(field, order, f"paused {_named(unit)}: {reason}", wake_at)
    if unit.doing and not unit.doing.startswith("build"):
        field.wake(unit)


def _named(unit: r.Unit) -> str:
    return f"{unit.type} #{unit.id} ({unit.x},{unit.y})"


def _wake(field: Field, order: Order, text: str, turn: int) -> None:
    field.book.desk.wake.append((turn, f"order {order.id}"))
    field.tell(f"Order {order.id}: {text}")
