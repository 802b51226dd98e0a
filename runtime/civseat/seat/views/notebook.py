"""The notebook tool. Its calls change only the notebook; the orders act when a turn is finished."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

import msgspec

from civseat.core.refusal import Refusal, legal
from civseat.seat.notebook.book import FULL_HEALTH, Book, ListKind, Member, Order
from civseat.seat.notebook.lists import FOR_NEW_UNITS
from civseat.seat.views.state import ViewState
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

T = TypeVar("T")
ENDLESS = ("guard", "work", "hold")
SOLDIERS: tuple[r.UnitRole, ...] = ("military", "scout")
# Of each kind of step: the arguments that it needs, the others that it takes, and who can do it.
STEPS: dict[r.StepKind, tuple[str, str, tuple[r.UnitRole, ...]]] = {
    "move": ("x y", "radius", ()),
    "found": ("", "x y", ("settler",)),
    "build": ("build", "x y", ()),
    "work": ("", "", ("worker",)),
    "explore": ("", "", SOLDIERS),
    "escort": ("unit_id", "", SOLDIERS),
    "gather": ("x y", "radius", ()),
    "guard": ("", "x y radius", SOLDIERS),
    "assault": ("x y", "", SOLDIERS),
    "heal": ("", "hp", ()),
    "hold": ("", "mission", ()),
}


def _book(state: ViewState) -> Book:
    return Book(state.store(), state.seat)


def _forbid(reason: str, arg: str = "") -> NoReturn:
    raise Refusal(why.not_allowed(reason=reason), arg=arg)


def _saving(state: ViewState, book: Book, reply: T) -> Plan[T]:
    """The book is this call's own copy, so nothing has changed until the plan stores it."""

    def plan() -> T:
        book.save(state.bridge.clock().turn)
        return reply

    return plan


def _one(rows: list[T], number: Callable[[T], int], wanted: int, thing: str, arg: str) -> T:
    for row in rows:
        if number(row) == wanted:
            return row
    _forbid(f"you have no {thing} {wanted}", arg)


def _order(book: Book, wanted: int, arg: str = "order_id") -> Order:
    return _one(book.orders, lambda order: order.id, wanted, "active or paused order", arg)


def notebook_remember(state: ViewState, order: r.NotebookRemember) -> Plan[r.NotebookRememberDone]:
    book, turn = _book(state), state.bridge.clock().turn
    if order.wake_turn is not None and order.wake_turn <= turn:
        _forbid(f"wake_turn is the number of a later turn, and this is turn {turn}", "wake_turn")
    old = None
    if order.replace_id is not None:
        old = _one(book.notes, lambda note: note.note_id, order.replace_id, "note", "replace_id")
        if order.tag not in (None, old.tag) and old.tag and not order.retag:
            _forbid(f"note {old.note_id} has the tag '{old.tag}'; retag lets it change", "tag")
        book.notes.remove(old)
    elif len(book.notes) >= state.surface.limits["notes"]:
        _forbid(f"the notebook is full, at {len(book.notes)} notes; forget or replace one")
    else:
        book.desk.last_note += 1
    number = old.note_id if old else book.desk.last_note
    tag = order.tag or (old.tag if old else None)
    book.notes.append(
        r.Note(note_id=number, turn=turn, text=order.text, tag=tag, wake_turn=order.wake_turn)
    )
    reply = r.NotebookRememberDone(note_id=number, previous=old.text if old else None)
    return _saving(state, book, reply)


def notebook_recall(
    state: ViewState, *, tag: str | None = None, limit: int = 50, offset: int | None = None
) -> r.NotebookRecallView:
    notes = [note for note in _book(state).notes if tag in (None, note.tag)]
    return r.NotebookRecallView(notes=notes[-limit:])


