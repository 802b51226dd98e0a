"""Makes a whole spec folder from a toy's one file."""

import shutil
from pathlib import Path

SPEC = Path(__file__).parents[2] / "spec"
SHED = Path(__file__).with_name("shed.yaml")


def assemble(toy, folder):
    for path in (toy, SPEC / "schema.json", SPEC / "limits.yaml", SPEC / "refusals/input.yaml"):
        shutil.copy(path, folder)
    return folder
