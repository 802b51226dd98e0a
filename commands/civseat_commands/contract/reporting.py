"""A run's results as text and as JUnit XML."""

import json
from collections import Counter
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from civseat_commands.contract.runner import Case, Results

VERDICTS = ("passed", "refused only", "unsupported", "not reached", "FAILED")
CALLS_SHOWN = 12


def verdicts(results: Results) -> dict[str, str]:
    failed = {case.name for case in results.failed}

    def verdict(key: str, outcomes: Counter[str]) -> str:
        if key in failed:
            return "FAILED"
        if outcomes["done"] or (outcomes["unsupported"] and key in results.gaps):
            return "passed" if outcomes["done"] else "unsupported"
        return "refused only" if outcomes.total() else "not reached"

    return {key: verdict(key, outcomes) for key, outcomes in results.outcomes.items()}


def coverage(results: Results) -> str:
    found, lines = verdicts(results), []
    for verdict in VERDICTS:
        keys = [key for key in found if found[key] == verdict]
        lines += [f"{verdict} ({len(keys)})"] * bool(keys)
        for group, members in groupby(keys, key=lambda key: key.split("/")[:-1] or [key]):
            lines.append(f"  {' '.join(group)}: {' '.join(k.split('/')[-1] for k in members)}")
    return "\n".join(lines)


def explained(case: Case) -> str:
    """The server's own words are in it, so it is made printable."""
    assert case.failure
    before, during = case.failure.before, case.failure.during
    lines = [f"{case.name}: {case.failure}"]
    if case.shrunk:
        lines.append("on a fresh game, this repeats it:")
    else:
        lines.append(f"after {len(before)} calls that changed the game, these found it:")
        before, during = [], during[-CALLS_SHOWN:]
    lines += [
        f"  {tool} {json.dumps(call, separators=(',', ':'))}" for tool, call in before + during
    ]
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def write_junit(results: Results, seed: int, path: Path) -> None:
    found = verdicts(results)
    skipped = [case for case in results.cases if found.get(case.name) == "not reached"]
    counts = {"tests": results.cases, "failures": results.failed, "skipped": skipped}
    totals = {name: str(len(cases)) for name, cases in counts.items()}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", totals, name=f"civseat contract, seed {seed}")
    for case in results.cases:
        about = {"classname": "contract", "name": case.name, "time": f"{case.seconds:.3f}"}
        element = ElementTree.SubElement(suite, "testcase", about)
        if case.failure:
            failure = ElementTree.SubElement(element, "failure", message=case.failure.breach.rule)
            failure.text = explained(case)
        elif case in skipped:
            ElementTree.SubElement(element, "skipped", message="not reached")
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
