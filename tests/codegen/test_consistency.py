"""One fault at a time in a small spec: each is reported once, in the right words, at its line."""

import pytest

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import SpecError
from toy.specs import SHED, assemble

SCRAP = "scrap: {doc: Scrap it., drastic: true, reply: {n: int}"
NAMES = "names: {doc: Their names., reply: list of text"
ALL = "all: {doc: Burn it all., category: turn"
BROKEN_ERROR = "refusals: {internal_error: {doc: Broken., text: 'it broke: {cause'}}"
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


def test_a_spec_may_change_a_built_in_limit_or_refusal_and_keeps_the_rest(folder):
    (folder / "own.yaml").write_text(
        "limits: {choices: {value: 3, doc: Few.}}\n"
        "refusals: {unknown_tool: {doc: None., text: 'what is {got}?'}}\n",
        "utf-8",
    )
    spec = analyze(folder)
    assert (spec.limits["choices"].value, spec.limits["nesting"].value) == (3, 32)
    assert spec.refusals["unknown_tool"].text == "what is {got}?"
    assert "too_large" in spec.refusals


def test_a_reworded_refusal_has_only_the_blanks_that_the_core_fills(folder):
    (folder / "own.yaml").write_text(BROKEN_ERROR.replace("{cause", "{case}"), "utf-8")
    ((_, text),) = problems(folder)
    assert text == "unknown blank 'case'; the nearest is 'cause'"


def test_an_empty_folder_is_no_spec(tmp_path):
    ((_, text),) = problems(tmp_path)
    assert text == "no file has these sections: server, games, tools"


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
    (folder / "own.yaml").write_text(BROKEN_ERROR, "utf-8")
    edit(folder / SHED.name, "{why}", "{why")
    assert len(problems(folder)) == 2
