"""Cuts a long reply between rows, and says how to read the rest."""

from typing import Any

import msgspec

from civseat.core.surface import Call, Surface

encode = msgspec.json.Encoder().encode


def page(surface: Surface, call: Call, reply: object) -> bytes:
    """The reply as JSON. An object's rows are those of its lists, one list after another."""
    operation = call.operation
    text = encode(reply)
    limit = surface.reply_limit(call.values.get("detail"))
    offset = call.values.get("offset", 0)
    if not operation.continues or (len(text) < limit and not offset):
        return text
    whole = msgspec.json.decode(text)
    lists = (
        {"": whole} if isinstance(whole, list) else {n: whole.get(n, []) for n in operation.rows}
    )
    rows = [(name, row) for name, entries in lists.items() for row in entries]
    continuing = surface.operations[operation.continues]

    def cut(end: int) -> bytes:
        shown: dict[str, Any] = {name: [] for name in lists if name in whole or not name}
        for name, row in rows[offset:end]:
            shown[name].append(row)
        rest = Call(continuing, call.values | {"offset": end})
        more = {"next": rest.wire()} if end < len(rows) else {}
        return encode([*shown[""], *filter(None, [more])] if "" in shown else whole | shown | more)

    if len(text := cut(len(rows))) < limit:
        return text
    # The frame is measured with the longest offset that it could name. One row always goes out.
    room, end = limit - len(cut(offset)) - len(str(len(rows))) - len(',"args":{"offset":}'), offset
    while end < len(rows) and ((room := room - len(encode(rows[end][1])) - 1) > 0 or end == offset):
        end += 1
    return cut(end)
