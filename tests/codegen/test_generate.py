import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from civseat_commands.cli import main
from toy.specs import SHED

ROOT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "spec", tmp_path / "spec")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_output_is_the_committed_bytes_even_with_generated_broken(project, hash_seed):
    broken = project / "broken/civseat_generated"
    broken.mkdir(parents=True)
    (broken / "__init__.py").write_text("raise SystemExit(9)", "utf-8")
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(broken.parent)}
    subprocess.run([sys.executable, "-m", "civseat", "generate"], env=environment, check=True)
    assert contents(project / "generated") == contents(ROOT / "generated")


def left_by_an_earlier_run(package):
    shutil.copy(package / "bridge.py", package / "extra.py")
    with (package / "files.txt").open("a", encoding="utf-8") as listing:
        listing.write("civseat_generated/extra.py\n")


@pytest.mark.parametrize(
    ("how", "damage"),
    [
        ("changed", lambda folder: (folder / "records.py").write_text("", "utf-8")),
        ("missing", lambda folder: (folder / "bridge.py").unlink()),
        ("stale", left_by_an_earlier_run),
    ],
)
def test_check_fails_on_drift_and_generate_mends_it(project, capsys, how, damage):
    assert main(["generate"]) == main(["generate", "--check"]) == 0
    damage(project / "generated/civseat_generated")
    damaged = contents(project / "generated")
    assert main(["generate", "--check"]) == 1
    assert f"{how}: generated/civseat_generated/" in capsys.readouterr().out
    assert contents(project / "generated") == damaged
    assert main(["generate"]) == main(["generate", "--check"]) == 0


@pytest.fixture
def docs(tmp_path):
    """Generates the shed into a folder of pages, after any edit to its spec."""
    (tmp_path / "docs/reference").mkdir(parents=True)

    def generate(old="", new=""):
        (tmp_path / "shed.yaml").write_text(SHED.read_text("utf-8").replace(old, new), "utf-8")
        return main(["generate", f"--spec={tmp_path}", f"--out={tmp_path / 'docs'}"])

    return tmp_path / "docs/reference", generate


def test_only_what_an_earlier_run_wrote_is_removed(docs):
    pages, generate = docs
    (pages / "guide.md").write_text("Mine.", "utf-8")
    assert generate() == 0
    shutil.copy(pages / "burn.md", pages / "my-copy.md")
    (pages.parent / "shed_generated/notes.txt").touch()
    before = contents(pages.parent).keys()
    assert generate("  burn:", "  torch:") == 0
    assert before - contents(pages.parent).keys() == {Path("reference/burn.md")}
    (pages / "torch.md").write_text("Mine too.", "utf-8")
    assert generate() == 0
    assert (pages / "torch.md").read_text("utf-8") == "Mine too."


def test_a_page_of_the_same_name_is_not_overwritten(docs, capsys):
    pages, generate = docs
    (pages / "README.md").write_text("Mine.", "utf-8")
    assert generate() == 2
    assert "README.md is not generated" in capsys.readouterr().err
    assert contents(pages.parent) == {Path("reference/README.md"): b"Mine."}


VERB = "targets:\n  crate:\n    doc: A crate.\n    verbs:\n      open:\n        doc: Open it.\n"
REPLY = "        reply: {full: bool}\n"


def typed(keys, complaint):
    return f"types:\n  Odd: {{doc: Odd., {keys}}}\n", 2, complaint


def nested(call, complaint):
    args = "        args: {then: list of call of order}\n"
    return VERB + REPLY + args + f"        example: {{then: [{call}]}}\n", 9, complaint


