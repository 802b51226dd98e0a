"""Specs that the runtime would break on, and the slips of someone new to YAML or to the spec."""

import re

import pytest

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import SpecError
from toy.specs import SHED

SOURCE = SHED.read_text("utf-8")
HOOKS = "[ceiling, door, wall]"
WORK = "params: {thing: text, id: optional int, do: text, job: optional text,"


def limit(name, value, complaint):
    return (
        "refusals:",
        f"limits: {{{name}: {{value: {value}, doc: L.}}}}\nrefusals:",
        name,
        complaint,
    )


# What is replaced, by what, the text on the line that is blamed, and the complaint.
UNSERVABLE = [
    ("    adds: {ok: bool}\n", "", "work:", "give 'work' adds: {ok: bool}"),
    ("adds: {ok: bool}", "adds: {ok: optional text}", "work:", "gets ok"),
    ("adds: {ok: bool}", "adds: {ok: bool, m: int}", "work:", "gets 'm'; make it optional"),
    ("doc: Read.", "doc: Read.\n    adds: {ok: bool}", "look:", "gets 'ok'; make it optional"),
    ("names: colour", "names: color", "Colour:", "names 'color'; the nearest is 'colour'"),
    ("names: {colour", "# {colour", "Colour:", "declare each in the section 'names'"),
    limit("mesage_bytes", 9000, "did you mean 'message_bytes'?"),
    limit("nesting", 1, "'nesting' to be at least 3"),
    limit("nesting", 500, "at most 100"),
    limit("message_bytes", 10, "'message_bytes' to be at least 1000"),
    limit("text_length", 3, "'text_length' to be at least 7"),
    limit("full_reply_bytes", 7000, "to be at least 8000"),
    ("params: {what: text}", "params: {what: int}", "what: int", "so it is text"),
    (WORK, WORK + " colur: optional text,", "colur", "the nearest is 'colour'"),
    (WORK, WORK + " coats: optional text,", "thing: text", "another type than work/tool/paint"),
    (WORK, WORK.replace("optional int", "int"), "thing: text", "do not take 'id'"),
    (WORK + " args: optional map of any", WORK + " args: text", "thing: text", "map of any"),
    ("ignored: [wait]", "ignored: [job]", "thing: text", "ignored parameters"),
    (HOOKS, "[door, wall, Wall]", "Hook:", "'wall' and 'Wall' are read alike"),
    (HOOKS, "[door, '+', '-']", "Hook:", "'+' and '-' are read alike"),
    (HOOKS, "[door, 'null']", "Hook:", "read as no value"),
    ("      turn: {", "      s_crap: {", "work:", "'scrap' and 's_crap'"),
    ("wet: optional", "h_ook: optional", "default:", "'h_ook' and 'hook'"),
    ("offset: {type: Offset, default: 0}, ", "", "All.|Their names.", "'offset: optional int'"),
    (", listed_by: {read: tools, where: {lost: false}}", "", "paint:|it[.]", "needs listed_by"),
]  # fmt: skip
SLIPS = [
    ("doc: A volume.,", "doc: A volume, in litres.,", "Litres:", "a comma ends a text"),
    ("doc: A tag.,", "doc: A tag, big, red,", "Tag:", "put the whole text in quotes"),
    ("doc: Read.", "doc: Read: all of it", "all of it", "put the whole text in quotes"),
    ("doc: Read.", "doc: `look` reads", "`look`", "put the whole text in quotes"),
    ("doc: Read.", "doc: {what} is read", "is read", "put the whole text in quotes"),
    ('"cannot: {why}"', "no, {why}", "cannot:", "quote"),
    ('"cannot: {why}"', "not for {why}", "cannot:", "put the whole text in quotes"),
    ("doc: Read.", "doc: 42", "42", "put the whole text in quotes"),
    ("A label., type: text", "A label., type: string", "Label:", "write 'text'"),
    ("wet: optional bool", "wet: optional string", "wet:", "unknown type 'string'; write 'text'"),
    ("wet: optional bool", "wet: boolean", "wet:", "write 'bool'"),
    ("wet: optional bool", "wet: list[int]", "wet:", "write 'list of TYPE'"),
    ("wet: optional bool", "wet: bool?", "wet:", "write 'optional TYPE'"),
    ("    doc: Work.", "    doc: Work.\n    description: W.", "description", "write 'doc'"),
    ("effect: read_only", "effect: harmless", "harmless", "choices are read_only, destructive"),
    ("    doc: Read.", "\tdoc: Read.", "Read.", "this indentation is wrong: use spaces"),
    ("    doc: Read.", "     doc: Read.", "Read.", "this indentation is wrong"),
    ("    doc: Read.", "   doc: Read.", "Read.", "this indentation is wrong"),
    ("    adds: {ok", "  adds: {ok", "adds:", "'adds' belongs under 'work'"),
    ("  Tool: {doc", "Tool: {doc", "Tool:", "'Tool' belongs under 'types'"),
    ("\nrefusals:\n", "\n  refusals:\n  ", "refusals:", "'refusals' belongs beside 'targets'"),
    ("      all: {", "    all: {", "all:", "'all' belongs under 'calls'"),
    ("        reply: {n: int}\n\ntarg", "          reply: {n: int}\n\ntarg", "reply:",
     "'reply' belongs beside 'args'"),
    ("Has no lathe.}", "Has no lathe.", "works:", "the '{' on line 4 is not closed"),
]  # fmt: skip
CASES = UNSERVABLE + SLIPS


@pytest.mark.parametrize(("old", "new", "blamed", "complaint"), CASES, ids=[c[-1] for c in CASES])
def test_it_is_rejected_at_its_line_with_advice(tmp_path, old, new, blamed, complaint):
    assert SOURCE.count(old) == 1
    edited = SOURCE.replace(old, new)
    (tmp_path / "shed.yaml").write_text(edited, "utf-8")
    with pytest.raises(SpecError) as raised:
        analyze(tmp_path)
    for place, text in raised.value.problems:
        assert complaint in text
        assert re.search(blamed, edited.splitlines()[place.line - 1])
