"""A verb that was only declared in a spec is held to its effects, with no test written for it."""

import asyncio
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from civseat.core.dispatch import Dispatcher
from civseat.core.host import Host
from civseat.core.refusal import Refusal
from civseat.core.surface import Surface
from civseat_commands.cli.spec import generated_package
from civseat_commands.contract import reporting, runner
from civseat_commands.contract.servers import Server

LIBRARY = (Path(__file__).parents[1] / "toy/spec/library.yaml").read_text("utf-8")
RETITLE = """\
      retitle:
        doc: Give the book another title.
        args: {title: text}
        reply: {title: text}
        example: {id: 1, title: Emma}
        effects: [shows: {book.title: args.title}]
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    spec = tmp_path_factory.mktemp("spec")
    (spec / "a.yaml").write_text(
        LIBRARY.replace("      rebind:", RETITLE + "      rebind:"), "utf-8"
    )
    with generated_package(spec) as name:
        yield name


class Van:
    """Its retitle is sound until `fault` names a way for it to be wrong."""

    def __init__(self, package, fault):
        self.r, self.why = (import_module(f"{package}.{name}") for name in ("records", "refusals"))
        self.shelf = {n: self.r.Book(id=n, title=f"Volume {n}") for n in (1, 2, 3)}
        self.fault = fault

    def books(self):
        return list(self.shelf.values())

    def book_retitle(self, order):
        if order.id not in self.shelf or self.fault == "always refuses":
            raise Refusal(self.why.no_such_book(id=order.id))
        other = order.id % 3 + 1
        ids = {"does nothing": [], "wrong object": [other], "two objects": [order.id, other]}

        def plan():
            for id in ids.get(self.fault, [order.id]):
                self.shelf[id + 9 * (self.fault == "crashes")].title = order.title
            return self.r.BookRetitleDone(title=order.title)

        return plan


def run(package, fault, /, **more):
    surface = Surface.load(package)

    @contextmanager
    def open_server(scenario):
        dispatcher = Dispatcher(Host(surface, "van", Van(package, fault)))
        tools = [tool.listing for tool in surface.tools.values()]
        yield Server(
            tools, surface.instructions["van"], lambda *c: asyncio.run(dispatcher.call(*c))
        )

    plan = {"scenarios": ["shelf"], "only": ["desk/book/retitle"], "package": package} | more
    return runner.run(open_server, runner.Plan(seed=1, writes=True, fresh_games=True, **plan))


def test_the_sound_verb_is_confirmed(package):
    assert reporting.verdicts(run(package, None)) == {"desk/book/retitle": "confirmed"}


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        ("crashes", "no-server-error"),
        ("always refuses", "never-succeeds"),
        ("does nothing", "effect"),
        ("wrong object", "effect"),
        ("two objects", "touches"),
    ],
)
def test_a_faulty_verb_is_caught_in_a_few_calls(package, fault, rule):
    (case,) = run(package, fault).failed
    calls = case.failure.before + case.failure.during
    assert case.failure.breach.rule == rule
    assert len(calls) <= 2 and calls[0][1]["do"] == "retitle"


def test_a_server_of_another_surface_fails_on_its_tools(package):
    (case,) = run(package, None, package="civseat_generated", only=[]).failed
    assert case.failure.breach.rule == "tools-list"
