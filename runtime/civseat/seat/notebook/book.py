"""A seat's notes and standing orders, as the store keeps them."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from civseat.core.surface import Call, Json
from civseat.seat.hexes import Place
from civseat.store.database import Store
from civseat_generated import records as r

ListKind = Literal["build", "research", "policies", "promotions", "strikes", "new_units"]
FULL_HEALTH = 100
DIRECTED = "it was given a direct order"
ENDED_KEPT = 10
# After one of these direct orders a unit sits out the turn. After any other mission, it pauses.
BRIEF_MISSIONS = ("attack", "pillage", "set_up", "skip", "air_sweep", "nuke")


class Member(Struct, omit_defaults=True):
    """One unit's part in an order."""

    id: int
    hp: int  # when it last acted
    told: int  # the turn in which the model last gave or resumed its order
    progress: int  # the turn in which it last got anywhere
    escorts: bool = False  # it is a soldier in a group with civilians
    paused: str = ""  # why
    excused: int = -1  # a turn in which it had a direct order
    resumed: int = -1  # the turn in which the model last resumed it
    nearest: int = 0  # how close to its goal its last detour took it
    resting: bool = False
    done: bool = False  # with the current step, as are the next two
    begun: bool = False
    post: Place | None = None  # the plot that it chose, where the step names none


class Order(Struct, omit_defaults=True):
    """Steps for units, or else a list."""

    id: int
    ended: r.OrderStatus | None = None
    members: list[Member] = []
    steps: list[r.Step] = []  # those that are left
    risk: r.Risk = "medium"
    interrupt: r.Interrupt | None = None
    purpose: str | None = None
    kind: ListKind | None = None
    entries: list[str] = []
    city_id: int | None = None
    started: dict[int, list[str]] = {}  # the entries that are used up, by city or under 0
    paused: str = ""
    for_new: list[r.Step] = []  # what new units do
    known: list[int] = []  # the units that are not new

    def active(self) -> list[Member]:
        return [member for member in self.members if not member.paused]

    def left(self, city_id: int | None) -> list[str]:
        entries = list(self.entries)
        for entry in self.started.get(city_id or 0, ()):
            entries.remove(entry)
        return entries


class Desk(Struct, omit_defaults=True):
    """All but the notes, which are long and seldom change."""

    orders: list[Order] = []
    last_order: int = 0
    last_note: int = 0
    reviewed: int = -1  # the last turn at whose start the orders were looked over
    wake: list[tuple[int, str]] = []  # each reason, and the turn that it should stop at
    to_halt: list[int] = []  # units that may still be walking for an order that has ended


class Book:
    def __init__(self, store: Store, seat: int) -> None:
        self._store, self._seat = store, seat
        self._saved = store.notebook(seat)
        self.notes = msgspec.convert(self._saved.get("notes", []), list[r.Note])
        self.desk = msgspec.convert(self._saved.get("orders", {}), Desk, str_keys=True)

    def save(self, turn: int) -> None:
        for part, value in (("notes", self.notes), ("orders", self.desk)):
            plain = msgspec.json.decode(msgspec.json.encode(value))
            if plain != self._saved.get(part, type(plain)()):
                self._store.write_notebook(self._seat, part, turn, plain)
                self._saved[part] = plain

    @property
    def orders(self) -> list[Order]:
        """Those that are active or paused."""
        return [order for order in self.desk.orders if not order.ended]

    def lists(self, kind: ListKind) -> list[Order]:
        return [order for order in self.orders if order.kind == kind and not order.paused]

    def held(self) -> set[int]:
        """The units that are under orders and not paused."""
        return {member.id for order in self.orders for member in order.active()}

    def marked(self, units: list[r.Unit]) -> list[r.Unit]:
        """The units, with the order of each that is under one."""
        labels = {
            member.id: f"{order.id} {step.kind}" + f" ({step.x},{step.y})" * (step.x is not None)
            for order in self.orders
            for step in order.steps[:1]
            for member in order.active()
        }
        return [replace(u, idle=False, order=labels[u.id]) if u.id in labels else u for u in units]

    def strikes(self) -> bool:
        return bool(self.lists("strikes"))

    def wake_reasons(self, turn: int) -> list[str]:
        return [reason for when, reason in self.desk.wake if when == turn]

    def add(self) -> Order:
        self.desk.last_order += 1
        self.desk.orders.append(Order(self.desk.last_order))
        return self.desk.orders[-1]

    def end(self, order: Order, status: r.OrderStatus) -> None:
        self.desk.to_halt += [member.id for member in order.active()]
        order.ended = status
        for old in [each for each in self.desk.orders if each.ended][:-ENDED_KEPT]:
            self.desk.orders.remove(old)

    def notice(self, call: Call, reply: Json, turn: int) -> None:
        """Take account of a direct order to a unit that has been carried out."""
        verb, unit = call.operation.path[-1], call.values["id"]
        self.desk.to_halt = [other for other in self.desk.to_halt if other != unit]
        for order in self.lists("new_units"):
            order.known = sorted({*order.known, reply["unit"]["id"] if verb == "upgrade" else unit})
        for member in (m for order in self.orders for m in order.members if m.id == unit):
            member.hp = reply.get("hp", member.hp)
            if verb == "upgrade":
                member.id = reply["unit"]["id"]
            elif call.values.get("mission") in BRIEF_MISSIONS and not reply.get("gone"):
                if (member.paused, member.excused) == (DIRECTED, turn):
                    member.paused = ""  # it had only moved to make this attack
                member.excused = member.progress = turn
            elif verb != "promote":
                member.excused = member.excused if member.paused else turn
                member.paused = DIRECTED
        self.save(turn)
