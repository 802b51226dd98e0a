"""Makes a whole spec folder from a toy's one file."""

import shutil
from pathlib import Path

SHED = Path(__file__).with_name("shed.yaml")


def assemble(toy, folder):
    shutil.copy(toy, folder)
    return folder
