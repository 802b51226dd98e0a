"""Spellings and substitutes that the generator rejects."""

import shutil

import pytest

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import SpecError
from toy.specs import SHED

PAINT = "work/tool/paint"


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ("spellings: {wrok: {}}", "unknown tool, call or type 'wrok'; the nearest is 'work'"),
        ("spellings: {tools: {names: {see: lok}}}", "unknown name 'lok'"),
        ("spellings: {tools: {names: {LOOK: work}}}", "'LOOK' means something here already"),
        ("spellings: {tools: {refused: {burn: Hot.}}}", "'burn' means something here already"),
        ("spellings: {work: {ignored: {coats: Why.}}}", "'coats' means something here already"),
        ("spellings: {Hook: {names: {a_b: wall, AB: door}}}", "'AB' means something here already"),
        ("spellings: {Hook: {ignored: {nail: Why.}}}", "'Hook' can have no ignored"),
        (
            f"spellings: {{{PAINT}: {{implied: [coats]}}}}",
            "'coats' is no argument that a read lists",
        ),
        (
            f"spellings: {{{PAINT}: {{phrases: [{{said: {{a: 1}}, means: {{coats: 99}}}}]}}}}",
            "99 is greater",
        ),
        (
            f"spellings: {{{PAINT}: {{phrases: [{{said: {{a: 1}}, means: {{coat: 1}}}}]}}}}",
            "unknown argument 'coat'",
        ),
        (
            f"spellings: {{{PAINT}: {{phrases: [{{said: {{a: 1}}, means: {{do: scrap}}}}]}}}}",
            "never drastic",
        ),
        (
            "spellings: {Tag: {phrases: [{said: {a: 1}, means: {side: b}}]}}",
            "unknown argument 'side'",
        ),
        (f"substitutes: {{{PAINT}: {{coat: Fewer.}}}}", "unknown argument 'coat'"),
        ("substitutes: {work/tool/scrap: {id: Another.}}", "nothing of a drastic verb"),
        ("substitutes: {look/tool/default: {id: Another.}}", "unknown verb"),
    ],
)
def test_a_bad_entry_is_named_with_its_line(tmp_path, section, complaint):
    shutil.copy(SHED, tmp_path)
    (tmp_path / "more.yaml").write_text(f"# spellings\n{section}\n", "utf-8")
    with pytest.raises(SpecError) as caught:
        analyze(tmp_path, lint=False)
    ((place, text),) = caught.value.problems
    assert (place.file.endswith("more.yaml"), place.line) == (True, 2)
    assert complaint in text
