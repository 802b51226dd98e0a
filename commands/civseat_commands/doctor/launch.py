"""Finds a command for the server that does not depend on a temporary environment."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from civseat import __version__
from civseat_commands.connection import own_server
from civseat_commands.doctor.report import Report


def lasting_server(report: Report, arguments: Sequence[str]) -> list[str]:
    # uvx and pipx run keep their environments in a folder that is tagged as a cache.
    if not any((folder / "CACHEDIR.TAG").is_file() for folder in Path(sys.prefix).parents):
        return own_server(arguments)
    # In full, since a desktop client does not have the shell's PATH.
    uv = os.environ.get("UV") or shutil.which("uv")
    if uv is None:
        report.fail("civseat runs from a cache: install it with pipx or pip, and run this again")
        return ["civseat", "serve", *arguments]
    report.note("civseat runs from a cache, so the configs have uv fetch it again when need be")
    source = requirement(distribution("civseat").read_text("direct_url.json"))
    return [uv, "tool", "run", f"--from={source}", "civseat", "serve", *arguments]


def requirement(direct_url: str | None) -> str:
    """Where this copy came from, by its installer's record (PEP 610). An index leaves none."""
    if direct_url is None:
        return f"civseat=={__version__}"
    origin = json.loads(direct_url)
    url: str = origin["url"]
    if checkout := origin.get("vcs_info"):
        url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url
