"""Reads a spec folder into plain data that remembers the file and line of every key."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from civseat_codegen.errors import Place, SpecError, unknown

Problems = list[tuple[Place, str]]
Found = Iterator[tuple[Place, str]]


class Node(dict[str, Any]):
    """A YAML mapping and the places of its keys."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.places: dict[str, Place] = {}

    def at(self, key: str) -> Place:
        return self.places.get(key, self.place)

    def child(self, key: str) -> "Node":
        child: Node = self.get(key, Node(self.place))
        return child

    def add(self, key: str, value: object, place: Place, problems: Problems) -> None:
        if key in self:
            problems.append((place, f"duplicate key '{key}', first at {self.places[key]}"))
        else:
            self[key], self.places[key] = value, place


def load(folder: Path) -> Node:
    """Merge the folder's files, each checked against the folder's schema.json."""
    whole = Node(Place(folder.as_posix(), 1))
    schema = folder / "schema.json"
    try:
        validator = Draft202012Validator(json.loads(schema.read_bytes()))
    except (OSError, ValueError) as error:
        raise SpecError([(Place(schema.as_posix(), 1), f"cannot be read: {error}")]) from error
    problems: Problems = []
    files = (path for path in folder.rglob("*") if path.suffix in (".yaml", ".yml"))
    for path in sorted(files, key=Path.as_posix):
        document = _read(path, problems)
        misfits = [p for error in validator.iter_errors(document) for p in explain(error, document)]
        problems += misfits
        for section, entries in () if misfits else document.items():
            merged = whole.setdefault(section, Node(entries.place))
            for name, entry in entries.items():
                merged.add(name, entry, entries.at(name), problems)
    if problems:
        raise SpecError(problems)
    return whole


def explain(error: ValidationError, root: Node) -> Iterator[tuple[Place, str]]:
    """A schema error in plain words, at the deepest key that has a line."""
    place, node = root.place, root
    for step in error.absolute_path:
        if isinstance(node, Node):
            place = node.at(str(step))
        node = node[step]  # type: ignore[index]
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        valid = schema.get("properties", ())
        yield from ((node.at(key), unknown("key", key, valid)) for key in node if key not in valid)
    elif error.validator == "enum":
        yield place, unknown("value", error.instance, schema["enum"])
    elif "propertyNames" in error.absolute_schema_path:
        yield node.at(str(error.instance)), f"bad name: {error.message}"
    else:
        yield place, error.message


def _read(path: Path, problems: Problems) -> Node:
    file = path.as_posix()
    empty = Node(Place(file, 1))
    try:
        loader = yaml.CSafeLoader(path.read_bytes())
        tree = loader.get_single_node()
        document = empty if tree is None else _plain(loader, tree, file, problems)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problems.append((Place(file, line), f"not YAML: {error.problem}"))
        return empty
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        problems.append((empty.place, f"not YAML: {error}"))
        return empty
    if not isinstance(document, Node):
        problems.append((empty.place, "a spec file is a mapping of sections"))
        return empty
    return document


def _plain(loader: yaml.CSafeLoader, tree: yaml.Node, file: str, problems: Problems) -> object:
    place = Place(file, tree.start_mark.line + 1)
    if isinstance(tree, yaml.MappingNode):
        node = Node(place)
        for key, value in tree.value:
            where = Place(file, key.start_mark.line + 1)
            node.add(str(key.value), _plain(loader, value, file, problems), where, problems)
        return node
    if isinstance(tree, yaml.SequenceNode):
        return [_plain(loader, item, file, problems) for item in tree.value]
    if tree.tag.endswith(":bool") and tree.value.lower() not in ("true", "false"):
        problems.append((place, f"'{tree.value}' is ambiguous: write true or false, or quote it"))
    return loader.construct_object(tree)
