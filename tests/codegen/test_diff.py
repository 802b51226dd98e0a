import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from civseat_codegen.diff import Rule
from civseat_commands.cli import main

ROOT = Path(__file__).parents[2]
SHOP = """
server: {name: shop, instructions: Keep the shop., ignored: [noise]}
games: {paper: {doc: Paper.}, cloud: {doc: Cloud.}, spare: {doc: Spare.}}
attention: {glance: A glance.}
rows:
  sales: {doc: Sales., file: sales.jsonl, type: Sale, leaner: Stamp}
types:
  Size: {doc: A size., enum: [small, large], prefixes: [SIZE]}
  Count: {doc: A count., type: int, min: 1, max: 9}
  Label: {doc: A label., type: text, max: 20}
  Shelf: {doc: A shelf., type: int, listed_by: {read: stock/all, field: weight}}
  Tag: {doc: A tag., fields: {label: Label}}
  Mood: {doc: A mood., enum: [calm, busy]}
  Thing: {doc: A thing., fields: {name: text}}
  Box: {doc: A box., extends: Thing, fields: {weight: number, note: optional text}}
  Day: {doc: A day., type: int, min: 1}
  Stamp: {doc: A stamp., fields: {day: Day}}
  Sale: {doc: A sale., extends: Stamp, fields: {price: int}}
  Extra: {doc: More., fields: {tip: int}}
facts:
  till: {doc: The till., reply: {coins: int}}
tools:
  look:
    position: 1
    effect: read_only
    doc: Look.
    serves: objects
    selectors: {what: unknown_word, view: unknown_word}
    params: {what: text, view: optional text, count: optional int, args: optional map of any}
  act:
    position: 2
    effect: destructive
    doc: Act.
    serves: targets
    selectors: {to: unknown_word, action: unknown_word}
    params: {to: text, action: text, args: optional map of any}
    envelope: {key: optional text}
    adds: {ok: bool}
    may_add: Extra
  ring:
    position: 3
    effect: destructive
    doc: Ring.
    params: {}
    call:
      {doc: Ring., category: action, reply: {heard: bool}, effects: [shows: {reply.heard: true}]}
objects:
  stock:
    doc: The stock.
    views:
      all: {doc: All., args: {count: {type: Count, default: 3}}, reply: list of Box}
      best:
        doc: The best.
        gaps: {paper: it cannot sort}
        reply: {box: Box, mood: Mood, sell: row of box/sell, extra: optional Extra}
targets:
  box:
    doc: A box.
    verbs:
      sell:
        doc: Sell.
        off_turn: true
        args: {size: Size, tags: optional list of Tag, count: optional Count, shelf: optional Shelf}
        offers: {price: int}
        reply: {paid: int}
        example: {size: small}
      drop: {doc: Drop., args: {why: optional text, far: optional int}, reply: {gone: bool}}
"""
GONE = object()
SELL, DROP = "targets.box.verbs.sell", "targets.box.verbs.drop"
ALL, BEST = "objects.stock.views.all", "objects.stock.views.best"
NEW_CALL = {"doc": "New.", "reply": {"n": "int"}}


def write(folder, edits=None):
    spec = yaml.safe_load(SHOP)
    spec["limits"] = {
        name: {"value": 5000, "doc": "A limit."}
        for name in ("choices", "reply_bytes", "list_length", "text_length", "batch_length")
    }
    codes = ["too_large", "unknown_word", "sold_out"]
    spec["refusals"] = {code: {"doc": "No.", "text": "no"} for code in codes}
    for path, value in (edits or {}).items():
        *steps, key = path.split(".")
        node = spec
        for step in steps:
            node = node[step]
        old = node.pop(key) if value is GONE else node.get(key)
        if value is not GONE:
            node[key] = value(old) if callable(value) else value
    (folder / "parts").mkdir(parents=True, exist_ok=True)
    (folder / "parts/shop.yaml").write_text(json.dumps(spec, indent=1), "utf-8")
    return str(folder)


@pytest.fixture
def diff(tmp_path, capsys):
    def run(old, new):
        status = main(["diff", write(tmp_path / "old", old), write(tmp_path / "new", new)])
        printed = capsys.readouterr()
        assert printed.err == ""
        return status, printed.out

    return run


def backwards(entries):
    return dict(reversed(entries.items()))


