"""One self-contained page of a run's records. It only reads them, so a server may play on."""

from pathlib import Path

from civseat.core.surface import Surface
from civseat.store.folder import Run
from civseat_commands.report.digest import digest
from civseat_commands.report.page import render
from civseat_commands.report.reading import Records


def write_report(
    surface: Surface, run: Run, out: Path | None = None, library_file: str | None = None
) -> tuple[Path, list[str]]:
    """Where the page is, and what was left out of it."""
    records = Records(surface, run)
    page = render(digest(records), library_file)
    out = out or run.file("report_{run}.html")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page, encoding="utf-8", newline="\n")
    return out, records.notes
