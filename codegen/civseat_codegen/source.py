"""Reads a spec folder into plain data that remembers the file and line of every key."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, reduce
from pathlib import Path
from typing import Any
from unicodedata import category

import jsonschema_rs
import yaml
from jsonschema import Draft202012Validator, ValidationError

from civseat_codegen import advice
from civseat_codegen.errors import Place, SpecError, unknown

Problems = list[tuple[Place, str]]
Found = Iterator[tuple[Place, str]]

HERE = Path(__file__).parent
ORDERED_SECTIONS = ("attention", "rows")  # the reference lists these as they are written
DEPTH, VALUES = 30, 50_000
TOO_DEEP = f"nested more than {DEPTH} deep"
NUMBER = re.compile(r"[-+]?(0|[1-9][0-9_]{0,20})(\.[0-9]{0,20})?")
VERBATIM = ("example", "placeholder")  # never shown as Markdown
MARKUP = re.compile(r"^#+ |^~~~|``|<[!/?A-Za-z]")


class Node(dict[str, Any]):
    """A YAML mapping and the places of its keys."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.places: dict[str, Place] = {}
        self.indented = False  # it is written on lines of its own, and not in braces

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
    """Merge the folder's files, and add the built-in entries that they do not declare."""
    whole = _merged(folder)
    for section, entries in defaults().items():
        own = whole.setdefault(section, Node(whole.place))
        for name in entries.keys() - own.keys():
            own[name], own.places[name] = entries[name], entries.at(name)
    for section in whole.keys() - ORDERED_SECTIONS:
        for name in sorted(whole[section]):
            whole[section][name] = whole[section].pop(name)
    return whole


@cache
def defaults() -> Node:
    """The limits and refusals that the core needs, whatever the spec is about."""
    return _merged(HERE / "defaults")


def _merged(folder: Path) -> Node:
    whole = Node(Place(folder.as_posix(), 1))
    schema = json.loads((HERE / "schema.json").read_bytes())
    # The one is quick, and the other says better what is wrong.
    fits, validator = jsonschema_rs.validator_for(schema).is_valid, Draft202012Validator(schema)
    problems: Problems = []
    for document in (found for path in _files(folder) for found in _read(path, problems)):
        misfits = [] if fits(json.loads(json.dumps(document))) else _misfits(document, validator)
        problems += misfits or _markup(document)
        for section, entries in () if misfits else document.items():
            merged = whole.setdefault(section, Node(entries.place))
            for name, entry in entries.items():
                merged.add(name, entry, entries.at(name), problems)
    if problems:
        raise SpecError(problems)
    return whole


def _misfits(document: Node, validator: Draft202012Validator) -> Problems:
    """Where the document breaks the schema. One wrong indentation is one problem."""
    errors = list(validator.iter_errors(document))
    near = {tuple(map(str, error.absolute_path)) for error in errors}
    keywords = set(_keywords(validator.schema)) if errors else ()
    if found := advice.misindented(document, near, keywords, validator.is_valid):
        path, text = found
        return [(reduce(Node.child, path[:-1], document).at(path[-1]), text)]
    return [problem for error in errors for problem in explain(error, document)]


def _keywords(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        for inner in schema.values():
            yield from _keywords(inner)


def _markup(node: Node) -> Found:
    """Text that the reference pages would take for markup."""
    for key, value in node.items():
        if key in VERBATIM:
            continue
        if isinstance(value, Node):
            yield from _markup(value)
        elif isinstance(value, str) and (found := MARKUP.search(re.sub(r"`[^`]+`", "_", value))):
            yield node.at(key), f"'{found[0]}' would break the Markdown; put it in single backticks"


def _files(folder: Path) -> list[Path]:
    """Every YAML file, but for those that editors and archivers leave behind."""
    return [
        path
        for path in sorted(folder.rglob("*"), key=Path.as_posix)
        if path.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith((".", "#", "~")) for part in path.relative_to(folder).parts)
        and not path.is_dir()
    ]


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
    elif error.validator == "type" and schema["type"] == "string" and error.instance is not None:
        yield place, f"{error.message}; if it is a text, {advice.QUOTE}"
    else:
        yield place, error.message


