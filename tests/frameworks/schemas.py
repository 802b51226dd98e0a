"""A model that is held to the schema that reached its provider."""

import json

FILLERS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": []}


class UnsendableError(Exception):
    """The schema gives no way to say this."""


def kind(schema):
    return (schema.get("type") or "").lower()


def branches(schema):
    return schema.get("anyOf") or schema.get("any_of") or []


def check_strict(schema):
    """OpenAI rejects a strict tool unless each object is closed and requires all its properties."""
    if kind(schema) == "object":
        assert schema.get("additionalProperties") is False, schema
        assert set(schema.get("required", ())) == set(schema.get("properties", ())), schema
    for inner in (*branches(schema), *schema.get("properties", {}).values()):
        check_strict(inner)
    if "items" in schema:
        check_strict(schema["items"])


def fitted(value, schema, *, only_declared):
    """The value as the schema lets it be sent, with a filler for whatever else is required.

    Gemini's schemas cannot say that an object is open, so there `only_declared` keys are sent.
    """
    for branch in branches(schema):
        try:
            return fitted(value, branch, only_declared=only_declared)
        except UnsendableError:
            continue
    if branches(schema):
        raise UnsendableError(f"{value} does not fit {schema}")
    if kind(schema) == "string" and not isinstance(value, str):
        return json.dumps(value)
    if kind(schema) == "array":
        return [fitted(item, schema["items"], only_declared=only_declared) for item in value]
    if kind(schema) != "object":
        return value
    known = schema.get("properties", {})
    if (only_declared or schema.get("additionalProperties") is False) and value.keys() - known:
        raise UnsendableError(f"{value} does not fit {schema}")
    sent = {k: fitted(v, known.get(k, {}), only_declared=only_declared) for k, v in value.items()}
    return {name: filler(known[name]) for name in schema.get("required", ())} | sent


def filler(schema):
    if branches(schema):
        return filler(branches(schema)[0])
    if kind(schema) == "object":
        return {name: filler(inner) for name, inner in schema.get("properties", {}).items()}
    return FILLERS[kind(schema)]
