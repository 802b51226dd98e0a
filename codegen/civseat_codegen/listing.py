"""A tool as tools/list gives it, in the forms that survive real clients and frameworks."""

from civseat_codegen import describe
from civseat_codegen.model import BAG, Field, Tool, Type
from civseat_codegen.schemas import JSON_TYPES, Schema

DESCRIPTION_LENGTH = 1024  # some providers reject a longer one, and VS Code cuts it
OPEN_KINDS = ("map", "call", "any")


def listing(tool: Tool) -> Schema:
    """A tool's entry. Its schema is loose, so that no client refuses what we could explain."""
    description, carried = _descriptions(tool)
    properties = {}
    for param in tool.params:
        text = "\n".join(filter(None, [_about(param), *carried.get(param.name, ())]))
        properties[param.name] = _loose(param.type) | ({"description": text} if text else {})
    required = [param.name for param in tool.params if not param.optional]
    schema = {"type": "object", "properties": properties}
    hints = {"readOnlyHint": True, "idempotentHint": True}
    return {
        "name": tool.name,
        "description": description,
        "inputSchema": schema | ({"required": required} if required else {}),
        "annotations": hints if tool.read_only else {"destructiveHint": True},
    }


def _descriptions(tool: Tool) -> tuple[str, dict[str, list[str]]]:
    """The tool's description, and by parameter the lines that stand in the schema instead."""
    lines, types = [tool.doc, *describe.operation_lines(tool)], describe.type_lines(tool)
    if all(param.name != BAG for param in tool.params):
        lines, types = lines + types, []
    carried = {BAG: types}
    if tool.selectors and len("\n".join(lines)) > DESCRIPTION_LENGTH:
        selector = list(tool.selectors)[-1]
        pointer, rest = f"More under {selector}.", carried.setdefault(selector, [])
        while len(lines) > 1 and len("\n".join([*lines, pointer])) > DESCRIPTION_LENGTH:
            rest.insert(0, lines.pop())
        lines.append(pointer)
    return "\n".join(lines), carried


def _about(param: Field) -> str:
    """A parameter's doc and its shape in words, as Ollama's client drops anyOf and fields."""
    shape, form = param.type, ""
    if shape.kind == "record":
        form = describe.fields_in_words(shape)
    elif shape.kind == "some":
        form = "One, or a list"
    elif shape.kind in OPEN_KINDS:
        form = "An object, or its JSON text"
    elif shape.item and shape.item.kind in OPEN_KINDS:
        form = "Objects, or their JSON texts"
    return ". ".join(filter(None, (param.doc.rstrip(".") if form else param.doc, form)))


def _loose(shape: Type) -> Schema:
    if shape.kind == "record":
        return {"type": "object", "properties": {f.name: _loose(f.type) for f in shape.all_fields}}
    if shape.item and shape.kind != "map":
        several = {"type": "array", "items": _loose(shape.item)}
        return {"anyOf": [_loose(shape.item), several]} if shape.kind == "some" else several
    if shape.kind in JSON_TYPES:
        return {"type": JSON_TYPES[shape.kind]}
    # Without additionalProperties some clients drop the keys, and google-genai crashes on true.
    # A strict mode closes the object whatever it says, which leaves the text.
    return {"anyOf": [{"type": "object", "additionalProperties": {}}, {"type": "string"}]}
