"""A run's results as text and as JUnit XML."""

import json
from functools import partial
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from civseat_commands.contract.runner import Case, Results

CONFIRMED, UNSUPPORTED, NOT_REACHED, FAILED = "confirmed", "unsupported", "not reached", "FAILED"
CALLS_SHOWN = 12


def verdicts(results: Results) -> dict[str, str]:
    """One of the four words for each operation."""
    failed, tally = {case.name for case in results.failed}, results.tally
    found = {}
    for operation in results.operations:
        key = operation.key
        if key in failed:
            found[key] = FAILED
        elif results.game in operation.gaps and tally.outcomes[key]["unsupported"]:
            found[key] = UNSUPPORTED
        else:
            found[key] = CONFIRMED if key in tally.confirmed else NOT_REACHED
    return found


def untested(results: Results) -> list[tuple[str, str]]:
    """The claims of confirmed operations for which no call met the conditions."""
    confirmed = (key for key, verdict in verdicts(results).items() if verdict == CONFIRMED)
    left = partial(results.tally.untested, results.contract, game=results.game)
    return [(key, says) for key in confirmed for says in left(key)]


def coverage(results: Results) -> str:
    found, lines = verdicts(results), []
    for verdict in (CONFIRMED, UNSUPPORTED, NOT_REACHED, FAILED):
        keys = [key for key in found if found[key] == verdict]
        lines += [f"{verdict} ({len(keys)})"] * bool(keys)
        for group, members in groupby(keys, key=lambda key: key.split("/")[:-1] or [key]):
            lines.append(f"  {' '.join(group)}: {' '.join(k.split('/')[-1] for k in members)}")
    if left := untested(results):
        lines.append(f"claims that no call put to the test ({len(left)})")
        lines += [f"  {key.replace('/', ' ')}: {says.replace('`', '')}" for key, says in left]
    return "\n".join(lines)


def summary(results: Results, seed: int) -> str:
    found = list(verdicts(results).values())
    return (
        f"{found.count(CONFIRMED)} operations confirmed, {found.count(NOT_REACHED)} not reached, "
        f"{len(results.failed)} failed; {len(results.tally.tested)} claims held in "
        f"{results.tally.calls} calls, with --seed {seed}"
    )


def explained(case: Case) -> str:
    """The server's own words are in it, so it is made printable."""
    assert case.failure
    before, during = case.failure.before, case.failure.during
    lines = [f"{case.name}: {case.failure}"]
    game = f"scenario {case.failure.scenario}" if case.failure.scenario else "game"
    if case.shrunk:
        lines.append(f"on a fresh {game}, this repeats it:")
    elif case.failure.step is None:
        lines += ["the last call was:"] * bool(during)
    elif during:
        lines.append(f"after {len(before)} calls that changed the {game}, these found it:")
    calls = before + during if case.shrunk else during[-CALLS_SHOWN:]
    lines += [f"  {tool} {json.dumps(call, separators=(',', ':'))}" for tool, call in calls]
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def write_junit(results: Results, seed: int, path: Path) -> None:
    found = verdicts(results)
    cases = [*({key: Case(key) for key in found} | results.cases).values()]
    skipped = [case for case in cases if found.get(case.name) == NOT_REACHED]
    counts = {"tests": cases, "failures": results.failed, "skipped": skipped}
    totals = {name: str(len(listed)) for name, listed in counts.items()}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", totals, name=f"civseat contract, seed {seed}")
    for case in cases:
        about = {"classname": "contract", "name": case.name, "time": f"{case.seconds:.3f}"}
        element = ElementTree.SubElement(suite, "testcase", about)
        if case.failure:
            failure = ElementTree.SubElement(element, "failure", message=case.failure.breach.rule)
            failure.text = explained(case)
        elif case in skipped:
            ElementTree.SubElement(element, "skipped", message=NOT_REACHED)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
