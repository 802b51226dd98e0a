"""Finds a scenario by its name or its path, and reads it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from civseat.bridge import SetupError, fold, nearest_first, quoted
from civseat_citar import options
from civseat_citar.scenarios import format, shipped
from civseat_generated.records import Json

SHIPPED = Path(__file__).parent
MOST_BYTES = 100_000
MOST_ERRORS = 10


@dataclass(frozen=True)
class Scenario:
    name: str
    options: Json  # of a new game, under the command line's names
    steps: list[format.Step]


def load(name_or_file: str | os.PathLike[str]) -> Scenario:
    """Raises SetupError, with FILE:LINE for whatever is wrong inside a file."""
    return _load(_find(os.fspath(name_or_file), Path(), "--scenario"), [])


def _find(text: str, folder: Path, asker: str) -> Path:
    if name := next((name for name in shipped() if fold(name) == fold(text)), None):
        return SHIPPED / f"{name}.yaml"
    path = folder / os.path.expanduser(text)  # noqa: PTH111 (Path's raises for an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        names = ", ".join(nearest_first(text, shipped()))
        raise SetupError(f"{asker} {quoted(text)} is neither a file nor one of {names}")
    return path


def _load(path: Path, extended_by: list[Path]) -> Scenario:
    document = _read(path)
    try:
        file = format.File.model_validate(document, context=path)
    except ValidationError as error:
        found = error.errors()[:MOST_ERRORS]
        lines = (f"{path}:{_line(document, e['loc'])}: {_complaint(e)}" for e in found)
        raise SetupError("\n".join(lines)) from None
    base = Scenario("", {}, [])
    if file.extends:
        asker = f"{path}:{_line(document, ['extends'])}: extends"
        parent, chain = _find(file.extends, path.parent, asker), [*extended_by, path.resolve()]
        if parent.resolve() in chain:
            raise SetupError(f"{asker} leads back to {parent.name}")
        base = _load(parent, chain)
    chosen: Json = {}
    for name, value in file.game.model_dump(exclude_none=True).items():
        try:
            chosen |= options.checked({name: value})
        except SetupError as error:
            raise SetupError(f"{path}:{_line(document, ['game', name])}: {error}") from None
    return Scenario(path.stem, base.options | chosen, base.steps + file.steps)


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise SetupError(f"{path}:1: a scenario has at most {MOST_BYTES:,} bytes")
        return YAML().load(path.read_bytes())
    except OSError as error:
        raise SetupError(f"{path}:1: cannot be read: {error.strerror}") from None
    except (YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise SetupError(f"{path}:{mark.line + 1 if mark else 1}: not YAML: {problem}") from None


def _line(node: Any, location: Sequence[int | str]) -> int:
    """The line of the deepest key or item on the way to a value."""
    line = 0
    for step in location:
        places = getattr(getattr(node, "lc", None), "data", None) or {}
        if step not in places:
            break
        line, node = places[step][0], node[step]
    return line + 1


def _complaint(error: ErrorDetails) -> str:
    keys = [step for step in error["loc"] if isinstance(step, str)]
    key = quoted(keys[-1]) if keys else "the file"
    match error["type"]:
        case "extra_forbidden":
            nearest = nearest_first(keys[-1], list(_model_at(keys[:-1]).model_fields))[0]
            return f"unknown key {key}; the nearest is {quoted(nearest)}"
        case "value_error":
            return str(error["ctx"]["error"])
        case "model_type":
            return f"{key} needs a mapping of keys to values here"
        case "missing":
            return f"{key} is missing"
    return f"{key}: {error['msg'].lower()}"


def _model_at(keys: list[str]) -> type[BaseModel]:
    model: Any = format.File
    for key in keys:
        annotation = model.model_fields[key].annotation
        model = getattr(annotation, "__args__", [annotation])[0]
    return model  # type: ignore[no-any-return]
