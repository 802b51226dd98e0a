import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from civseat.cli import main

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


@pytest.mark.parametrize(
    ("how", "damage"),
    [
        ("changed", lambda folder: (folder / "records.py").write_text("", "utf-8")),
        ("missing", lambda folder: (folder / "bridge.py").unlink()),
        ("stale", lambda folder: (folder / "extra.py").write_text("", "utf-8")),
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


def test_a_folder_of_other_files_is_not_taken_for_output(project, capsys):
    before = contents(project)
    assert main(["generate", "--out", "."]) == 2
    assert "is not generated" in capsys.readouterr().err
    assert contents(project) == before


VERB = "targets:\n  crate:\n    doc: A crate.\n    verbs:\n      open:\n        doc: Open it.\n"
REPLY = "        reply: {full: bool}\n"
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
}


@pytest.mark.parametrize(("text", "line", "complaint"), BROKEN.values(), ids=BROKEN)
def test_a_broken_spec_is_rejected_at_its_line(project, capsys, text, line, complaint):
    (project / "spec/zz.yaml").write_text(text, "utf-8")
    assert main(["generate"]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"spec/zz.yaml:{line}: ")
    assert complaint in message
    assert not (project / "generated").exists()
