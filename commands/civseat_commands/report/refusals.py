"""The refusals of a run, the most frequent first."""

from collections.abc import Iterator

import msgspec

from civseat.core.surface import Json
from civseat_generated.records import LogRow


def _refused(row: LogRow) -> Iterator[tuple[str, str, str]]:
    """The operation, code and err of each refusal in one call."""
    failed = [(n, order) for n, order in enumerate(row.orders or ()) if order.code]
    if not (row.code or failed):
        return
    try:
        reply = msgspec.json.decode(row.result, type=dict)
    except msgspec.DecodeError:
        reply = {}
    results = reply.get("results", ())
    for n, order in failed:
        result = results[n] if n < len(results) else reply
        yield order.operation, order.code or "", result.get("err", "")
    # A lone order's refusal is also its call's.
    if row.code and all(order.code != row.code for _, order in failed):
        yield row.operation or row.tool, row.code, reply.get("err", "")


def recurring(log: list[LogRow]) -> list[Json]:
    groups: dict[tuple[str, str], Json] = {}
    for row in log:
        for operation, code, err in _refused(row):
            first = {"operation": operation, "code": code, "count": 0, "turn": row.turn, "err": err}
            groups.setdefault((operation, code), first)["count"] += 1
    return sorted(groups.values(), key=lambda group: -group["count"])
