"""Serves shed.yaml from a bridge with no engine, whose rules a test may replace."""

import asyncio
import json
from importlib import import_module

from civseat.core.dispatch import Dispatcher
from civseat.core.host import Host
from civseat.core.reading import Misread, Reader
from civseat.core.refusal import Refusal
from civseat.core.suggestions import worded
from civseat.core.surface import Surface

COLOURS = ("Red", "Sea Green", "Sea Blue", "Crème")


def cannot(**advice):
    return Refusal(("cannot", {"why": "no"}), **advice)


def work(do, id=None, **args):
    subject = {} if id is None else {"id": id}
    return {"thing": "tool", **subject, "do": do} | ({"args": args} if args else {})


class Bridge:
    def __init__(self):
        self.r = import_module("shed_generated.records")
        self.paints = {1: [("Red", 1)], 2: [("Red", 2), ("Sea Blue", 2), ("Sea Blue", 6)], 9: []}
        self.hooks = {1: ["wall"], 2: ["door", "wall"], 9: []}

    def names(self, kind):
        return {name: name for name in COLOURS}

    def tools(self):
        return {"kept": 3, "rows": [{"id": 5, "lost": True}, *({"id": id} for id in self.paints)]}

    def tool(self, id, row=0, bay=0, coats=1):
        if id not in self.paints:
            raise cannot(arg="id")
        if row > 9 or coats > 5:
            raise cannot()
        return {"n": id}

    def tools_weigh(self, ids):
        if set(ids) - set(self.paints):
            raise cannot(arg="ids")
        return {"n": len(ids)}

    def form(self, **blanks):
        return {"n": len(blanks)}

    def tool_paint_offers(self, id):
        self.tool(id)
        return [self.r.ToolPaintOffer(id=id, colour=c, coats=n) for c, n in self.paints[id]]

    def tool_paint(self, order):
        self.tool(order.id)
        return self._plan((order.colour, order.coats) in self.paints[order.id], arg="colour")

    def tool_hang(self, order):
        self.tool(order.id)
        return self._plan(order.hook in self.hooks[order.id], arg="hook")

    def tool_mark(self, order):
        return self._plan(order.id in self.paints, arg="id")

    tool_scrap = tool_mark

    def floor_oil(self, order):
        return self._plan(order.hook == "wall", arg="hook")

    def _plan(self, legal, **advice):
        if not legal:
            raise cannot(**advice)
        return lambda: {"n": 1}


class BatchHost(Host):
    def plan(self, call):
        if call.operation.tool != "chores":
            return super().plan(call)
        for job in call.values.get("jobs", ()):
            super().plan(job)
        return lambda: {"done": 0}


class Shed:
    def __init__(self):
        self.surface = Surface.load("shed_generated")
        self.bridge = Bridge()
        self.host = BatchHost(self.surface, "yard", self.bridge)

    def send(self, tool, arguments, caller=None):
        return asyncio.run(Dispatcher(self.host).call(tool, arguments, caller))

    def ask(self, tool, arguments):
        return json.loads(self.send(tool, arguments).text)

    def read(self, tool, arguments):
        """The first fault in words, if any, and the call or the nearest to it."""
        try:
            return None, Reader(self.surface, "yard", self.bridge.names).read(tool, arguments)
        except Misread as misread:
            text = self.surface.refusals[misread.refusal.code]
            return worded(text, misread.refusal.blanks), misread.nearest
