"""The page that tells a run's story, as a file or live. It only reads, so a server may play on."""

from pathlib import Path

from civseat.archive import Run
from civseat.surface import Surface
from civseat_commands.report import runs
from civseat_commands.report.page import Page
from civseat_commands.report.story import Story


def write_report(surface: Surface, run: Run, out: Path | None = None) -> tuple[Path, list[str]]:
    """Where the page is, and what was left out of it."""
    story = Story(surface, run, runs.save_of(run))
    story.catch_up(to_the_end=True)
    if story.lacks_its_end():
        story.add_present()
    out = out or run.file("report_{run}.html")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(Page().html(story.entries.since(0)), encoding="utf-8", newline="\n")
    return out, story.notes()
