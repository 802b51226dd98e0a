"""Whether the running retail game has what civseat's Lua calls."""

from contextlib import closing

from civseat.bridge import Findings
from civseat_civ5.client import advice
from civseat_civ5.link import Link, NotRun
from civseat_civ5.program import api_names, program
from civseat_civ5.tuner import Tuner, TunerError


def check(report: Findings, address: tuple[str, int]) -> bool:
    """False if the game cannot be reached."""
    report.note(
        f"the game opens port {address[1]} to the whole network, with no password, and whoever "
        "reaches it can run code in the game: block it in your firewall"
    )
    names = api_names()
    with closing(Tuner(address)) as tuner:
        try:
            found = Link(tuner).request(names, "lacking")
        except (NotRun, TunerError) as error:
            report.fail(advice(tuner, error.__cause__ if isinstance(error, NotRun) else error))
            return False
        report.ok(f"connected; {len(tuner.states())} Lua states; our Lua is {program().version}")
    if "error" in found:
        report.fail(f"the names could not be checked: {found['error']}")
        return True
    report.note(f"screens hooked: {', '.join(sorted(found['screens'])) or 'none'}")
    # A method can only be looked for on an object of its kind.
    unsure = [name for name in found["lacking"] if name[0] == ":" and found["absent"]]
    if unsure:
        kinds = " or ".join(sorted(found["absent"]))
        report.note(f"not found, perhaps as the game has no {kinds} yet: {' '.join(unsure)}")
    if lacking := [name for name in found["lacking"] if name not in unsure]:
        report.fail(f"the game lacks {' '.join(lacking)}. Is it Brave New World, without mods?")
    else:
        report.ok(f"{len(names) - len(unsure)} API names exist")
    return True
