"""Puts the page, its scripts and its data in one file."""

import base64
import hashlib
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from civseat.core.surface import Json

SCRIPTS = ("common.js", "map.js", "charts.js", "report.js")


def _own(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def plotly_script() -> str:
    """Only the package's JavaScript is used, so it is never imported."""
    script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return Path(str(script)).read_text(encoding="utf-8")


def _allowed(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def render(data: Json, library_file: str | None = None) -> str:
    """Many pages in one folder can share plotly's script, as a file beside them."""
    library = "" if library_file else plotly_script()
    script = "\n".join(map(_own, SCRIPTS))
    source = "'self' file:" if library_file else _allowed(library)
    return Template(_own("report.html")).substitute(
        allowed=f"{source} {_allowed(script)}",
        style=_own("report.css"),
        # With no "<", no text can close the element or open a comment in it.
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
        library=library,
        library_source=f' src="{library_file}"' if library_file else "",
        script=script,
    )