def notebook_forget(state: ViewState, order: r.NotebookForget) -> Plan[r.NotebookForgetDone]:
    book = _book(state)
    book.notes.remove(_one(book.notes, lambda note: note.note_id, order.note_id, "note", "note_id"))
    return _saving(state, book, r.NotebookForgetDone(note_id=order.note_id))


def notebook_give_order(
    state: ViewState, order: r.NotebookGiveOrder
) -> Plan[r.NotebookGiveOrderDone]:
    book, turn = _book(state), state.bridge.clock().turn
    units = state.bridge.units()
    ids = list(dict.fromkeys(order.unit_id))
    group = [_one(units, lambda unit: unit.id, each, "unit", "unit_id") for each in ids]
    roles = {unit.id: state.bridge.unit_options(id=unit.id).role for unit in group}
    _check_steps(state, order.steps, roles, units)
    soldiers = [id for id, role in roles.items() if role in SOLDIERS]
    if order.replace_id is not None:
        book.end(_order(book, order.replace_id, "replace_id"), "replaced")
    for old in book.orders:
        if kept := [member for member in old.members if member.id not in ids]:
            old.members = kept
        elif old.members:
            book.end(old, "replaced")
    new = book.add()
    for unit in sorted(group, key=lambda unit: unit.id in soldiers):
        escorts = unit.id in soldiers and len(soldiers) < len(group)
        new.members.append(Member(unit.id, unit.hp or FULL_HEALTH, turn, turn, escorts))
    new.steps, new.risk = order.steps, order.risk
    new.interrupt, new.purpose = order.interrupt, order.purpose
    return _saving(state, book, r.NotebookGiveOrderDone(order_id=new.id))


def _check_steps(
    state: ViewState,
    steps: list[r.Step],
    roles: dict[int, r.UnitRole],
    units: list[r.Unit],
    arg: str = "steps",
) -> None:
    bridge, most = state.bridge, state.surface.limits["order_steps"]
    if len(steps) > most:
        _forbid(f"an order has at most {most} steps", arg)
    for number, step in enumerate(steps, 1):
        needed, optional, able = STEPS[step.kind]
        given = msgspec.to_builtins(step).keys() - {"kind"}
        if missing := [name for name in needed.split() if name not in given]:
            _forbid(f"the step {step.kind} needs {' and '.join(missing)}", arg)
        if stray := sorted(given - {*needed.split(), *optional.split()}):
            _forbid(f"the step {step.kind} takes no {' or '.join(stray)}", arg)
        if step.kind in ENDLESS and number < len(steps):
            _forbid(f"no step can come after {step.kind}", arg)
        if able and set(able).isdisjoint(roles.values()):
            _forbid(f"the step {step.kind} needs a {able[0]} unit", arg)
        if step.unit_id is not None:
            others = [unit for unit in units if unit.id not in roles]
            _one(others, lambda unit: unit.id, step.unit_id, "other unit", arg)
        if step.x is not None:
            bridge.area(x=step.x, y=step.y, radius=0)  # refuses a plot off the map
        if step.kind == "assault":
            atlas = bridge.atlas()
            targets = [(s.x, s.y) for s in (*atlas.cities, *atlas.camps) if not s.mine]
            if (step.x, step.y) not in targets:
                reason = f"you know of no foreign city or camp at ({step.x},{step.y})"
                raise Refusal(why.not_allowed(reason=reason), choices=targets)