# An edit, the one subject that it is reported under, its rule, and the rule of undoing it.
CASES = [
    ({"server.name": "store"}, "server", "server-renamed", "server-renamed"),
    ({"server.ignored": []}, "noise", "argument-removed", "argument-added"),
    ({"games.spare": GONE}, "spare", "game-removed", "game-added"),
    ({f"{DROP}.gaps": {"cloud": "no floor"}}, "act box drop", "gap-added", "gap-closed"),
    ({"tools.ring": GONE}, "ring", "tool-removed", "tool-added"),
    ({"tools.look.effect": "destructive"}, "look", "read-only-lost", "trait-changed"),
    ({"tools.act.selectors.to": "sold_out"}, "act", "selector-changed", "selector-changed"),
    ({"objects.stock.views": backwards}, "look stock", *["default-call-changed"] * 2),
    ({DROP: GONE}, "act box drop", "call-removed", "call-added"),
    ({"objects.stock.views.new": NEW_CALL}, "look stock new", "call-added", "call-removed"),
    ({"tools.ring.call.category": "turn"}, "ring", "category-changed", "category-changed"),
    ({f"{SELL}.off_turn": False}, "act box sell", "off-turn-lost", "trait-changed"),
    ({f"{SELL}.drastic": True}, "act box sell", "trait-changed", "trait-changed"),
    ({f"{DROP}.args.why": GONE}, "act box drop why", "argument-removed", "argument-added"),
    ({"tools.act.envelope": GONE}, "act key", "argument-removed", "argument-added"),
    (
        {f"{DROP}.args.why": "text", f"{DROP}.example": {"why": "old"}},
        "act box drop why",
        "argument-required",
        "argument-widened",
    ),
    ({"types.Tag.fields.ink": "text"}, "Tag.ink", "argument-required", "argument-removed"),
    (
        {"types.Count.goes_with": "shelf"},
        "act box sell count",
        "argument-required",
        "argument-widened",
    ),
    (
        {"tools.look.params.view": "text"},
        "look params.view",
        "argument-required",
        "argument-widened",
    ),
    ({"tools.look.params.count": GONE}, "look stock all count", "argument-moved", "argument-moved"),
    ({f"{DROP}.args.far": "optional text"}, "act box drop far", *["argument-type-changed"] * 2),
    (
        {f"{DROP}.args.far": "optional number"},
        "act box drop far",
        "argument-widened",
        "argument-type-changed",
    ),
    (
        {f"{DROP}.args.far": "optional any"},
        "act box drop far",
        "argument-widened",
        "argument-type-changed",
    ),
    (
        {f"{DROP}.args.far": "optional one or more int"},
        "act box drop far",
        "argument-widened",
        "argument-type-changed",
    ),
    ({"types.Shelf.listed_by.field": "name"}, "Shelf", *["argument-type-changed"] * 2),
    (
        {f"{DROP}.args.why": "optional Mood"},
        "act box drop why",
        "choices-narrowed",
        "argument-widened",
    ),
    ({"types.Size.lacking": {"cloud": ["large"]}}, "Size", "gap-added", "gap-closed"),
    ({"types.Size.enum": ["small"]}, "Size", "choices-narrowed", "argument-widened"),
    ({"types.Label.names": "brand"}, "Label", "choices-narrowed", "argument-widened"),
    ({"types.Count.max": 8}, "Count", "range-narrowed", "argument-widened"),
    ({"types.Count.min": GONE}, "Count", "argument-widened", "range-narrowed"),
    ({"types.Count.min": 2, "types.Count.max": 10}, "Count", "range-narrowed", "range-narrowed"),
    (
        {f"{DROP}.args.far": "optional Count"},
        "act box drop far",
        "range-narrowed",
        "argument-widened",
    ),
    ({"types.Label.max": GONE}, "Label", "argument-widened", "length-narrowed"),
    ({"types.Size.prefixes": []}, "Size", "prefix-removed", "argument-widened"),
    (
        {f"{ALL}.args.count.default": 4},
        "look stock all count",
        "default-changed",
        "default-changed",
    ),
    (
        {"types.Box.fields.note": {"type": "text", "default": "-"}},
        "Box.note",
        *["default-changed"] * 2,
    ),
    ({"types.Thing.fields": {}}, "Thing.name", "field-removed", "field-added"),
    ({f"{BEST}.reply.mood": GONE}, "look stock best reply.mood", "field-removed", "field-added"),
    ({f"{SELL}.offers": {}}, "act box sell offer.price", "field-removed", "field-added"),
    ({"tools.act.adds": GONE}, "act reply.ok", "field-removed", "field-added"),
    ({"types.Extra.fields.tip": "text"}, "Extra.tip", "field-type-changed", "field-type-changed"),
    ({"types.Sale.fields": {}}, "Sale.price", "field-removed", "field-added"),
    ({"types.Box.fields.note": "text"}, "Box.note", "field-narrowed", "field-optional"),
    ({f"{DROP}.reply.gone": "flag"}, "act box drop reply.gone", "field-optional", "field-narrowed"),
    ({"rows.sales.leaner": GONE}, "Sale.price", "field-narrowed", "field-optional"),
    ({"types.Box.fields.weight": "int"}, "Box.weight", "field-narrowed", "field-type-changed"),
    ({f"{ALL}.reply": "Box"}, "look stock all reply", "field-type-changed", "field-type-changed"),
    ({"types.Mood.enum": ["calm", "busy", "shut"]}, "Mood", "field-widened", "field-narrowed"),
    (
        {f"{DROP}.effects": [{"falls": {"stock/all.count": 1}}]},
        "act box drop",
        "effect-added",
        "effect-removed",
    ),
    (
        {"agreements": {"stock/best": [{"holds": {"stock/all": "reply.box"}}]}},
        "look stock best",
        "agreement-added",
        "agreement-removed",
    ),
    ({"types.Day.min": 0}, "Day", "field-widened", "field-narrowed"),
    ({"tools.ring.call.touches": ["stock/all"]}, "ring", "touch-added", "touch-removed"),
    ({"refusals.sold_out": GONE}, "sold_out", "refusal-removed", "refusal-added"),
    ({"limits.text_length.value": 30}, "text_length", "limit-lowered", "limit-changed"),
    ({"rows": GONE}, "sales.jsonl", "file-removed", "file-added"),
    (
        {"spellings": {"Size": {"names": {"big": "large"}}}},
        "Size",
        "spelling-added",
        "spelling-removed",
    ),
    ({"attention": GONE}, "glance", "attention-removed", "attention-added"),
    ({"refusals.sold_out.text": "none left"}, "sold_out", "wording-changed", "wording-changed"),
    ({"types.Box.doc": "A carton."}, "Box", "wording-changed", "wording-changed"),
]
RULES = {rule.id: rule for rule in Rule}


