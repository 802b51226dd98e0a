"""Finds a scenario by its name or its path, and reads it."""

import os
from dataclasses import dataclass
from pathlib import Path

from civseat.bridge import SetupError, find_document, read_document
from civseat_citar import options
from civseat_citar.scenarios import format
from civseat_generated.records import Json

SHIPPED = Path(__file__).parent


@dataclass(frozen=True)
class Scenario:
    name: str
    options: Json  # of a new game, under the command line's names
    steps: list[format.Step]


def load(name_or_file: str | os.PathLike[str]) -> Scenario:
    """Raises SetupError, with FILE:LINE for whatever is wrong inside a file."""
    return _load(find_document(os.fspath(name_or_file), Path(), SHIPPED, "--scenario"), [])


def _load(path: Path, extended_by: list[Path]) -> Scenario:
    document = read_document(path, format.File, "scenario")
    file, base = document.value, Scenario("", {}, [])
    if file.extends:
        asker = f"{document.place('extends')}: extends"
        parent = find_document(file.extends, path.parent, SHIPPED, asker)
        chain = [*extended_by, path.resolve()]
        if parent.resolve() in chain:
            raise SetupError(f"{asker} leads back to {parent.name}")
        base = _load(parent, chain)
    chosen: Json = {}
    for name, value in file.game.model_dump(exclude_none=True).items():
        try:
            chosen |= options.checked({name: value})
        except SetupError as error:
            raise SetupError(f"{document.place('game', name)}: {error}") from None
    return Scenario(path.stem, base.options | chosen, base.steps + file.steps)
