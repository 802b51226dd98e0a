"""A spec of another domain, generated and served by the same generator and core."""

import asyncio
import importlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from civseat.core.dispatch import Dispatcher
from civseat.core.host import Host
from civseat.core.refusal import Refusal
from civseat.core.surface import Surface
from civseat_commands.cli import main
from civseat_commands.contract.checks import Contract
from civseat_commands.contract.probe import LiveProbe
from civseat_commands.contract.subject import Subject
from toy.specs import assemble

ROOT = Path(__file__).parents[2]
READERS = ("Card Holder One", "Card Holder Two")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    spec, out = tmp_path_factory.mktemp("spec"), tmp_path_factory.mktemp("out")
    assemble(Path(__file__).parent / "spec/library.yaml", spec)
    assert main(["generate", "--spec", str(spec), "--out", str(out)]) == 0
    sys.path.insert(0, str(out))
    yield out
    sys.path.remove(str(out))


class Van:
    def __init__(self, count):
        self.r = importlib.import_module("lending_generated.records")
        self.why = importlib.import_module("lending_generated.refusals")
        self.shelf = {n: self.r.Book(id=n, title=f"Volume {n}") for n in range(1, count + 1)}

    def names(self, kind):
        return {name: name for name in READERS}

    def books(self):
        return list(self.shelf.values())

    def book(self, id):
        if id not in self.shelf:
            raise Refusal(self.why.no_such_book(id=id), arg="id")
        return self.shelf[id]

    def book_lend_offers(self, id):
        free = not self.book(id).lent_to
        return [self.r.BookLendOffer(id=id, reader=name) for name in READERS if free]

    def book_lend(self, order):
        book = self.book(order.id)
        if book.lent_to:
            raise Refusal(self.why.on_loan(title=book.title, reader=book.lent_to))

        def plan():
            book.lent_to = order.reader
            return self.r.BookLendDone(due_in_days=7 * order.weeks)

        return plan

    def book_take_back(self, order):
        book = self.book(order.id)
        if not book.lent_to:
            raise Refusal(self.why.on_shelf(title=book.title))

        def plan():
            book.lent_to = None
            return self.r.BookTakeBackDone(title=book.title)

        return plan


@pytest.fixture
def send(generated):
    dispatcher = Dispatcher(Host(Surface.load("lending_generated"), "van", Van(400)))
    return lambda tool, arguments: asyncio.run(dispatcher.call(tool, arguments))


def test_its_generated_tests_pass(send):
    probe = LiveProbe(Subject(Contract("lending_generated"), send, "van"), seed=1, examples=10)
    probe.look_around()
    properties = vars(importlib.import_module("lending_generated.properties"))
    tests = [test for name, test in properties.items() if name.startswith("test_")]
    assert len(tests) == 9
    for test in tests:
        test(probe)
    assert probe.subject.tally.confirmed >= {"desk/book/lend", "desk/book/take_back"}


def test_it_is_read_refused_and_mended_like_any_other(send):
    lend = {"thing": "Book", "id": "7", "do": "lend", "args": '{"reader": "CARD_CARD_HOLDER_TWO"}'}
    assert json.loads(send("desk", lend).text) == {"ok": True, "due_in_days": 14}
    refusal = json.loads(send("desk", {"thing": "book", "id": 8, "do": "take_back"}).text)
    assert refusal["err"] == "Volume 8 is on the shelf"
    assert "example" not in refusal  # taking back another book is another order
    slip = json.loads(send("desk", {"thing": "book", "id": 7, "do": "take_bakc"}).text)
    assert slip["example"] == {"thing": "book", "id": 7, "do": "take_back"}
    gap = json.loads(send("desk", {"thing": "book", "id": 8, "do": "rebind"}).text)
    assert gap["err"] == "van lacks book rebind: it carries no press; it is served by town"


def test_a_long_list_comes_whole_in_pages(send):
    ids, read = [], {"at": "books"}
    while read:
        text = send("look", read).text
        assert len(text) < 8000
        rows = json.loads(text)
        read = rows[-1].get("next")
        ids += [row["id"] for row in rows if "id" in row]
    assert ids == list(range(1, 401))


def test_its_output_passes_ruff_and_mypy(generated):
    config = ["--config", str(ROOT / "pyproject.toml")]
    for command in (
        ["ruff", "check", *config, "--ignore", "I"],
        ["ruff", "format", "--check", *config],
        ["mypy", "--strict"],
    ):
        subprocess.run(
            [sys.executable, "-m", *command, "lending_generated"], cwd=generated, check=True
        )
    for cache in generated.glob(".*_cache"):
        shutil.rmtree(cache)


@pytest.mark.parametrize(
    "folder", ["codegen", "runtime/civseat/core", "commands/civseat_commands/contract"]
)
def test_no_civ_word_is_known_there(folder):
    words = re.compile(r"\b(civs?|cit(y|ies)|citar|tech|plots?|empire|rivals?|diary|hex)\b", re.I)
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".j2")]
    assert sources
    assert [path.name for path in sources if words.search(path.read_text("utf-8"))] == []
