"""Tries every read, as a real MCP client."""

import time
from collections.abc import Sequence

import msgspec

from civseat.surface import Call, Json
from civseat_commands.connection import Connection, started
from civseat_commands.contract.checks import Breach, Contract, refused
from civseat_commands.doctor.report import Report


async def check(report: Report, command: Sequence[str], game: str) -> None:
    contract = Contract("civseat_generated")
    operations = contract.surface.operations.values()
    reads = [op for op in operations if op.category == "query" and game not in op.gaps]
    times: dict[str, float] = {}
    empty = []
    async with started(command, "civseat-doctor") as server:
        first = await server.call("turn", {})
        if not first["ok"]:
            return report.fail(first["err"])
        for read in reads:
            start = time.perf_counter()
            try:
                reply = await _try(server, contract, read.tool, Call(read, read.example).wire())
            except Breach as breach:
                report.fail(f"{read.title}: {breach}")
                continue
            if refused(reply):
                empty.append(read.title)
            else:
                times[read.title] = time.perf_counter() - start
    if empty:
        report.note(f"nothing in the game yet for: {', '.join(empty)}")
    slowest = max(times, key=times.__getitem__)
    took = f"{slowest} took the longest, {times[slowest] * 1000:.0f} ms"
    return report.ok(f"{len(times)} of {len(reads)} reads answered at turn {first['turn']}; {took}")


async def _try(server: Connection, contract: Contract, tool: str, call: Json) -> object:
    """Send the spec's example and, as its ids are made up, then its refusal's example."""
    text, is_error = await server.send(tool, call)
    if is_error and (example := msgspec.json.decode(text).get("example")):
        contract.check(tool, call, text, is_error)
        call = example
        text, is_error = await server.send(tool, call)
    return contract.check(tool, call, text, is_error)