def notebook_plan(state: ViewState, order: r.NotebookPlan) -> Plan[r.NotebookPlanDone]:
    book, cities = _book(state), state.bridge.cities()
    for each in order.city_id or ():
        _one(cities, lambda city: city.id, each, "city", "city_id")
    if order.city_id and not order.build:
        _forbid("city_id goes with build; the other lists are the whole empire's", "city_id")
    build = [_my_version(state, cities, item) for item in order.build or ()]
    goals = (r.EmpireResearch(tech=tech) for tech in order.research or ())
    owners: list[int | None] = [*dict.fromkeys(order.city_id or ())] or [None]
    wanted: list[tuple[ListKind, list[str] | None, int | None]] = [
        *(("build", build, owner) for owner in owners),
        ("research", [goal.tech for goal in legal(state.bridge.empire_research, goals)], None),
        ("policies", order.policies, None),
        ("promotions", order.promotions, None),
    ]
    wanted = [entry for entry in wanted if entry[1]]
    wanted += [("strikes", [], None)] if order.strikes is not None else []
    for step in order.new_units or ():
        if step.kind not in FOR_NEW_UNITS:
            _forbid(f"new_units takes the steps {', '.join(FOR_NEW_UNITS)}", "new_units")
        _check_steps(state, [step], {0: FOR_NEW_UNITS[step.kind]}, [], "new_units")
    wanted += [("new_units", [], None)] if order.new_units else []
    if order.research and not wanted:
        _forbid("none of these technologies is left to research", "research")
    if not wanted:
        _forbid("plan needs build, research, policies, promotions, new_units or strikes")
    ids = []
    for kind, entries, city_id in wanted:
        known = None  # a unit that the old plan had yet to take is still new
        for old in book.orders:
            if (old.kind, old.city_id) == (kind, city_id):
                known = old.known
                book.end(old, "replaced")
        if kind != "strikes" or order.strikes:
            new = book.add()
            new.kind, new.entries, new.city_id = kind, entries or [], city_id
            if kind == "new_units":
                new.for_new = order.new_units or []
                new.known = [unit.id for unit in state.bridge.units()] if known is None else known
            ids.append(new.id)
    return _saving(state, book, r.NotebookPlanDone(order_ids=ids))


def _my_version(state: ViewState, cities: list[r.City], item: str) -> str:
    """The item, or what my civilization has in its place, lest the entry wait in vain."""
    try:
        for city in cities[:1]:
            state.bridge.city_produce(r.CityProduce(id=city.id, item=item))
    except Refusal as refusal:
        return str((refusal.fix or {}).get("item", item))
    return item


def notebook_resume_order(
    state: ViewState, order: r.NotebookResumeOrder
) -> Plan[r.NotebookResumeOrderDone]:
    book, turn = _book(state), state.bridge.clock().turn
    kept = _order(book, order.order_id)
    kept.paused, kept.risk = "", order.risk or kept.risk
    for member in kept.members:
        if member.paused:
            member.paused, member.done, member.excused = "", False, -1
            member.told = member.resumed = member.progress = turn
    return _saving(state, book, r.NotebookResumeOrderDone(order_id=kept.id))


def notebook_cancel_order(
    state: ViewState, order: r.NotebookCancelOrder
) -> Plan[r.NotebookCancelOrderDone]:
    book = _book(state)
    book.end(_order(book, order.order_id), "cancelled")
    return _saving(state, book, r.NotebookCancelOrderDone(order_id=order.order_id))


def notebook_orders(
    state: ViewState, *, status: r.OrderStatus | None = None, offset: int | None = None
) -> r.NotebookOrdersView:
    rows = map(_row, _book(state).desk.orders)
    wanted = (status,) if status else ("active", "paused")
    listed = [row for row in rows if status == "all" or (row.status or "active") in wanted]
    return r.NotebookOrdersView(orders=listed)


def _row(order: Order) -> r.StandingOrder:
    paused = [f"#{member.id}: {member.paused}" for member in order.members if member.paused]
    paused += filter(None, [order.paused])
    row = r.StandingOrder(
        order_id=order.id,
        status=order.ended or ("paused" if paused else None),
        paused=paused,
        unit_id=[member.id for member in order.members],
        steps=order.steps,
        risk=None if order.risk == "medium" else order.risk,
        interrupt=order.interrupt,
        purpose=order.purpose,
        city_id=order.city_id,
    )
    if order.kind == "new_units":
        row.new_units = order.for_new
    elif order.kind:
        setattr(row, order.kind, order.kind == "strikes" or order.left(order.city_id))
    return row
