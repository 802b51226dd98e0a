"""What real clients cut, drop or reject in tools/list, and what it may cost a model."""

import json
import re
from collections.abc import Iterator
from typing import Any

from civseat_codegen import describe, surface_json
from civseat_codegen.errors import Place
from civseat_codegen.listing import DESCRIPTION_LENGTH
from civseat_codegen.model import Spec
from civseat_codegen.schemas import Schema
from civseat_codegen.source import Found, Node

BUDGET = "listing_bytes"  # the limit on tools/list
INSTRUCTIONS_LENGTH = 2000  # Claude Code cuts them at 2,048 characters
SCHEMA_BYTES = 5000  # Codex strips every description from a larger schema
NAME_LENGTH = 60  # Cursor drops a tool whose name is longer, the server's name included
COMBINATORS = ("oneOf", "anyOf", "allOf", "not", "if")
# A client that validates would answer these itself, with no choices and no example.
CONSTRAINTS = (
    *("enum", "const", "pattern", "minimum", "maximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)
WORD_LIST = re.compile(r"\w+(?:(?:\||,? or |, )\w+){2,}")


def clients(spec: Spec, source: Node) -> Found:
    listings = [entry["listing"] for entry in surface_json.surface(spec)["tools"].values()]
    spelled: dict[frozenset[str], str] = {}
    for tool, listing in zip(spec.tools, listings, strict=True):
        node, schema = source["tools"][tool.name], listing["inputSchema"]
        name, text = spec.name + tool.name, listing["description"]
        yield from _cap(tool.place, "the name with the server's", len(name), NAME_LENGTH)
        what = f"the description of '{tool.name}'"
        yield from _cap(node.at("doc"), what, len(text), DESCRIPTION_LENGTH)
        size = len(_compact(schema).encode())
        yield from _cap(node.at("params"), "the schema", size, SCHEMA_BYTES, "bytes")
        for path, fault in faults(schema):
            place = node["params"].at(path[0]) if path else node.at("params")
            yield place, f"{'.'.join((tool.name, *path))}: {fault}"
        texts = [(node.at("doc"), text)]
        for path, part in _parts(schema):
            if path and "description" in part:
                texts.append((node["params"].at(path[0]), part["description"]))
        for place, prose in texts:
            for found in WORD_LIST.findall(prose):
                words = frozenset(re.findall(r"\w+", found)) - {"or"}
                if words in spelled:
                    yield place, f"the list '{found}' is spelled out by '{spelled[words]}' already"
                spelled.setdefault(words, tool.name)
    yield from _budget(spec, source, listings)


def faults(schema: Schema) -> Iterator[tuple[tuple[str, ...], str]]:
    """What some client cannot take in a published schema, each with the path of its property."""
    for word in COMBINATORS:
        if word in schema:
            yield (), f"'{word}' at the root fails a whole request in some clients"
    for path, part in _parts(schema):
        yield from ((path, fault) for fault in _part_faults(part))


def _part_faults(part: Schema) -> Iterator[str]:
    kind = part.get("type")
    if kind is None and "anyOf" not in part:
        yield "some clients skip a tool with an untyped property"
    if kind and "anyOf" in part:
        yield "some clients reject 'type' beside 'anyOf'"
    if isinstance(kind, list):
        yield "some clients reject a list of types"
    if kind == "array" and "items" not in part:
        yield "some clients reject an array without 'items'"
    if kind == "object" and not part.keys() & {"properties", "additionalProperties"}:
        yield "some clients empty an object without 'properties' or 'additionalProperties'"
    if isinstance(part.get("additionalProperties"), bool):
        yield "google-genai crashes on a boolean 'additionalProperties'"
    for word in CONSTRAINTS:
        if word in part:
            yield f"'{word}' lets a client refuse a call before the server can explain it"
    if (size := len(part.get("description", ""))) > DESCRIPTION_LENGTH:
        yield _excess("its description", size, DESCRIPTION_LENGTH, "characters")


def _parts(schema: Schema, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Schema]]:
    yield path, schema
    for name, inner in schema.get("properties", {}).items():
        yield from _parts(inner, (*path, name))
    for inner in schema.get("anyOf", []) + ([schema["items"]] if "items" in schema else []):
        yield from _parts(inner, path)


def _budget(spec: Spec, source: Node, listings: list[dict[str, Any]]) -> Found:
    for game in spec.games:
        what, size = (
            f"the text of the instructions for '{game}'",
            len(describe.instructions(spec, game)),
        )
        yield from _cap(source["server"].at("instructions"), what, size, INSTRUCTIONS_LENGTH)
    size = len(_compact({"tools": listings}).encode())
    place, most = source["limits"].at(BUDGET), spec.limits[BUDGET].value
    yield from _cap(place, "tools/list", size, most, "bytes")


def _cap(place: Place, what: str, size: int, most: int, unit: str = "characters") -> Found:
    if size > most:
        yield place, _excess(what, size, most, unit)


def _excess(what: str, size: int, most: int, unit: str) -> str:
    return f"{what} has {size:,} {unit}; the most is {most:,}"


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
