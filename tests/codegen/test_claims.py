"""Effects, touches, tries and agreements that generation rejects, each at its line."""

from pathlib import Path

import pytest

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import SpecError
from civseat_codegen.outputs import render

LIBRARY = (Path(__file__).parents[1] / "toy/spec/library.yaml").read_text("utf-8")
EFFECTS = "effects: [shows: {book.lent_to: args.reader}]"
LOOKUP = "book: {in: books, row: {id: args.id}}"


def effect(text):
    return EFFECTS, f"effects: [{text}]"


def agreement(text):
    return "lookups:", f"agreements: {{{text}}}\nlookups:"


FAULTS = [
    (*effect("shows: {book.lent: args.reader}"), "unknown field 'lent'; the nearest is 'lent_to'"),
    (*effect("shows: {bok.lent_to: args.reader}"), "unknown name 'bok'; the nearest is 'book'"),
    (*effect("shows: {book.lent_to: args.weeks}"), "of kind text, and 'args.weeks' of kind number"),
    (*effect("shows: {book.id: args.id + 1}"), "does not match"),
    (*effect("equals: {book.id: args.id}"), "unknown key 'equals'"),
    (*effect("rises: {book.title: 1}"), "'book.title' is of kind text"),
    (*effect("rises: {reply.due_in_days: 1}"), "is not part of a read, so it does not change"),
    (*effect("holds: {book.id: 1}"), "neither a list nor a text"),
    (*effect("at_most: {book.id: true}"), "needs a path or a value"),
    (*effect("when: {book.id: 1}"), "this claims nothing"),
    (*effect("{refused: on_lone, shows: {book.id: 1}}"), "the nearest is 'on_loan'"),
    (*effect("{refused: on_loan, shows: {refusal.name: book.title}}"), "unknown field 'name'"),
    (*effect("{games: [vann], gone: [book]}"), "the nearest is 'van'"),
    (*effect("{each: {one: book}, gone: [book]}"), "is not a list"),
    (*effect("{let: {books: book}, gone: [book]}"), "the name 'books' is taken"),
    (EFFECTS, "touches: [args.reader]", "cannot be touched"),
    (EFFECTS, "tries: [{args: {raeder: books.first.title}}]", "the nearest is 'reader'"),
    (LOOKUP, "book: {in: books, row: {id: book.id}}", "unknown name 'book'"),
    (*agreement("boks: [shows: {reply.count: 1}]"), "the nearest is 'books'"),
    (*agreement("books: [gone: [books]]"), "only for a verb's effects"),
    (*agreement("books: [shows: {reply: before.books}]"), "only a verb has a 'before'"),
]


def analyzed(folder, text):
    (folder / "library.yaml").write_text(text, "utf-8")
    return analyze(folder)


@pytest.mark.parametrize(("old", "new", "complaint"), FAULTS, ids=[f[2] for f in FAULTS])
def test_a_fault_is_told_once_at_its_line(tmp_path, old, new, complaint):
    with pytest.raises(SpecError) as raised:
        analyzed(tmp_path, LIBRARY.replace(old, new))
    ((place, text),) = raised.value.problems
    assert complaint in text
    assert place.line == LIBRARY[: LIBRARY.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    "new", ["", "effects: [shows: {reply.due_in_days: 14}]", "touches: [books]"]
)
def test_a_verb_must_say_what_a_read_shows_after_it(tmp_path, new):
    with pytest.raises(SpecError, match="desk/book/lend declares no effects"):
        analyzed(tmp_path, LIBRARY.replace(EFFECTS, new))


def test_the_reference_words_the_effects(tmp_path):
    page = render(analyzed(tmp_path, LIBRARY))["reference/desk.md"]
    assert "- `book.lent_to` is `args.reader`\n- the rest reads as before\n" in page
    assert "Here `book` is the row of `books` whose `id` is `args.id`." in page
