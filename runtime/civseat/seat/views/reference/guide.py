"""The playbook and the concepts, which are the sections of guide.md."""

from importlib.resources import files

from civseat.core.spelling import fold

_SECTIONS = (files(__package__) / "guide.md").read_text("utf-8").split("## ")[1:]
CONCEPTS = dict(section.strip().split("\n\n", 1) for section in _SECTIONS)
OTHER_NAMES = {
    "victory": ("victories", "winning", "domination", "victory conditions"),
    "happiness": ("unhappiness",),
    "captured cities": ("annex", "puppet", "raze"),
    "zone of control": ("zoc",),
    "sieges": ("siege", "city combat"),
    "city-states": ("city-state", "influence"),
}


def named(name: str) -> list[str]:
    return [c for c in CONCEPTS if fold(name) in map(fold, (c, *OTHER_NAMES.get(c, ())))]
