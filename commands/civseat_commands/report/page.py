"""Puts the page, its scripts and its data in one file."""

import base64
import hashlib
from importlib.resources import files
from string import Template

import msgspec

SCRIPTS = ("common", "story", "camera", "map", "timeline", "charts", "panels", "page", "live")


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


class Page:
    def __init__(self) -> None:
        self._script = "\n".join(_asset(f"{name}.js") for name in SCRIPTS)

    def html(self, entries: list[msgspec.Raw] | None) -> str:
        """Without entries, the page asks its server for them."""
        digest = base64.b64encode(hashlib.sha256(self._script.encode()).digest()).decode()
        return Template(_asset("page.html")).substitute(
            script_source=f"'sha256-{digest}'",
            connect_source="'self'" if entries is None else "'none'",
            style=_asset("page.css"),
            # With no "<", no text can close the element or open a comment in it.
            data=msgspec.json.encode(entries).decode().replace("<", "\\u003c"),
            script=self._script,
        )
