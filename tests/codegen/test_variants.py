"""However a spec was saved or laid out, it generates the same bytes."""

from pathlib import Path

import pytest
import yaml

from civseat_codegen.analysis import analyze
from civseat_codegen.outputs import render

ROOT = Path(__file__).parents[2]
SPEC = """\
server:
  name: probe
  instructions: >-
    Ring the bell
    of the café.
games:
  one: {doc: A game.}
  two: {doc: A game.}
types:
  Rings: {doc: How many., type: int, min: 1, max: 1000}
  Pause: {doc: How long., type: int, min: 1, max: 9}
tools:
  ring:
    doc: Ring.
    position: 1
    effect: destructive
    params: {times: int}
    adds: {ok: bool}
    call:
      doc: Ring.
      category: action
      args: {times: Rings}
      reply: {seconds: Pause}
      example: {times: 2}
      touches: []
"""
MERGED = SPEC.replace("Rings: {", "Rings: &count {").replace(
    "long., type: int, min: 1,", "long., <<: *count,"
)
TEXTS = {
    "CRLF": SPEC.replace("\n", "\r\n"),
    "trailing spaces": SPEC.replace("\n", "  \n"),
    "no final newline": SPEC.rstrip(),
    "document markers": f"%YAML 1.2\n---\n{SPEC}...\n",
    "several documents": SPEC.replace("types:", "---\ntypes:") + "---\n",
    "comments": "# A spec.\n" + SPEC.replace("}\n", "} # so\n\n"),
    "kept line breaks": SPEC.replace(">-", "|"),
    "quoted": SPEC.replace("doc: Ring.", "'doc': \"Ring.\""),
    "numbers": SPEC.replace("1000", "1_000").replace("max: 9", "max: 9.0"),
    "merge key": MERGED,
    "block style and sorted keys": yaml.safe_dump(yaml.safe_load(SPEC)),
    "flow style": yaml.safe_dump(yaml.safe_load(SPEC), default_flow_style=True),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "probe.yaml").write_bytes(SPEC.encode())
    return tmp_path


@pytest.fixture
def expected(folder):
    files = render(analyze(folder))
    assert '"Ring the bell of the café."' in files["probe_generated/surface.json"]
    return files


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_layout(folder, expected, text):
    assert text != SPEC
    (folder / "probe.yaml").write_bytes(text.encode())
    assert render(analyze(folder)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_as_notepad_saves(folder, expected, encoding):
    for path in folder.iterdir():
        text = "\ufeff" + path.read_text("utf-8").replace("\n", "\r\n")
        path.write_bytes(text.encode(encoding))
    assert render(analyze(folder)) == expected


def test_file_names_and_what_editors_leave_behind(folder, expected):
    (folder / "probe.yaml").rename(folder / "A.YAML")
    (folder / ".history").mkdir()
    (folder / "folder.yaml").mkdir()
    (folder / "empty.yml").touch()
    for name in ("a.yaml~", "a.yaml.bak", ".#a.yaml", "._a.yaml", "~$a.yaml", ".history/a.yaml"):
        (folder / name).write_bytes(SPEC.encode())
    assert render(analyze(folder)) == expected