def _read(path: Path, problems: Problems) -> list[Node]:
    """The file's documents, or none if anything is wrong with it."""
    reader = _Reader(path.as_posix())
    try:
        documents = reader.documents(path.read_bytes())
    except SpecError as error:
        problems += error.problems
    except OSError as error:
        problems.append((Place(reader.file, 1), f"cannot be read: {error.strerror}"))
    else:
        problems += reader.problems
        return [] if reader.problems else documents
    return []


class _Reader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.problems: Problems = []
        self.values = 0

    def documents(self, data: bytes) -> list[Node]:
        try:
            self._check_depth(data)
            trees = list(yaml.compose_all(data, yaml.CSafeLoader))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line if error.problem_mark else 0
            context = error.context_mark.line if error.context_mark else line
            cure = advice.for_syntax(data.decode(errors="replace").split("\n"), line, context)
            text = "; ".join(filter(None, (f"not YAML: {error.problem}", cure)))
            raise SpecError([(Place(self.file, line + 1), text)]) from error
        except yaml.reader.ReaderError as error:
            place = Place(self.file, data.count(b"\n", 0, error.position) + 1)
            raise SpecError([(place, f"{error.reason}; save the file as UTF-8")]) from error
        documents = []
        for tree in trees:
            document = self._plain(tree, 1)
            if isinstance(document, Node):
                documents.append(document)
            elif document is not None:
                self.problems.append((self._place(tree), "a spec file is a mapping of sections"))
        return documents

    def _check_depth(self, data: bytes) -> None:
        """Refuse deep nesting before it overflows the stack of libyaml's composer."""
        depth = 0
        for event in yaml.parse(data, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEPTH:
                raise SpecError([(self._place(event), TOO_DEEP)])

    def _place(self, tree: Any) -> Place:
        return Place(self.file, tree.start_mark.line + 1)

    def _plain(self, tree: yaml.Node, depth: int) -> object:
        self.values += 1
        if depth > DEPTH:
            raise SpecError([(self._place(tree), TOO_DEEP)])
        if self.values > VALUES:
            raise SpecError([(self._place(tree), f"the file expands to over {VALUES:,} values")])
        if isinstance(tree, yaml.MappingNode):
            return self._mapping(tree, depth)
        if isinstance(tree, yaml.SequenceNode):
            return [self._plain(item, depth + 1) for item in tree.value]
        return self._scalar(tree)

    def _mapping(self, tree: yaml.MappingNode, depth: int) -> Node:
        node = Node(self._place(tree))
        own = {key.value for key, _ in tree.value if isinstance(key, yaml.ScalarNode)}
        node.indented = not tree.flow_style
        for key, inner in tree.value:
            place, value = self._place(key), self._plain(inner, depth + 1)
            if tree.flow_style and inner.value == "" and value is None:
                cure = f"inside braces a comma ends a text, so {advice.QUOTE}"
                self.problems.append((self._place(tree), f"a key has no value; {cure}"))
            elif not isinstance(key, yaml.ScalarNode):
                self.problems.append((place, "a key is a plain word"))
            elif not key.tag.endswith(":merge"):
                node.add(self._text(key), value, place, self.problems)
            else:
                for base in value if isinstance(value, list) else [value]:
                    if not isinstance(base, Node):
                        raise SpecError([(place, "only mappings can be merged")])
                    for name in [name for name in base if name not in own and name not in node]:
                        node.add(name, base[name], base.at(name), self.problems)
        return node

    def _scalar(self, tree: yaml.Node) -> object:
        """Accept only a value that every version of YAML reads alike, and JSON can hold."""
        kind, text = tree.tag.rpartition(":")[2], tree.value.lower()
        if kind in ("str", "timestamp", "value"):
            return self._text(tree)
        if kind == "null":
            return None
        if kind == "bool" and text in ("true", "false"):
            return text == "true"
        if kind in ("int", "float") and NUMBER.fullmatch(text):
            number = Decimal(text)
            return int(number) if number == int(number) else float(number)
        clear = "true or false" if kind == "bool" else "a plain decimal number or text"
        complaint = f"'{text[:40]}' is ambiguous: write {clear}, or quote it"
        self.problems.append((self._place(tree), complaint))
        return None

    def _text(self, tree: yaml.Node) -> str:
        """The text as one paragraph, however it was wrapped."""
        text = " ".join(tree.value.split())
        if odd := [char for char in text if category(char) in ("Cc", "Cs")]:
            self.problems.append((self._place(tree), f"U+{ord(odd[0]):04X} is not printable"))
        return text