BROKEN = {
    "dangling type": (VERB + REPLY + "        args: {r: Raduis}\n", 8, "the nearest is 'Radius'"),
    "unknown key": (VERB + REPLY + "        exmaple: {}\n", 8, "the nearest is 'example'"),
    "duplicate key": (VERB + REPLY + "        doc: Again.\n", 8, "first at spec/zz.yaml:6"),
    "duplicate across files": (
        "types:\n  Radius: {doc: Again., type: int}\n",
        2,
        "spec/types.yaml:",
    ),
    "example of the wrong type": (
        VERB + REPLY + "        args: {r: Radius}\n        example:\n          r: far\n",
        10,
        "'far' is not of type 'integer'",
    ),
    "example with a wrong word": (
        VERB + REPLY + "        args: {pay: Currency}\n        example: {pay: glod}\n",
        9,
        "the nearest is 'gold'",
    ),
    "example missing": (VERB + REPLY + "        args: {r: Radius}\n", 5, "'r' is a required"),
    "no reply": (VERB, 5, "'reply' is a required"),
    "unknown game": (VERB + REPLY + "        gaps: {sitar: none}\n", 5, "the nearest is 'citar'"),
    "unknown verb": (VERB + "        reply: {r: row of unit/mvoe}\n", 7, "nearest is 'unit/move'"),
    "a game lacks no such word": (
        "types:\n  Hue: {doc: A hue., enum: [red], lacking: {citar: [rde]}}\n",
        2,
        "the nearest is 'red'",
    ),
    "section in capitals": ("OBJECTS: {}\n", 1, "the nearest is 'objects'"),
    "keyword": (VERB + "        reply: {from: int}\n", 7, "Python keyword"),
    "yes for true": (VERB + REPLY + "        drastic: yes\n", 8, "'yes' is ambiguous"),
    "type in itself": (
        "types:\n  Box: {doc: A box., fields: {inner: Box}}\n",
        2,
        "contains itself",
    ),
    "min above max": ("types:\n  Odd: {doc: Odd., type: int, min: 2, max: 1}\n", 2, "min is above"),
    "bad name": ("types:\n  odd: {doc: Odd., type: int}\n", 2, "bad name"),
    "unknown read": (
        "types:\n  Id: {doc: An id., type: int, listed_by: {read: unitz}}\n",
        2,
        "the nearest is 'units'",
    ),
    "unknown need": (
        "objects:\n  sky:\n    doc: Sky.\n    views:\n"
        "      default: {doc: Up., needs: [clokc], reply: {n: int}}\n",
        5,
        "the nearest is 'clock'",
    ),
    "not YAML": ("types:\n  a: [\n  b: }\n", 3, "not YAML"),
    "not a mapping": ("- types\n", 1, "mapping of sections"),
    "not UTF-8": (
        "types:\n  A: {doc: caf\udce9 au lait, type: int}\n",
        2,
        "save the file as UTF-8",
    ),
    "deep nesting": ("\ntypes: " + "[" * 40 + "]" * 40, 2, "more than 30 deep"),
    "huge nesting": ("\ntypes: " + "[" * 100_000, 2, "nest"),
    "alias of itself": ("\ntypes: &a [*a]\n", 2, "more than 30 deep"),
    "alias bomb": (
        "\ntypes: [&a0 [x]" + "".join(f", &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(9)) + "]",
        2,
        "expands to over",
    ),
    "merge of a word": ("types:\n  <<: word\n", 2, "only mappings"),
    "list as a key": ("types:\n  [a]: b\n", 2, "a key is a plain word"),
    "octal": typed("type: int, max: 010", "ambiguous"),
    "infinity": typed("type: int, max: .inf", "ambiguous"),
    "binary": typed("type: text, placeholder: !!binary aGk=", "ambiguous"),
    "bound beyond a game's": typed("type: int, min: 9999999999", "greater than the maximum"),
    "control character": typed('type: text, placeholder: "a\\0"', "U+0000"),
    "HTML": typed("enum: {a: a <!-- b}", "break the Markdown"),
    "code fence": typed('enum: {a: "```"}', "break the Markdown"),
    "text for a number": typed("fields: {a: {type: int, default: many}}", "does not fit"),
    "default out of range": typed("fields: {a: {type: Radius, default: 999}}", "does not fit"),
    "default of a list": typed("fields: {a: {type: list of int, default: 1}}", "does not fit"),
    "flag that starts true": typed("fields: {a: {type: flag, default: true}}", "does not fit"),
    "default no choice": typed("fields: {a: {type: Currency, default: glod}}", "is 'gold'"),
    "extends itself": typed("extends: Odd, fields: {}", "contains itself"),
    "extends loop": (
        "types:\n  A: {doc: A., extends: B, fields: {}}\n  B: {doc: B., extends: A, fields: {}}\n",
        3,
        "contains itself",
    ),
    "extends a number": typed("extends: Radius, fields: {}", "not a record"),
    "bound of an enum": typed("enum: [a], min: 1", "only for int"),
    "text too short": typed("type: text, max: -1", "this short"),
    "endless type text": typed("fields: {a: " + "list of " * 2000 + "int}", "too long"),
    "type bomb": (
        "types:\n  A0: {doc: A., type: int}\n"
        + "".join(
            f"  A{n + 1}: {{doc: A., fields: {{{', '.join(f'{f}: A{n}' for f in 'abcdefghi')}}}}}\n"
            for n in range(4)
        ),
        6,
        "when written out",
    ),
    "listed in no field": typed("type: int, listed_by: {read: units, field: idd}", "is 'id'"),
    "listed where no field": typed(
        "type: int, listed_by: {read: civs, where: {minr: true}}", "is 'minor'"
    ),
    "listed by a read of one": typed(
        "type: int, listed_by: {read: city/screen}", "cannot be read without 'id'"
    ),
    "goes with nothing": typed("type: int, goes_with: zzz", "unknown argument 'zzz'"),
    "strip of no field": typed("fields: {a: text}, strip: {field: b, cell: 1}", "text field 'b'"),
    "field that hides a type": typed("fields: {list: optional int}", "reserved"),
    "type of the generator's": ("types:\n  Verb: {doc: A., fields: {}}\n", 2, "reserved"),
    "type called None": ("types:\n  None: {doc: A., fields: {}}\n", 2, "reserved"),
    "type named as an offer": (
        VERB + REPLY + "        offers: {}\ntypes:\n  CrateOpenOffer: {doc: A., fields: {}}\n",
        5,
        "also made from spec/zz.yaml:10",
    ),
    "fact named as a verb": (
        VERB + REPLY + "facts:\n  crate_open: {doc: A., reply: int}\n",
        5,
        "also made from spec/zz.yaml:9",
    ),
    "Lua keyword": ("facts:\n  end: {doc: A., reply: int}\n", 2, "reserved"),
    "method of every bridge": ("facts:\n  names: {doc: A., reply: int}\n", 2, "reserved"),
    "argument self": ("facts:\n  me: {doc: A., reply: int, args: {self: int}}\n", 2, "reserved"),
    "argument named as a selector": (VERB + REPLY + "        args: {to: flag}\n", 5, "reserved"),
    "reply field that is added": (VERB + "        reply: {ok: int}\n", 5, "reserved"),
    "keyword for a refusal": ("refusals:\n  class: {doc: A., text: a}\n", 2, "reserved"),
    "keyword for a blank": ('refusals:\n  odd: {doc: A., text: "{from}"}\n', 2, "plain {name}"),
    "empty blank": ('refusals:\n  odd: {doc: A., text: "a {}"}\n', 2, "plain {name}"),
    "offer within an offer": (
        VERB + REPLY + "        offers: {more: offer of crate/open}\n",
        8,
        "only a reply",
    ),
    "rows of numbers": ("rows:\n  odd: {doc: A., file: a, type: Radius}\n", 2, "not a record"),
    "leaner that is no base": (
        "rows:\n  odd: {doc: A., file: a, type: Spot, leaner: Yields}\n",
        2,
        "does not extend",
    ),
    "nested call of no verb": nested("{to: empire, action: reserch}", "order/empire/research"),
    "nested call that lacks": nested("{to: empire, action: research}", "'tech' is a required"),
    "nested call laid out flat": nested("{to: empire, action: research, tech: A}", "laid out as"),
}


@pytest.mark.parametrize(("text", "line", "complaint"), BROKEN.values(), ids=BROKEN)
def test_a_broken_spec_is_rejected_at_its_line(project, capsys, text, line, complaint):
    (project / "spec/zz.yaml").write_text(text, "utf-8", "surrogateescape")
    assert main(["generate"]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"spec/zz.yaml:{line}: ")
    assert complaint in message
    assert not (project / "generated").exists()