def reported(markdown):
    return re.findall(r"^- `(.+?)`: .* \(`([a-z-]+)`\)$", markdown, re.M)


@pytest.mark.parametrize(("edits", "subject", "done", "undone"), CASES)
def test_a_change_and_its_undoing_each_earn_one_rule(diff, edits, subject, done, undone):
    for old, new, rule in ((None, edits, done), (edits, None, undone)):
        status, markdown = diff(old, new)
        found = [line for line in reported(markdown) if line[1] != "wording-changed"]
        assert (found or reported(markdown)) == [(subject, rule)]
        assert status == RULES[rule].breaks == markdown.startswith("### Breaking")


def test_every_rule_has_a_case():
    assert {rule for case in CASES for rule in case[2:]} == set(RULES)


UNSEEN = {
    "nothing": {},
    "a renamed type": {
        "types.Tag": GONE,
        "types.Sticker": {"doc": "A tag.", "fields": {"label": "Label"}},
        f"{SELL}.args.tags": "optional list of Sticker",
    },
    "a reply given a name": {
        "types.Paid": {"doc": "Paid.", "fields": {"paid": "int"}},
        f"{SELL}.reply": "Paid",
    },
    "a field moved out of a base": {"types.Box.extends": GONE, "types.Box.fields.name": "text"},
    "fields in another order": {"types.Box.fields": backwards, f"{SELL}.args": backwards},
    "how a view is served": {"facts.till.reply": {"notes": "int"}, f"{ALL}.needs": ["till"]},
}


@pytest.mark.parametrize("edits", UNSEEN.values(), ids=UNSEEN)
def test_what_no_client_sees_is_no_change(diff, edits):
    assert diff(None, edits) == diff(edits, None) == (0, "Nothing changed for clients.\n")


