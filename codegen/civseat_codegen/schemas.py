"""The strict JSON Schemas of arguments, replies and rows."""

from typing import Any

from civseat_codegen.model import Field, Operation, RowFile, Spec, Type

Schema = dict[str, Any]
JSON_TYPES = {"int": "integer", "number": "number", "bool": "boolean", "flag": "boolean"}
JSON_TYPES |= {"text": "string", "enum": "string", "list": "array", "some": "array"}
INT32 = 2**31 - 1  # what a game can be trusted to hold


def arguments(spec: Spec, operation: Operation) -> Schema:
    """An operation's arguments by name. The x- keywords drive the runtime's input reader."""
    return _argument_record(spec, operation.all_args)


def _argument_record(spec: Spec, fields: list[Field]) -> Schema:
    schema = _closed(fields, {field.name: argument(spec, field.type) for field in fields})
    for field in fields:
        if field.default is not None:
            schema["properties"][field.name]["default"] = field.default
        if field.optional and field.type.goes_with in schema["properties"]:
            schema.setdefault("dependentRequired", {})[field.name] = [field.type.goes_with]
    return schema


def argument(spec: Spec, shape: Type) -> Schema:
    spelled = {"x-spellings": shape.name} if shape.name in spec.spellings else {}
    if shape.kind == "record":
        return _argument_record(spec, shape.all_fields) | spelled
    if shape.kind == "any":
        return {}
    schema: Schema = {"type": JSON_TYPES.get(shape.kind, "object")}
    if shape.kind in ("int", "number"):
        schema["minimum"], schema["maximum"] = bounds(shape)
    elif shape.kind == "text":
        schema["maxLength"] = shape.most or spec.limits["text_length"].value
    elif shape.kind == "enum":
        schema["enum"] = list(shape.values)
    elif shape.item and shape.kind == "map":
        schema["additionalProperties"] = argument(spec, shape.item)
    elif shape.item:
        limit = "batch_length" if shape.item.kind == "call" else "list_length"
        schema |= {"items": argument(spec, shape.item), "maxItems": spec.limits[limit].value}
    listing = shape.listed_by
    marks = {
        "x-call": shape.of,
        "x-names": shape.names,
        "x-lacking": shape.lacking,
        "x-prefixes": shape.prefixes,
        "x-placeholder": shape.placeholder,
        "x-listed-by": listing and vars(listing) | {"read": spec.operation(listing.read).key},
    }
    return schema | spelled | {name: mark for name, mark in marks.items() if mark}


def bounds(shape: Type) -> tuple[int, int]:
    return (
        -INT32 if shape.least is None else shape.least,
        INT32 if shape.most is None else shape.most,
    )


def replies(spec: Spec) -> Schema:
    """Every operation's reply, and the refusal, over shared $defs."""
    records = (shape for shape in spec.types.values() if shape.kind == "record")
    return {
        "replies": {op.key: _whole_reply(spec, op) for op in spec.operations},
        "refusal": _refusal(spec),
        "unconfirmed": _unconfirmed(),
        "offers": _offering_fields(spec),
        "$defs": {shape.name: _reply_record(spec, shape.all_fields) for shape in records},
    }


def row(spec: Spec, rows: RowFile) -> Schema:
    """One line of a file of records. There, a field that is not set is null."""
    fields = rows.type.all_fields
    properties = {f.name: _reply(spec, f.type) | _described(f) for f in fields}
    for field in fields:
        if field.optional:
            properties[field.name] = {"anyOf": [properties[field.name], {"type": "null"}]}
    used = {shape.name: shape for shape in rows.type.walk() if shape.kind == "record"}
    del used[rows.type.name]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": rows.file,
        "description": rows.doc,
        **_closed(rows.leaner.all_fields, properties),
        "$defs": {name: _reply_record(spec, shape.all_fields) for name, shape in used.items()},
    }


def _described(field: Field) -> Schema:
    return {"description": field.doc} if field.doc else {}


def _offering_fields(spec: Spec) -> dict[str, str]:
    """The name of each reply field that holds calls, and their tool."""
    fields = (field for shape in spec.types.values() for field in shape.fields)
    shapes = [(field.name, field.type.item or field.type) for field in fields]
    rows = [("call", spec.operation(s.of).tool.name) for _, s in shapes if s.kind == "row"]
    return dict(rows + [(name, shape.of) for name, shape in shapes if shape.kind == "call"])


def _whole_reply(spec: Spec, operation: Operation) -> Schema:
    continuing = spec.continuation(operation)
    rest = Field("next", Type("call", of=continuing.tool.name), optional=True)
    reply = operation.reply
    if reply.item and reply.kind == "list":
        last = _reply_record(spec, [Field(rest.name, rest.type, optional=False)])
        return {"type": "array", "items": {"anyOf": [_reply(spec, reply.item), last]}}
    if reply.kind != "record":
        return _reply(spec, reply)
    paged = [rest] if continuing.category == "query" else []
    return _reply_record(spec, operation.tool.adds + reply.all_fields + paged)


def _reply_record(spec: Spec, fields: list[Field]) -> Schema:
    return _closed(fields, {field.name: _reply(spec, field.type) for field in fields})


def _reply(spec: Spec, shape: Type) -> Schema:
    match shape.kind:
        case "any":
            return {}
        case "record":
            return {"$ref": f"#/$defs/{shape.name}"}
        case "enum":
            return {"enum": list(shape.values)}
        case "call":
            return {"type": "object", "x-call": shape.of}
        case "row":
            verb = spec.operation(shape.of)
            call = Field("call", Type("call", of=verb.tool.name), optional=False)
            return _reply_record(spec, [call, *(verb.offers or [])])
        case "offer":
            verb = spec.operation(shape.of)
            return _reply_record(spec, verb.args + (verb.offers or []))
    schema: Schema = {"type": JSON_TYPES.get(shape.kind, "object")}
    if shape.item:
        key = "additionalProperties" if shape.kind == "map" else "items"
        schema[key] = _reply(spec, shape.item)
    if shape.kind in ("int", "number"):
        ends = {"minimum": shape.least, "maximum": shape.most}
        schema |= {name: end for name, end in ends.items() if end is not None}
    return schema


def _refusal(spec: Spec) -> Schema:
    text, record = {"type": "string", "minLength": 1}, {"type": "object"}
    return {
        "type": "object",
        "properties": {
            "ok": {"const": False},
            "code": {"enum": list(spec.refusals)},
            "err": text,
            "choices": {"type": "array", "maxItems": spec.limits["choices"].value},
            "accepts": record,
            "hint": text,
            "example": record,
        },
        "required": ["ok", "code", "err"],
        "anyOf": [{"required": ["choices"]}, {"required": ["accepts"]}],
        "additionalProperties": False,
    }


def _unconfirmed() -> Schema:
    text = {"type": "string", "minLength": 1}
    fixed = {"ok": {"const": None}, "code": {"const": "unknown_outcome"}}
    return {
        "type": "object",
        "properties": fixed | {"err": text, "action_id": text},
        "required": ["ok", "code", "err"],
        "additionalProperties": False,
    }


def _closed(fields: list[Field], properties: Schema) -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | _required(fields)


def _required(fields: list[Field]) -> Schema:
    names = [field.name for field in fields if not field.optional]
    return {"required": names} if names else {}
