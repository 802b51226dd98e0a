"""The orders in a row of the log, each with what was sent and what came back."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from civseat.surface import Json, Surface, fold
from civseat_generated.records import LogRow

# How a refusal names the row of a batch that is at fault.
ROW_AT_FAULT = re.compile(r"(?:in )?\b(orders|answers)\[(\d+)\](?:\.|, )?")
NOT_ARGUMENTS = ("to", "action", "tool", "action_id")


class Sent(NamedTuple):
    operation: str
    arguments: Json
    result: Json


def parsed(value: object) -> Any:
    """Clients send some objects as JSON text."""
    if isinstance(value, str):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(value)
    return value


def _flat(call: object) -> Json:
    if not isinstance(call := parsed(call), dict):
        return {}
    return {name: value for name, value in call.items() if name != "args"} | _flat(call.get("args"))


def _arguments(call: object) -> Json:
    given = _flat(call).items()
    return {name: v for name, v in given if name not in NOT_ARGUMENTS and v not in (None, "", [])}


def as_order(surface: Surface, call: object, result: Json, group: str = "orders") -> Sent:
    """A call that never ran is filed under as much of an operation as it names."""
    flat = _flat(call)
    tool, to, action = (fold(str(flat.get(name, ""))) for name in ("tool", "to", "action"))
    key = "answer" if group == "answers" else "order"
    for operation in surface.operations.values():
        words = [fold(word) for word in operation.key.split("/")]
        if words in (["order", to, action], [tool or to, action]):
            return Sent(operation.key, _arguments(call), result)
        if words[:2] == ["order", to]:
            key = operation.key.rpartition("/")[0]
    return Sent(key, _arguments(call), result)


def diary_of(row: LogRow) -> dict[str, str]:
    return {name: str(text) for name, text in _flat(_flat(row.params).get("diary")).items()}


def orders_of(surface: Surface, row: LogRow, reply: Json) -> Iterator[Sent]:
    """Those that ran, and the one for which a whole batch was refused."""
    if row.category == "action":
        if row.orders or row.code:
            yield Sent(row.operation or row.tool, _arguments(row.params), reply)
        return
    params = _flat(row.params)
    lists = {group: parsed(params.get(group)) or [] for group in ("answers", "orders")}
    batch = {group: rows if isinstance(rows, list) else [rows] for group, rows in lists.items()}
    if row.code and (fault := ROW_AT_FAULT.search(reply.get("err", ""))):
        group, number = fault[1], int(fault[2])
        call = batch[group][number] if number < len(batch[group]) else {}
        said = ROW_AT_FAULT.sub("", reply["err"], count=1) if fault[0][-1] != "]" else reply["err"]
        yield as_order(surface, call, reply | {"err": said, "whole_batch": True}, group)
    ran, results = list(row.orders), reply.get("results", [])
    calls = [(group, call) for group, rows in batch.items() for call in rows]
    for number in range(max(len(ran), len(results)) if ran else 0):  # a repeat runs nothing
        group, call = calls[number] if number < len(calls) else ("orders", {})
        result = results[number] if number < len(results) else None
        if result and (result.get("code") == "depends_on_refused" or not ran):
            yield as_order(surface, call, result, group)
        elif ran:
            logged = ran.pop(0)
            outcome = result or {"ok": logged.success, "code": logged.code}
            yield Sent(logged.operation, _arguments(call), outcome)
