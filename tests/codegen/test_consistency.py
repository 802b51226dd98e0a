"""One fault at a time in a small spec: each is reported once, in the right words, at its line."""

import pytest

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import SpecError
from toy.specs import SHED, assemble

SCRAP = "scrap: {doc: Scrap it., drastic: true, reply: {n: int}"
NAMES = "names: {doc: Their names., reply: list of text"
ALL = "all: {doc: Burn it all., category: turn"
TYPES = "  Tool: {doc"
# What is replaced, by what, the text on the line that is blamed, and the complaint.
FAULTS = [
    ("call of work, tag: optional Tag}\n    call", "call of wrok, tag: optional Tag}\n    call",
     "wrok", "unknown tool 'wrok'; the nearest is 'work'"),
    (NAMES, "names: {doc: N., reply: offer of tool/hang", "names: {", "declares no offers"),
    (NAMES, "names: {doc: N., reply: row of tools", "names: {", "unknown verb 'tools'"),
    (NAMES, "names: {doc: N., reply: row of chores", "names: {", "unknown verb 'chores'"),
    ("read: tools", "read: tool/hang", "ToolId: {", "unknown read 'tool/hang'"),
    ("read: tools", "read: chores", "ToolId: {", "unknown read 'chores'"),
    ("{yard: no lathe}", "{yard: none, works: none}", "turn: {", "no game serves this"),
    ("params: {what: text}", "params: {wat: text}", "burn:", "unknown parameter 'what'"),
    ("{what: unknown_action}", "{what: unknown_act}", "burn:", "unknown refusal 'unknown_act'"),
    ("{what: unknown_action}", "{what: cannot}", "cannot: {", "unknown blank 'why'"),
    ("{why}", "{why.not}", "cannot: {", "a plain {name}"),
    ("{why}", "{why", "cannot: {", "expected '}'"),
    ("    selectors: {what: unknown_action}\n", "", "burn:", "a tool has call and no selector"),
    ("    params: {jobs:", "    selectors: {tag: unknown_action}\n    params: {jobs:", "chores:",
     "a tool has call and no selector"),
    ("4\n    effect: destructive", "4\n    effect: read_only", "all: {", "'burn' is read-only"),
    (ALL, ALL + ", args: {a: flag, b: flag}", "all: {", "'burn' publishes neither 'a' nor 'args'"),
    (ALL, ALL + ", continues: tool/hang", "all: {", "unknown read 'tool/hang'"),
    (TYPES, "  ToolScrap: {doc: S., type: int}\n" + TYPES, "scrap: {", "'ToolScrap' is also made"),
    (TYPES, "  BurnAll: {doc: S., type: int}\n" + TYPES, "all: {", "'BurnAll' is also made"),
    (TYPES, "  ToolScrapDone: {doc: S., type: int}\n" + TYPES, "scrap: {", "this reply's record"),
    (SCRAP, "scrap: {doc: S., reply: int", "scrap: {", "a verb's reply is a record"),
    (SCRAP, SCRAP + ", args: {id: int}", "scrap: {", "'id' is also made"),
    ("offers: {}", "offers: {coats: int}", "paint:", "'coats' is reserved"),
    (SCRAP, SCRAP + ", attention: near", "scrap: {", "unknown attention 'near'"),
    (NAMES, NAMES + ", needs: [tools/names]", "names: {", "'tools/names' is itself derived"),
    (NAMES, NAMES + ", needs: [tools], full_needs: [tols]", "names: {", "view or verb 'tols'"),
    ("objects:", "facts:\n  tools_names: {doc: N., reply: int}\nobjects:", "  names: {",
     "'tools_names' is also made from"),
    ("hook: optional Hook", "hook: {type: Hook, default: dor}", "dor}", "unknown default 'dor'"),
    ("A volume., type: number,", "A volume.,", "Litres: {", "exactly one of type, enum and fields"),
    ("A tag.,", "A tag., type: int,", "Tag: {", "exactly one of type, enum and fields"),
    ("A tag.,", "A tag., extends: Coats,", "Tag: {", "'Coats' is not a record"),
    (TYPES, "  Big: {doc: B., extends: Tag, fields: {back: int}}\n" + TYPES, "Big: {",
     "'back' is inherited already"),
    ("A volume., type: number", "A volume., type: numbr", "Litres: {", "the nearest is 'number'"),
    ("A tag.,", "@tag,", "Tag: {", "not YAML"),
    ("games:", "games: }", "games:", "not YAML"),
    ("  yard: {doc", "  yard: }{doc", "yard: }", "not YAML"),
    ("params: {jobs: optional list of call of work,", "params: {about: optional text,", "call:",
     "'chores' publishes neither 'jobs' nor 'args'"),
    ("destructive\n    doc: Several jobs.", "read_only\n    doc: Several jobs.", "call:",
     "'chores' is read-only"),
]  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    return assemble(SHED, tmp_path)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")
    return text.replace(old, new).splitlines()


def problems(folder):
    with pytest.raises(SpecError) as raised:
        analyze(folder)
    return raised.value.problems


@pytest.mark.parametrize(("old", "new", "blamed", "complaint"), FAULTS, ids=[f[-1] for f in FAULTS])
def test_a_fault_is_reported_once_at_its_line(folder, old, new, blamed, complaint):
    lines = edit(folder / SHED.name, old, new)
    ((place, text),) = problems(folder)
    assert complaint in text
    assert blamed in lines[place.line - 1]


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("limits.yaml", "  choices:", "  options:", "the limit 'choices' is missing"),
        ("input.yaml", "  too_large:", "  too_big:", "the refusal 'too_large' is missing"),
        ("input.yaml", "({cause};", "({case};", "unknown blank 'case'; the nearest is 'cause'"),
        ("schema.json", '"$defs":', '"$defs"', "cannot be read"),
        (SHED.name, "server: {", "# server: {", "no file has a 'server' section"),
    ],
)
def test_what_the_core_relies_on_must_be_there(folder, file, old, new, complaint):
    edit(folder / file, old, new)
    ((_, text),) = problems(folder)
    assert complaint in text


def test_a_folder_without_a_schema_is_no_spec(tmp_path):
    ((place, text),) = problems(tmp_path)
    assert (str(place), text[:14]) == (f"{tmp_path.as_posix()}/schema.json:1", "cannot be read")


def test_a_range_may_hold_one_number_and_a_file_may_be_empty(folder):
    edit(folder / SHED.name, "min: 0, max: 5", "min: 5, max: 5")
    (folder / "empty.yml").touch()
    litres = analyze(folder).types["Litres"]
    assert (litres.least, litres.most) == (5, 5)


def test_a_verb_without_offers_may_still_be_a_row(folder):
    edit(folder / SHED.name, NAMES, "names: {doc: N., reply: list of row of tool/hang")
    assert analyze(folder).operation("tools/names").reply.item.of == "tool/hang"


def test_no_verb_is_served_by_a_read_only_tool(folder):
    edit(folder / SHED.name, "destructive\n    serves", "read_only\n    serves")
    verbs = 6
    complaint = "'work' is read-only, so its category must be query"
    assert [text for _, text in problems(folder)] == [complaint] * verbs


def test_one_broken_refusal_does_not_hide_the_next(folder):
    edit(folder / "input.yaml", "({cause};", "({cause;")
    edit(folder / SHED.name, "{why}", "{why")
    assert len(problems(folder)) == 2
