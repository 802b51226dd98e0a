"""A doctor's findings, printed as they come."""

from pathlib import Path


class Report:
    def __init__(self) -> None:
        self.failures = 0

    def ok(self, text: str) -> None:
        self._line("ok", text)

    def note(self, text: str) -> None:
        self._line("note", text)

    def fail(self, text: str) -> None:
        self.failures += 1
        self._line("FAIL", text)

    def _line(self, mark: str, text: str) -> None:
        # The report is meant to be pasted in public, and some of its text comes from the game.
        text = text.replace(str(Path.home()), "~")
        print(f"{mark:5}{''.join(c if c.isprintable() else ' ' for c in text)}", flush=True)
