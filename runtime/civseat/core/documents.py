"""Reads a user's YAML file into a pydantic model, and tells each fault with FILE:LINE."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from civseat.core.spelling import fold, nearest_first, quoted
from civseat.errors import SetupError

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound="BaseModel")
MOST_BYTES = 100_000
MOST_LEVELS = 32
MOST_ERRORS = 10


@dataclass(frozen=True)
class Document(Generic[M]):
    path: Path
    nodes: Any
    value: M

    def place(self, *location: int | str) -> str:
        return f"{self.path}:{_line(self.nodes, location)}"


def find_document(text: str, folder: Path, shipped: Path, asker: str) -> Path:
    """The file that is shipped under this name, or else the one at this path."""
    names = sorted(path.stem for path in shipped.glob("*.yaml"))
    if name := next((name for name in names if fold(name) == fold(text)), None):
        return shipped / f"{name}.yaml"
    path = folder / os.path.expanduser(text)  # noqa: PTH111 (Path's raises for an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        listed = ", ".join(nearest_first(text, names))
        raise SetupError(f"{asker} {quoted(text)} is neither a file nor one of {listed}")
    return path


def read_document(path: Path, model: type[M], kind: str) -> Document[M]:
    from pydantic import ValidationError

    nodes = _read(path, kind)
    try:
        return Document(path, nodes, model.model_validate(nodes, context=path))
    except ValidationError as error:
        found = error.errors()[:MOST_ERRORS]
        lines = (f"{path}:{_line(nodes, e['loc'])}: {_complaint(model, e)}" for e in found)
        raise SetupError("\n".join(lines)) from None


def _read(path: Path, kind: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    try:
        if path.stat().st_size > MOST_BYTES:
            raise SetupError(f"{path}:1: a {kind} has at most {MOST_BYTES:,} bytes")
        reader = YAML()
        reader.max_depth = MOST_LEVELS
        return reader.load(path.read_bytes())
    except MaxDepthExceededError:
        raise SetupError(f"{path}:1: a {kind} has at most {MOST_LEVELS} levels") from None
    except OSError as error:
        raise SetupError(f"{path}:1: cannot be read: {error.strerror}") from None
    except (YAMLError, ValueError) as error:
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


def _complaint(model: Any, error: "ErrorDetails") -> str:
    keys = [step for step in error["loc"] if isinstance(step, str)]
    key = quoted(keys[-1]) if keys else "the file"
    match error["type"]:
        case "extra_forbidden":
            nearest = nearest_first(keys[-1], list(_model_at(model, keys[:-1]).model_fields))[0]
            return f"unknown key {key}; the nearest is {quoted(nearest)}"
        case "value_error":
            return str(error["ctx"]["error"])
        case "model_type":
            return f"{key} needs a mapping of keys to values here"
        case "missing":
            return f"{key} is missing"
    return f"{key}: {error['msg'].lower()}"


def _model_at(model: Any, keys: list[str]) -> Any:
    for key in keys:
        annotation = model.model_fields[key].annotation
        model = getattr(annotation, "__args__", [annotation])[0]
    return model
