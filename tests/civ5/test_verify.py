"""civseat verify, the owner's command, on the stand-in."""

import io

import pytest

from civ5.standin import StandIn
from civseat_civ5 import orders
from civseat_commands.cli import main
from civseat_commands.verify.findings import without_paths

# Research is dropped, and one view fails in a script under the user's home.
BROKEN = r"""
S.replace(S.Network, "SendResearch", function() end)
S.replace(S.Player, "GetIntrigueMessages", function()
  error([[C:\Users\Ann Other\Games\Spies.lua:12: no spies]], 0)
end)
"""


@pytest.fixture
def standin(monkeypatch):
    monkeypatch.setattr(orders, "CONFIRM_SECONDS", 1.0)
    standin = StandIn()
    yield standin
    standin.close()


def verify(standin, out, *more):
    tuner = "--tuner={}:{}".format(*standin.address)
    return main(["verify", tuner, f"--out={out}", "--seed=1", *more])


@pytest.mark.parametrize("typed", ["", "y\n"])
def test_nothing_is_played_or_written_without_a_yes(standin, tmp_path, monkeypatch, capsys, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert verify(standin, tmp_path / "out.txt") == 2
    assert "Egypt, turn 50" in capsys.readouterr().out
    assert (standin.run("return S.sent"), list(tmp_path.iterdir())) == (0, [])


def test_the_file_tells_each_failure_with_its_exchange_and_outlives_a_crash(
    standin, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    standin.run(BROKEN)
    answer = standin._answer

    def crash_after_research(client, tag, payload):
        tried = any(b'"send","empire_research"' in command for command in standin.commands)
        if tried and b'"send"' in payload and b"empire_research" not in payload:
            standin.reload(at_menu=True, announce=False)
        answer(client, tag, payload)

    standin._answer = crash_after_research
    only = ("inspect/units", "intrigue", "empire/research", "disband", "civ/declare_war")
    assert verify(standin, tmp_path / "out.txt", *(f"--only={key}" for key in only)) == 1
    text = (tmp_path / "out.txt").read_text("utf-8")
    for line in (
        "confirmed    inspect units",
        "failed       inspect screen intrigue",
        "failed       order empire research",
        "not reached  order ",
        "It stopped early: the game stopped answering.",
        '["send","empire_research"',
        "Spies.lua:12: no spies",
    ):
        assert line in text
    assert "Ann" not in text and str(tmp_path) not in text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("in /home/ann other/civ/ui/a.lua:3: oops", "in (path) a.lua:3: oops"),
        (r'{"error":"D:\\Ann\\b.lua:1: oops"}', '{"error":"(path) b.lua:1: oops"}'),
        (r"at \\nas\ann\games", "at (path)"),
        (r"...nn Other\Games\c.lua:2: oops", "(path) c.lua:2: oops"),
        ("~/Library/Ann", "(path)"),
        ("order/unit/move: base/json.lua:4: 1/2", "order/unit/move: base/json.lua:4: 1/2"),
    ],
)
def test_a_path_keeps_only_its_scripts_name(written, shown):
    assert without_paths(written) == shown
