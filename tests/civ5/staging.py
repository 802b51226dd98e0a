"""The stand-in's scenarios. Each is a Lua file that changes its usual world."""

from pathlib import Path

from civ5.standin import StandIn

FOLDER = Path(__file__).with_name("scenarios")
STAND_IN_SCENARIOS = sorted(path.stem for path in FOLDER.glob("*.lua"))


def staged_stand_in(scenario):
    standin = StandIn()
    standin.run((FOLDER / f"{scenario}.lua").read_text("utf-8"))
    standin.run("S.look_around()")
    return standin