def test_a_type_both_sent_and_received_can_neither_widen_nor_narrow(diff):
    both = {f"{SELL}.reply.size": "Size"}
    wider = both | {"types.Size.enum": ["small", "large", "huge"]}
    assert reported(diff(both, wider)[1]) == [
        ("Size", "field-widened"),
        ("Size", "argument-widened"),
    ]
    assert diff(both, wider)[0] == diff(wider, both)[0] == 1


def test_the_markdown_tells_a_shared_change_once_with_its_calls(diff):
    assert diff(None, {"types.Thing.fields": {"title": "text"}, DROP: GONE})[1] == (
        "### Breaking changes\n\n"
        "- `act box drop`: the call is gone. (`call-removed`)\n"
        "- `Thing.name`: the field is gone."
        " Reaches `look stock all`, `look stock best`. (`field-removed`)\n\n"
        "### Compatible changes\n\n"
        "- `Thing.title`: the field is new."
        " Reaches `look stock all`, `look stock best`. (`field-added`)\n"
    )


def test_the_listing_budget_neither_breaks_clients_nor_stops_a_comparison(diff):
    old, new = ({"limits.listing_bytes": {"value": n, "doc": "A budget."}} for n in (9, 1))
    status, markdown = diff(old, new)
    assert (status, reported(markdown)) == (0, [("listing_bytes", "limit-changed")])


def test_the_real_spec_equals_itself(capsys):
    assert main(["diff", str(ROOT / "spec"), str(ROOT / "spec")]) == 0
    assert capsys.readouterr().out == "Nothing changed for clients.\n"


def git(*arguments):
    who = ["-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], check=True, capture_output=True).stdout


@pytest.fixture
def history(tmp_path, monkeypatch):
    """Tags whole, broken and lean, under a work tree with changes of its own."""
    if not shutil.which("git"):
        pytest.skip("no git on PATH")
    monkeypatch.chdir(tmp_path)
    git("init")
    write(tmp_path / "other/api")
    for tag, edits in (("whole", {}), ("broken", {f"{ALL}.reply": "Bxo"}), ("lean", {DROP: GONE})):
        write(tmp_path / "spec", edits)
        git("add", "-A")
        git("commit", "-m", tag)
        git("tag", tag)
    write(tmp_path / "spec", {DROP: GONE, "tools.ring": GONE})


def test_revisions_and_folders_mix_and_the_work_tree_stays(history, capsys, monkeypatch):
    def run(*arguments):
        return main(["diff", *arguments]), reported(capsys.readouterr().out)

    before = git("status", "--porcelain"), git("diff")
    assert run("whole", "HEAD") == (1, [("act box drop", "call-removed")])
    assert run("lean", "HEAD~2") == (0, [("act box drop", "call-added")])
    assert run("HEAD", "spec") == (1, [("ring", "tool-removed")])
    assert run("whole", "lean", "--spec", "other/api/") == (0, [])
    assert (git("status", "--porcelain"), git("diff")) == before
    monkeypatch.chdir("other")
    assert run("whole", "HEAD") == (1, [("act box drop", "call-removed")])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["nope", "HEAD"], r"civseat: 'nope' is neither a folder nor a git revision"),
        (["", "HEAD"], r"civseat: '' is neither"),
        (["whole", "lean", "--spec", "api"], r"civseat: revision 'whole' has no folder 'api'"),
        (
            ["whole", "lean", "--spec", "spec/parts/shop.yaml"],
            r"civseat: revision 'whole' has no folder",
        ),
        (["whole", "broken"], r"broken:spec/parts/shop\.yaml:\d+: unknown type 'Bxo'"),
        ([".git", "spec"], r"\.git:1: no file has these sections: server, games, tools"),
    ],
)
def test_what_cannot_be_compared_is_one_line_and_exit_2(history, capsys, arguments, complaint):
    assert main(["diff", *arguments]) == 2
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert re.match(complaint, line)
    assert printed.out == ""


def test_the_page_lists_exactly_the_rules():
    page = (ROOT / "docs/spec.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (yes|no) \| (.+) \|$", page, re.M)
    assert rows == [(rule.id, "yes" if rule.breaks else "no", rule.purpose) for rule in Rule]
